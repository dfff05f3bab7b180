import pytest
from PIL import Image

import maps.build
from engine.board import Board
from maps import MapError, load_builtin


def test_list_names_the_built_in_maps(marchlands):
    listed = marchlands("maps", "list", "--json").json()
    assert {each["id"]: each["name"] for each in listed} == {
        map_id: load_builtin(map_id).name for map_id in ("usa", "world")
    }
    assert marchlands("maps", "list").out.splitlines()[0].endswith("(default)")


@pytest.mark.parametrize("map_id", ["usa", "world"])
def test_show_gives_a_records_map_and_the_warnings(marchlands, map_id):
    shown = marchlands("maps", "show", map_id, "--json").json()
    assert Board.from_json(shown) == Board.from_json(shown["map"]) == load_builtin(map_id).board
    assert shown["warnings"] == []


def test_show_describes_regions_and_borders(marchlands):
    out = marchlands("maps", "show", "USA").out
    assert "Pacific Coast +" in out
    assert "Maine (ME): New Hampshire" in out


def test_show_draws_the_map_and_json_stays_alone(marchlands, tmp_path):
    assert marchlands("maps", "show", "usa", "-o", tmp_path / "usa.png", "--json").json()
    with Image.open(tmp_path / "usa.png") as picture:
        assert picture.format == "PNG"


def test_show_refuses_unknown_maps_and_other_endings(marchlands, tmp_path):
    assert "choose world or usa" in marchlands("maps", "show", "mars").complaint()
    assert ".png" in marchlands("maps", "show", "usa", "-o", tmp_path / "usa.svg").complaint()


def test_build_reports_the_files_it_wrote(marchlands, monkeypatch, tmp_path):
    monkeypatch.setattr(maps.build, "build_all", lambda folder, progress: [folder / "usa.json"])
    assert marchlands("maps", "build", "-o", tmp_path).out == f"Wrote {tmp_path / 'usa.json'}\n"


def test_a_build_that_fails_is_one_line(marchlands, monkeypatch):
    def fail(folder, progress):
        raise MapError("Building maps needs shapely.")

    monkeypatch.setattr(maps.build, "build_all", fail)
    assert marchlands("maps", "build").complaint() == "marchlands: Building maps needs shapely."
