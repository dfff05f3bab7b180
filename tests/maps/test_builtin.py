import json
from itertools import combinations
from pathlib import Path

import pytest

from maps import DEFAULT_MAP, MapError, builtin_ids, load_builtin
from maps.bonus import entries, region_bonus
from maps.build import SOURCE_FOLDER
from maps.build.source import read_source, source_digest
from maps.catalogue import BUILTIN_FOLDER, INDEX_NAME, builtin_names
from maps.layout import BADGE_SIZE, box_around, code_size, plate_size

US_BORDERS = Path(__file__).parents[3] / "shared/data/us-borders.json"


def source_of(map_id):
    return SOURCE_FOLDER / f"{map_id}.toml"


def reachable(borders, start, within):
    found, frontier = {start}, [start]
    while frontier:
        fresh = set(borders[frontier.pop()]) & set(within) - found
        found |= fresh
        frontier += fresh
    return found


def land_borders(game_map):
    board = game_map.board
    pairs = {frozenset((one, other)) for one in board.borders for other in board.borders[one]}
    return pairs - {frozenset(lane.ends) for lane in game_map.lanes}


def test_the_world_is_the_default_and_comes_first():
    assert builtin_ids()[0] == DEFAULT_MAP == "world"
    assert load_builtin("world").default_rules == "frontier"


def test_the_eight_maps_range_from_a_duel_to_a_campaign():
    assert {each: len(load_builtin(each).board.territories) for each in builtin_ids()} == {
        "world": 48,
        "africa": 42,
        "asia": 46,
        "duel": 20,
        "europe": 48,
        "grand-world": 100,
        "south-america": 35,
        "usa": 50,
    }


def test_the_names_are_listed_with_no_map_opened(monkeypatch):
    names = {each: load_builtin(each).name for each in builtin_ids()}
    monkeypatch.setattr("maps.catalogue.GameMap", None)
    monkeypatch.setattr("maps.catalogue.load_builtin", None)
    assert builtin_names.__wrapped__() == names


def test_every_committed_map_was_built_from_its_source_as_that_stands():
    index = (BUILTIN_FOLDER / INDEX_NAME).read_text(encoding="utf-8").splitlines()
    built = [load_builtin(path.stem) for path in sorted(SOURCE_FOLDER.glob("*.toml"))]
    assert [line.split("\t") for line in index] == [
        [each.id, each.name, source_digest(source_of(each.id)), each.digest] for each in built
    ], "run `marchlands maps build`"
    assert {path.stem for path in BUILTIN_FOLDER.glob("*.json")} == set(builtin_ids())


def test_armies_are_as_large_as_on_the_world_at_the_width_that_the_map_is_meant_for(game_map):
    shown = 550 if game_map.id == "grand-world" else 400
    smallest = min(shape.scale for shape in game_map.layout.shapes.values())
    assert smallest * shown / game_map.layout.size[0] >= 400 / 1600


def test_no_territory_is_named_like_a_region_or_another_territory(game_map):
    board = game_map.board
    names = [each.name for each in (*board.regions.values(), *board.territories.values())]
    assert len(set(names)) == len(names)


def test_regions_that_meet_differ_in_colour(game_map):
    board = game_map.board
    for one, others in board.borders.items():
        for other in others:
            regions = {board.region_of(each).id for each in (one, other)}
            assert len({game_map.tint_of(each) for each in regions}) == len(regions), regions


@pytest.mark.parametrize("map_id", sorted(set(builtin_ids()) - {"usa"}))
def test_on_a_phone_every_land_border_shows_beside_the_badges_and_no_gap_looks_like_one(
    build_tools, map_id
):
    """The states are left out: their borders are the real ones, corners and all."""
    import shapely

    game_map = load_builtin(map_id)
    lands = {
        territory: shapely.MultiPolygon([shapely.Polygon(ring) for ring in shape.rings]).buffer(0)
        for territory, shape in game_map.layout.shapes.items()
    }
    by_land = land_borders(game_map)
    badges = shapely.MultiPoint([each.badge for each in game_map.layout.shapes.values()]).buffer(31)
    for one, other in combinations(lands, 2):
        if {one, other} in by_land:
            shared = lands[one].boundary.intersection(lands[other].boundary)
            assert shared.difference(badges).length >= 14, (one, other)
        elif other not in game_map.board.borders[one]:
            assert not lands[one].dwithin(lands[other], 8), (one, other)


def test_an_unknown_map_is_refused_with_the_known_ones():
    with pytest.raises(MapError, match=r"no map 'mars'.*world.*usa"):
        load_builtin("mars")


