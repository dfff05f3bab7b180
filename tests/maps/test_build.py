import math
import sys
from dataclasses import replace

import pytest

import maps.build
from engine.board import Board
from maps import MapError, builtin_ids, load_builtin
from maps.build import build_all
from maps.catalogue import BUILTIN_FOLDER

CORNERS = """
name = "Corners"
description = "Four states."
atlas = "us-states"
projection = "flat"
frame = [400, 100, 1200, 840]
lanes = []

[[regions]]
name = "West Side"
territories = [
    { name = "Utah", code = "UT", land = ["usa/Utah"] },
    { name = "Arizona", code = "AZ", land = ["usa/Arizona"] },
]

[[regions]]
name = "East Side"
territories = [
    { name = "Colorado", code = "CO", land = ["usa/Colorado"] },
    { name = "Nuevo México", code = "NM", land = ["usa/New Mexico"] },
]
"""


@pytest.fixture
def build(build_tools, tmp_path, monkeypatch):
    def build_source(text):
        (tmp_path / "corners.toml").write_text(text, encoding="utf-8")
        monkeypatch.setattr(maps.build, "SOURCE_FOLDER", tmp_path)
        (path,) = build_all(tmp_path / "out")
        return maps.GameMap.from_text(path.read_text())

    return build_source


def test_a_rebuild_reproduces_the_committed_maps_with_any_maths_library(
    build_tools, tmp_path, monkeypatch
):
    for name in ("tanh", "asinh", "tan"):
        exact = getattr(math, name)
        monkeypatch.setattr(math, name, lambda x, exact=exact: math.nextafter(exact(x), 0))
    begun = []
    written = build_all(tmp_path, begun.append)
    assert sorted(begun) == sorted(builtin_ids()) == [path.stem for path in written]
    stale = [p.name for p in written if p.read_bytes() != (BUILTIN_FOLDER / p.name).read_bytes()]
    assert stale == []


def test_a_source_need_only_name_provinces_and_regions(build):
    corners = build(CORNERS)
    assert corners.board.borders["utah"] == ("arizona", "colorado")
    assert corners.board.borders["nuevo-mexico"] == ("arizona", "colorado")
    assert corners.layout.plates.keys() == {"west-side", "east-side"}
    assert not any(shape.callout for shape in corners.layout.shapes.values())


@pytest.mark.parametrize(
    ("good", "bad", "message"),
    [
        ("usa/Utah", "usa/Deseret", "Utah names 'usa/Deseret', which is not in the atlas"),
        ("usa/Arizona", "usa/Utah", "'usa/Utah' is in both utah and arizona"),
        ('name = "Arizona"', 'name = "Utah"', "two territories are called Utah"),
        ('code = "AZ"', 'code = "UT"', "two territories have the code UT"),
        ("lanes = []", 'lanes = [{ ends = ["utah", "oz"] }]', "A lane ends at 'oz'"),
        ("lanes = []", "lains = []", "corners.toml: lains"),
        ("lanes = []", "lanes = ]", "corners.toml: .*line 7"),
        ("us-states", "moon", "no atlas 'moon'"),
        ('code = "UT"', 'code = "UT", within = [0, 0, 1, 1]', "Utah is left with no land"),
    ],
)
def test_a_faulty_source_is_refused_with_the_cause(build, good, bad, message):
    with pytest.raises(MapError, match=message):
        build(CORNERS.replace(good, bad))


@pytest.mark.parametrize(
    ("borders", "disputed"),
    [(("new-hampshire", "texas"), "maine and texas"), ((), "maine and new-hampshire")],
)
def test_proofreading_finds_a_border_that_the_picture_contradicts(build_tools, borders, disputed):
    from maps.build.proof import proofread

    usa = load_builtin("usa")
    territories = [
        replace(
            each, borders=borders if each.id == "maine" else tuple(set(each.borders) - {"maine"})
        )
        for each in usa.board.territories.values()
    ]
    with pytest.raises(MapError, match=rf"disagree about {disputed}\."):
        proofread(replace(usa, board=Board("usa", usa.board.regions.values(), territories)))


def test_a_missing_package_is_named(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "shapely", None)
    with pytest.raises(MapError, match="needs shapely"):
        build_all(tmp_path)


def test_a_missing_libcairo_is_named(monkeypatch, tmp_path):
    def fail(module):
        raise OSError("no library called 'cairo-2' was found")

    monkeypatch.setattr(maps.build, "import_module", fail)
    with pytest.raises(MapError, match="libcairo"):
        build_all(tmp_path)
