import pytest
from PIL import Image

import maps.build
from engine.board import Board
from maps import MapError, builtin_ids, load_builtin
from tests.maps.readers.samples import DOMINATION, index_picture, saved


def test_list_names_the_built_in_maps(marchlands):
    listed = marchlands("maps", "list", "--json").json()
    assert {each["id"]: each["name"] for each in listed} == {
        map_id: load_builtin(map_id).name for map_id in builtin_ids()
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
    assert "choose world" in marchlands("maps", "show", "mars").complaint()
    assert ".png" in marchlands("maps", "show", "usa", "-o", tmp_path / "usa.svg").complaint()


def test_build_reports_the_files_it_wrote(marchlands, monkeypatch, tmp_path):
    monkeypatch.setattr(maps.build, "build_all", lambda folder, progress: [folder / "usa.json"])
    assert marchlands("maps", "build", "-o", tmp_path).out == f"Wrote {tmp_path / 'usa.json'}\n"


def test_a_build_that_fails_is_one_line(marchlands, monkeypatch):
    def fail(folder, progress):
        raise MapError("Building maps needs shapely.")

    monkeypatch.setattr(maps.build, "build_all", fail)
    assert marchlands("maps", "build").complaint() == "marchlands: Building maps needs shapely."


@pytest.fixture
def wood(tmp_path):
    (tmp_path / "WOOD_MAP.gif").write_bytes(saved(index_picture(), "GIF"))
    (tmp_path / "wood.map").write_text(DOMINATION.replace("2 1 3 5", "2 3 5 9"))
    return tmp_path / "wood.map"


def test_show_checks_and_draws_a_file_with_its_picture_beside_it(marchlands, wood):
    shown = marchlands("maps", "show", wood, "-o", wood.with_name("out.png"), "--json").json()
    assert (shown["map"]["id"], len(shown["territories"]), shown["round_limit"]) == (
        "wood",
        6,
        None,
    )
    [warning] = shown["warnings"]
    assert warning.startswith("wood.map, line 18: Birch borders “9”")
    assert wood.with_name("out.png").read_bytes().startswith(b"\x89PNG")


def test_show_describes_one_way_borders_and_warnings(marchlands, wood):
    out = marchlands("maps", "show", wood).out
    assert "Alder (AL): Birch (one way), Dune\n" in out
    assert out.splitlines()[-1].startswith("Warning: wood.map, line 18")


def test_a_file_that_cannot_be_played_is_one_line(marchlands, wood):
    wood.write_text(DOMINATION.replace("Elm 2", "Elm 7"))
    assert "wood.map, line 14: Elm lies in" in marchlands("maps", "show", wood).complaint()


def test_a_game_on_a_maps_file_is_simulated_and_rendered_on_its_shapes(marchlands, wood):
    folder = wood.parent
    options = ("--seats", "easy,easy", "--games", 1, "--records", folder, "--json")
    assert marchlands("simulate", "--map", wood, *options).json()["map"] == "wood"
    render = ("render", folder / "game-1.json", "-o", folder / "end.png", "--map")
    assert marchlands(*render, wood).out == f"Wrote {folder / 'end.png'}\n"
    assert "differ from those of the map 'usa'" in marchlands(*render, "usa").complaint()