def test_usa_has_fifty_states_in_eight_regions_and_classic_rules():
    usa = load_builtin("usa")
    regions = [region.name for region in usa.board.regions.values()]
    assert (len(usa.board.territories), len(regions), usa.default_rules) == (50, 8, "classic")
    assert (regions[0], regions[-1]) == ("Pacific Coast", "Northeast")
    assert usa.board.region_of("ohio").id == "midwest"


def test_alaska_and_hawaii_join_the_pacific_coast_by_lanes_alone():
    usa = load_builtin("usa")
    assert {"alaska", "hawaii"} <= set(usa.board.members["pacific-coast"])
    assert usa.board.borders["alaska"] == ("washington", "hawaii")
    assert usa.board.borders["hawaii"] == ("california", "alaska")
    assert not any(pair & {"alaska", "hawaii"} for pair in land_borders(usa))


def test_usa_has_105_land_borders_and_none_at_a_corner_or_across_water():
    borders = land_borders(load_builtin("usa"))
    assert len(borders) == 105
    for pair in (
        "arizona colorado",
        "new-mexico utah",
        "illinois michigan",
        "new-york rhode-island",
    ):
        assert frozenset(pair.split()) not in borders


@pytest.mark.skipif(not US_BORDERS.exists(), reason="the reference list of borders is not here")
def test_the_land_borders_of_usa_are_those_of_the_reference_list():
    usa = load_builtin("usa")
    named = {
        frozenset(usa.board.territories[each].name for each in pair) for pair in land_borders(usa)
    }
    assert named == set(map(frozenset, json.loads(US_BORDERS.read_text())["borders"]))


def test_the_world_has_48_territories_in_eight_regions():
    board = load_builtin("world").board
    assert (len(board.territories), len(board.regions)) == (48, 8)


def test_klondike_and_chukotka_are_joined_across_the_edge():
    world = load_builtin("world")
    (lane,) = (lane for lane in world.lanes if set(lane.ends) == {"klondike", "chukotka"})
    assert "chukotka" in world.board.borders["klondike"]
    assert world.layout.wraps
    assert lane.path[0][0] < world.layout.size[0] < lane.path[-1][0]


def test_every_border_has_its_reverse(game_map):
    assert game_map.board.borders == game_map.board.approaches


def test_the_map_and_each_region_hang_together(game_map):
    board = game_map.board
    for members in (tuple(board.territories), *board.members.values()):
        assert reachable(board.borders, members[0], members) == set(members)


def test_no_territory_but_maine_is_a_dead_end(game_map):
    assert {each for each, ways in game_map.board.borders.items() if len(ways) < 2} <= {"maine"}


def test_every_region_has_two_ways_in_and_the_bonus_of_the_formula_or_its_source(game_map):
    board = game_map.board
    given = {each.id: each.bonus for each in read_source(source_of(game_map.id)).regions}
    for region, members in board.members.items():
        doors = [each for each in members if not set(board.approaches[each]) <= set(members)]
        assert entries(members, board.borders) == len(doors) >= 2
        assert board.regions[region].bonus == (
            given[region] or (len(members) + len(doors)) // 2 - 1
        )


@pytest.mark.parametrize(("size", "doors", "bonus"), [(1, 1, 1), (5, 2, 2), (5, 3, 3), (7, 7, 6)])
def test_a_bonus_grows_with_size_and_entries_and_is_never_nought(size, doors, bonus):
    assert region_bonus(size, doors) == bonus


def test_a_one_way_border_is_an_entry_only_where_it_arrives():
    borders = {"a": ["b"], "b": []}
    assert (entries(["a"], borders), entries(["b"], borders)) == (0, 1)


def test_codes_are_two_capitals_and_unique(game_map):
    codes = [territory.code for territory in game_map.board.territories.values()]
    assert len(set(codes)) == len(codes)
    assert all(len(code) == 2 and code.isupper() for code in codes)


def test_no_badge_code_or_plate_overlaps_another_or_leaves_the_picture(game_map):
    board, layout = game_map.board, game_map.layout
    boxes = [
        (region, box_around(at, plate_size(board.regions[region].name)))
        for region, at in layout.plates.items()
    ]
    for territory, shape in layout.shapes.items():
        boxes.append((territory, box_around(shape.badge, BADGE_SIZE)))
        boxes.append(
            (territory, box_around(shape.code, code_size(board.territories[territory].code)))
        )
    assert layout.plates.keys() == board.regions.keys()
    for name, (left, top, right, bottom) in boxes:
        assert min(left, top, layout.size[0] - right, layout.size[1] - bottom) >= 0, name
    for (name, one), (other_name, other) in combinations(boxes, 2):
        apart = max(one[0] - other[2], other[0] - one[2], one[1] - other[3], other[1] - one[3])
        assert apart >= 0, (name, other_name)
