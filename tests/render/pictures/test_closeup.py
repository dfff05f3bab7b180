from itertools import combinations

import pytest
from PIL import ImageChops

from maps.layout import BADGE_SIZE, box_around
from render import Arrow, ArrowKind, draw_closeup
from render.layers.framing import frame, full_labels


def labels_for(game_map, focus):
    viewport = frame(game_map, focus)
    return viewport, full_labels(game_map, viewport, focus)


def check(game_map, focus, expected):
    viewport, labels = labels_for(game_map, focus)
    for territory in expected:
        assert territory in labels, (focus, territory)
        assert " ".join(labels[territory].lines) == game_map.board.territories[territory].name
    boxes = [box_around(label.badge, BADGE_SIZE) for label in labels.values()]
    assert all(viewport.holds(box[:2]) and viewport.holds(box[2:]) for box in boxes), focus
    for one, other in combinations(boxes, 2):
        assert max(one[0] - other[2], other[0] - one[2], one[1] - other[3], other[1] - one[3]) >= 0


def test_every_territory_is_shown_with_the_full_name_of_each_neighbour(game_map):
    for territory, neighbours in game_map.board.borders.items():
        check(game_map, [territory], [territory, *neighbours])


def test_every_region_is_shown_with_the_full_name_of_each_member(game_map):
    for members in game_map.board.members.values():
        check(game_map, members, members)


def test_both_ends_of_every_lane_can_be_shown_together(game_map):
    for lane in game_map.lanes:
        check(game_map, lane.ends, lane.ends)


def test_across_the_edge_klondike_lies_just_east_of_chukotka(world):
    viewport, labels = labels_for(world, ["klondike", "chukotka"])
    assert viewport.zoom > 2
    assert labels["chukotka"].badge[0] < labels["klondike"].badge[0]


def test_a_lane_that_leaves_the_picture_says_where_it_leads(usa):
    viewport, labels = labels_for(usa, ["alaska"])
    assert not viewport.holds(viewport.point(usa.layout.shapes["washington"].heart))
    assert not viewport.holds(labels["washington"].pin, margin=20)


def test_the_smallest_state_is_magnified(usa):
    assert frame(usa, ["rhode-island"]).zoom > 4


def test_a_close_up_shows_the_arrow_and_ignores_the_order_of_its_focus(usa, deal, opened):
    plain = draw_closeup(usa, deal(usa), ["ohio", "indiana"])
    aimed = deal(usa, arrow=Arrow("ohio", "indiana", ArrowKind.AIM))
    assert draw_closeup(usa, deal(usa), ["indiana", "ohio"]) == plain
    marked = draw_closeup(usa, aimed, ["ohio", "indiana"])
    assert ImageChops.difference(opened(plain), opened(marked)).getbbox()


def test_a_move_elsewhere_leaves_a_close_up_as_it_is(usa, deal):
    far = deal(usa, arrow=Arrow("oregon", "idaho", ArrowKind.ATTACK), changed=frozenset({"idaho"}))
    assert draw_closeup(usa, far, ["maine"]) == draw_closeup(usa, deal(usa), ["maine"])


def test_a_close_up_of_nothing_is_refused(usa, deal):
    with pytest.raises(ValueError, match="needs a territory"):
        draw_closeup(usa, deal(usa), [])


def test_a_lane_that_only_passes_by_names_nothing(usa):
    assert "washington" not in labels_for(usa, ["arizona"])[1]


def test_every_region_is_shown_half_as_large_again_as_on_the_board(game_map):
    for region, members in game_map.board.members.items():
        viewport = frame(game_map, members)
        assert viewport.zoom * game_map.layout.size[0] / viewport.size[0] >= 1.5, region
