import math
from dataclasses import replace
from functools import cache
from itertools import combinations

import pytest

from engine.cards import Card, Symbol
from maps.curves import length, stretch
from maps.layout import box_around
from render import Arrow, ArrowKind, draw_board, draw_closeup, draw_hand, draw_regions
from render.drawing import palette
from render.layers.badges import badge
from render.layers.framing import surroundings
from render.layers.panels import HEADER_HEIGHT
from render.pictures.closeup import closeup_ground
from tests.maps.readers.samples import DOMINATION, conquest_grid, index_picture, read, saved


@cache
def crowded():
    return read({"grid.map": conquest_grid(300, columns=20)})


@cache
def wood(text=DOMINATION):
    return read({"wood.map": text, "wood_map.gif": saved(index_picture(), "GIF")})


def shades_around(picture, point, reach):
    x, y = point
    patch = picture.crop(tuple(map(round, box_around((x, y + HEADER_HEIGHT), (reach, reach)))))
    return [entry % palette.SHADES for entry in patch.tobytes()]


def test_a_one_way_border_has_its_arrowhead_on_the_side_that_is_attacked(deal, opened):
    game_map = wood(DOMINATION.replace("2 1 3 5", "2 3 5"))
    [lane] = game_map.lanes
    picture = opened(draw_board(game_map, deal(game_map)))
    at_tail, at_head = (
        shades_around(picture, stretch(lane.path, 0, share * length(lane.path))[-1], 10).count(
            palette.SHADES - 1
        )
        for share in (0.15, 0.6)
    )
    assert lane.ends == ("alder", "birch")
    assert lane.path[0][0] < lane.path[-1][0]
    assert at_head > 1.5 * at_tail > 0


def test_a_wall_is_much_thicker_than_a_border(deal, opened):
    walled = wood(DOMINATION.replace("1 2 4", "1 4").replace("2 1 3", "2 3"))
    [wall] = walled.layout.walls
    middle = stretch(wall, 0, length(wall) / 4)[-1]
    with_wall, without = (
        shades_around(opened(draw_board(each, deal(each))), middle, 20).count(0)
        for each in (walled, wood())
    )
    assert with_wall > 3 * without > 0


def test_badges_shrink_to_the_room_that_a_crowded_board_keeps_for_them():
    scale = crowded().layout.scale
    assert scale < 0.7
    for seat in range(6):
        small, full = (badge(seat, 88, palette.SEA, scale=each).entries for each in (scale, 1))
        assert small.size == pytest.approx((full.width * scale, full.height * scale), abs=3)


@pytest.mark.parametrize("focus", ["field-0", "field-150", "field-299"])
def test_a_close_up_of_a_crowded_map_names_the_neighbours_at_full_size(focus):
    game_map = crowded()
    ground = closeup_ground(game_map, (focus,))
    for territory in surroundings(game_map, [focus]):
        label = ground.labels[territory]
        assert " ".join(label.lines) == game_map.board.territories[territory].name
        assert label.scale == 1
        assert label.size >= 28
        heart = ground.viewport.point(game_map.layout.shapes[territory].heart)
        assert math.dist(label.badge, heart) < 1


def test_a_close_up_of_a_large_region_labels_all_of_it_without_overlap():
    members = crowded().board.members["row-3"]
    labels = closeup_ground(crowded(), members).labels
    assert all(labels[each].lines != ("",) for each in members)
    for one, other in combinations((each.box() for each in labels.values()), 2):
        assert one[2] <= other[0] or other[2] <= one[0] or one[3] <= other[1] or other[3] <= one[1]


def test_a_close_up_tells_territories_of_one_name_apart_by_their_codes():
    game_map = wood(DOMINATION.replace("Birch", "Alder"))
    labels = closeup_ground(game_map, ("alder-1",)).labels
    names = [" ".join(labels[each].lines) for each in ("alder-1", "alder-2")]
    assert names == ["Alder (AL)", "Alder (AD)"]


def test_every_kind_of_picture_is_drawn_of_a_crowded_map(deal):
    game_map = crowded()
    scene = deal(game_map)
    aimed = replace(scene, arrow=Arrow("field-0", "field-1", ArrowKind.AIM))
    pictures = {
        draw_board(game_map, scene),
        draw_board(game_map, aimed),
        draw_regions(game_map, scene),
        draw_closeup(game_map, aimed, ["field-0", "field-1"]),
        draw_hand(game_map, [Card(Symbol.FOOT, "field-7")], []),
    }
    assert len(pictures) == 5
