import math
import shutil
import sys
from dataclasses import replace
from itertools import combinations

import pytest

import maps.build
from engine.board import Board
from maps import MapError, load_builtin
from maps.build import build_all
from maps.build.source import source_digest
from maps.catalogue import BUILTIN_FOLDER, INDEX_NAME
from maps.layout import BADGE_SIZE, ring_area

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
    """All eight take minutes. These two use every step of the builder but Miller's projection."""
    for name in ("tanh", "asinh", "tan", "sin", "cos"):
        exact = getattr(math, name)
        monkeypatch.setattr(math, name, lambda x, exact=exact: math.nextafter(exact(x), 0))
    for map_id in ("duel", "usa"):
        shutil.copy(maps.build.SOURCE_FOLDER / f"{map_id}.toml", tmp_path)
    monkeypatch.setattr(maps.build, "SOURCE_FOLDER", tmp_path)
    begun = []
    written = build_all(tmp_path / "out", begun.append)
    assert begun == ["duel", "usa"] == [path.stem for path in written]
    stale = [p.name for p in written if p.read_bytes() != (BUILTIN_FOLDER / p.name).read_bytes()]
    assert stale == []
    index = (tmp_path / "out" / INDEX_NAME).read_text().splitlines()
    assert len(index) == 2
    assert set(index) < set((BUILTIN_FOLDER / INDEX_NAME).read_text().splitlines())


def test_a_shared_country_goes_to_the_nearest_point_and_a_named_province_outranks_it(build):
    shared = build(
        CORNERS.replace("lanes = []", "within = [180, 230, 400, 440]")
        .replace('["usa/Utah"]', '["usa"], around = [[220, 270]]')
        .replace('["usa/Arizona"]', '["usa"], around = [[200, 390]]')
    )
    assert shared.layout == build(CORNERS).layout


def test_evenness_brings_the_territories_nearer_to_one_size(build):
    def spread(text):
        areas = [ring_area(shape.rings[0]) for shape in build(text).layout.shapes.values()]
        return max(areas) / min(areas)

    uneven = CORNERS.replace('"usa/New Mexico"', '"usa/New Mexico", "usa/Texas"')
    assert spread(uneven) > 4
    assert spread(uneven.replace("lanes = []", "evenness = 1")) < 2.5


def test_a_least_border_turns_a_corner_into_one_plain_border(build):
    borders = build(CORNERS.replace("lanes = []", "least_border = 40")).board.borders
    assert ("nuevo-mexico" in borders["utah"]) != ("colorado" in borders["arizona"])


def test_a_least_strait_parts_the_ends_of_a_lane(build):
    parted = build(
        CORNERS.replace("lanes = []", 'least_strait = 12\nlanes = [{ ends = ["utah", "arizona"] }]')
    )
    utah, arizona = (parted.layout.shapes[each].rings[0] for each in ("utah", "arizona"))
    assert min(math.dist(one, other) for one in utah for other in arizona) >= 11
    assert "arizona" in parted.board.borders["utah"]


def test_a_source_may_set_the_size_and_a_bonus(build):
    tall = CORNERS.replace("lanes = []", "size = [1400, 1200]")
    built = build(tall.replace('name = "West Side"', 'name = "West Side"\nbonus = 9'))
    assert built.layout.size == (1400, 1200)
    assert [each.bonus for each in built.board.regions.values()] == [9, 1]


def test_badges_with_no_room_on_their_land_are_called_out_and_stand_apart(build):
    shapes = build(CORNERS.replace("1200, 840", "510, 210")).layout.shapes.values()
    assert any(shape.callout for shape in shapes)
    for one, other in combinations(shapes, 2):
        assert any(
            abs(a - b) >= room
            for a, b, room in zip(one.badge, other.badge, BADGE_SIZE, strict=True)
        )


def test_the_digest_of_a_source_follows_what_it_says_and_not_how(tmp_path):
    def digest(text):
        (tmp_path / "corners.toml").write_bytes(text.encode())
        return source_digest(tmp_path / "corners.toml")

    assert digest(CORNERS) == digest(f"# A remark{CORNERS}".replace("\n", "\r\n"))
    assert digest(CORNERS) != digest(CORNERS.replace("840", "841"))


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
        (
            "lanes = []",
            'lanes = [{ ends = ["utah", "nuevo-mexico"], via = [1000, 250] }]',
            "the lane from utah to nuevo-mexico runs over colorado",
        ),
        ("West Side", "West" + " and further west" * 7, "no room for the name of West and"),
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
