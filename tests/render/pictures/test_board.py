from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from io import BytesIO
from itertools import combinations, cycle, islice
from statistics import mode

import pytest
from PIL import Image, ImageChops

from engine.board import Board, Region, Territory
from maps import GameMap
from maps.contacts import misleading
from maps.curves import length
from maps.layout import Layout, Shape
from render import SEAT_STYLES, Arrow, ArrowKind, draw_board, draw_map, draw_regions
from render.drawing import palette
from render.drawing.lettering import lettered
from render.layers.arrow_paths import arrow_paths
from render.layers.badges import Mark, army_text, badge
from render.layers.panels import HEADER_HEIGHT
from render.layers.position import badge_place
from render.layers.standings import standings_height
from render.pictures.board import board_ground


def land_colours(png, game_map):
    """The colours on each territory, commonest first, leaving out ink and white."""
    picture = Image.open(BytesIO(png)).convert("RGB")
    colours = {}
    for territory, tile in board_ground(game_map).mosaic.tiles.items():
        left, top = tile.corner[0], tile.corner[1] + HEADER_HEIGHT
        piece = picture.crop((left, top, left + tile.cover.width, top + tile.cover.height))
        land = Image.new("RGB", piece.size)
        land.paste(piece, mask=tile.cover)
        ignored = {(0, 0, 0), (255, 255, 255), palette.channels(palette.INK_COLOUR)}
        colours[territory] = [c for _, c in sorted(land.getcolors())[::-1] if c not in ignored]
    return colours


def test_a_board_is_a_valid_png_of_under_200_kb_for_each_1600_by_1090(game_map, deal):
    png = draw_board(game_map, deal(game_map, caption="Round 3 · Attack"))
    Image.open(BytesIO(png)).verify()
    width, height = Image.open(BytesIO(png)).size
    assert (width, height - HEADER_HEIGHT - standings_height(width, 6)) == game_map.layout.size
    assert len(png) <= 200_000 * width * height / (1600 * 1090)


def test_what_looks_adjacent_is_adjacent_and_the_reverse(game_map):
    ground = board_ground(game_map)
    index = Image.new("L", ground.viewport.size)
    for number, territory in enumerate(game_map.board.territories, start=1):
        tile = ground.mosaic.tiles[territory]
        index.paste(number, tile.corner, tile.cover)
    assert misleading(game_map, index) == set()


def test_each_badge_or_its_pin_and_each_lane_end_is_on_its_own_territory(game_map):
    tiles = board_ground(game_map).mosaic.tiles
    points = [(t, s.heart if s.callout else s.badge) for t, s in game_map.layout.shapes.items()]
    for lane in game_map.lanes:
        points += [(lane.ends[0], lane.path[0]), (lane.ends[1], lane.path[-1])]
    for territory, (x, y) in points:
        left, top = tiles[territory].corner
        assert tiles[territory].cover.getpixel((x % game_map.layout.size[0] - left, y - top)), (
            territory
        )


def test_every_territory_has_its_owners_colour_and_changed_ones_are_lit(game_map, deal):
    changed = frozenset(list(game_map.board.territories)[:4])
    scene = deal(game_map, changed=changed)
    for territory, colours in land_colours(draw_board(game_map, scene), game_map).items():
        style = SEAT_STYLES[scene.view.owner[territory]]
        assert palette.channels(style.colour if territory in changed else style.land) in colours[:2]


def test_when_thirty_territories_change_only_their_badges_show_it(usa, deal, opened):
    changed = frozenset(list(usa.board.territories)[:30])
    scene = deal(usa, changed=changed)
    png = draw_board(usa, scene)
    change = ImageChops.difference(opened(png), opened(draw_board(usa, deal(usa))))
    for territory, colours in land_colours(png, usa).items():
        x, y = usa.layout.shapes[territory].badge
        number = (x - 10, y - 10 + HEADER_HEIGHT, x + 10, y + 10 + HEADER_HEIGHT)
        assert bool(change.crop(number).getbbox()) == (territory in changed)
        assert palette.channels(SEAT_STYLES[scene.view.owner[territory]].land) in colours[:2]


def test_unclaimed_land_is_grey_and_can_be_selected(usa, deal):
    scene = deal(usa)
    scene.view.owner.update(dict.fromkeys(scene.view.owner))
    png = draw_board(usa, scene)
    assert land_colours(png, usa)["texas"][0] == palette.channels(palette.UNCLAIMED_COLOUR)
    assert draw_board(usa, replace(scene, selected=frozenset({"texas"}))) != png


def test_the_region_pictures_give_each_region_a_colour_of_its_own(game_map, deal):
    for png in (draw_map(game_map), draw_regions(game_map, deal(game_map))):
        colours = land_colours(png, game_map)
        seen = [mode(colours[t][0] for t in members) for members in game_map.board.members.values()]
        assert seen == list(islice(cycle(map(palette.channels, palette.REGION_COLOURS)), len(seen)))


def test_more_armies_change_only_that_badge_and_the_footer(usa, deal, opened):
    scene = deal(usa)
    before = opened(draw_board(usa, scene))
    scene.view.armies["texas"] += 10
    change = ImageChops.difference(before, opened(draw_board(usa, scene)))
    foot = HEADER_HEIGHT + usa.layout.size[1]
    left, top, right, bottom = change.crop((0, HEADER_HEIGHT, 1600, foot)).getbbox()
    x, y = usa.layout.shapes["texas"].badge
    assert x - 40 < left < right < x + 40
    assert y - 40 < top < bottom < y + 40
    assert change.crop((0, foot, *change.size)).getbbox()


@pytest.mark.parametrize("seat", range(6))
def test_two_digit_badges_never_touch(game_map, seat):
    sprite, shapes = badge(seat, 88, palette.SEA), game_map.layout.shapes
    for one, other in combinations(shapes, 2):
        across, down = (
            round(a - b) for a, b in zip(shapes[one].badge, shapes[other].badge, strict=True)
        )
        width, height = sprite.cover.size
        moved = sprite.cover.crop((across, down, across + width, down + height))
        assert not ImageChops.logical_and(sprite.cover, moved).getbbox(), (one, other)


@pytest.mark.parametrize("seat", range(6))
def test_no_digit_is_hidden_with_four_digits_everywhere(game_map, deal, opened, seat):
    scene = deal(game_map)
    for territory in scene.view.owner:
        scene.view.owner[territory], scene.view.armies[territory] = seat, 8888
    picture = opened(draw_board(game_map, scene))
    sprite, digits = badge(seat, 8888, palette.SEA), lettered("8888", 33, (0, 0))
    strokes = digits.mask.point(lambda cover: 255 * (cover == 255))
    for territory, label in board_ground(game_map).labels.items():
        x, y = map(round, badge_place(label, sprite.entries.width, picture.width))
        left, top = x + digits.corner[0], y + digits.corner[1]
        shown = picture.crop((left, top, left + strokes.width, top + strokes.height))
        entries = {entry for entry, count in enumerate(shown.histogram(strokes)) if count}
        assert {palette.PALETTE[entry] for entry in entries} == {palette.PALETTE[0]}, territory


@pytest.mark.parametrize(
    ("armies", "text"),
    [(0, "0"), (9999, "9999"), (10_999, "10k"), (999_999, "999k"), (10**6, "1M"), (10**30, "∞")],
)
def test_a_huge_army_is_shortened_and_never_overstated(armies, text):
    assert army_text(armies) == text


def test_a_changed_and_a_selected_badge_differ_from_a_plain_one():
    assert len({badge(0, 5, palette.SEA, mark).entries.tobytes() for mark in Mark}) == 3


def test_the_three_kinds_of_arrow_look_different(usa, deal):
    arrows = [None, *(Arrow("ohio", "indiana", kind) for kind in ArrowKind)]
    assert len({draw_board(usa, deal(usa, arrow=arrow)) for arrow in arrows}) == 4


def test_every_border_has_an_arrow_long_enough_to_see(game_map):
    for source, targets in game_map.board.borders.items():
        for target in targets:
            paths = arrow_paths(game_map, board_ground(game_map), source, target)
            assert max(map(length, paths)) >= 50, (source, target)


def test_an_arrow_never_hides_the_code_of_its_target(game_map, deal, opened):
    plain, labels = opened(draw_board(game_map, deal(game_map))), board_ground(game_map).labels

    def letters(picture, territory):
        left, top, right, bottom = map(round, labels[territory].box())
        text = picture.crop((left, top + HEADER_HEIGHT, right, bottom + HEADER_HEIGHT))
        return [entry % palette.SHADES for entry in text.tobytes()]

    # A picture for every border of every map would take half a minute.
    step = 1 if game_map.id in ("world", "usa") else 5
    for source, targets in list(game_map.board.borders.items())[::step]:
        for target in (each for each in targets if not labels[each].pin):
            scene = deal(game_map, arrow=Arrow(source, target, ArrowKind.ATTACK))
            marked = opened(draw_board(game_map, scene))
            pairs = list(zip(letters(plain, target), letters(marked, target), strict=True))
            halo = [after for before, after in pairs if before == 0]
            assert halo.count(palette.SHADES - 1) < 0.1 * len(halo), (source, target)


@pytest.mark.parametrize("ends", [("klondike", "chukotka"), ("chukotka", "klondike")])
def test_an_arrow_across_the_edge_shows_at_both_sides_and_not_between(world, deal, opened, ends):
    plain = opened(draw_board(world, deal(world)))
    marked = opened(draw_board(world, deal(world, arrow=Arrow(*ends, ArrowKind.ATTACK))))
    change = ImageChops.difference(plain, marked)
    strips = [
        change.crop((left, 0, right, 1090)) for left, right in ((0, 5), (200, 1400), (1595, 1600))
    ]
    assert [bool(strip.getbbox()) for strip in strips] == [True, False, True]


def test_the_header_takes_the_colour_of_the_seat_on_turn_and_then_of_the_winner(usa, deal, opened):
    scene = deal(usa)
    for seat, winner, shown in ((2, None, 2), (4, None, 4), (4, 1, 1)):
        scene.view.seat, scene.view.winner = seat, winner
        entry = opened(draw_board(usa, scene)).getpixel((16, 14))
        assert palette.PALETTE[entry] == palette.channels(SEAT_STYLES[shown].colour)


def test_a_seat_that_is_out_loses_its_colour_in_the_footer(usa, deal, opened):
    scene = deal(usa)
    for eliminated in ((), (3,)):
        scene.view.eliminated = eliminated
        picture = opened(draw_board(usa, scene))
        footer = picture.crop((0, HEADER_HEIGHT + usa.layout.size[1], *picture.size))
        assert bool(footer.histogram()[palette.entry(palette.bright_of(3))]) == (not eliminated)


def test_a_picture_depends_on_nothing_drawn_before_or_at_the_same_time(usa, deal):
    scenes = [deal(usa, names=["Ada"] * seats) for seats in range(2, 7)]
    alone = [draw_board(usa, scene) for scene in scenes]
    with ThreadPoolExecutor(5) as threads:
        together = list(threads.map(lambda scene: draw_board(usa, scene), scenes[::-1] * 6))
    assert together == alone[::-1] * 6


def test_a_map_of_bare_outlines_draws_with_one_territory_inside_another(deal):
    def square(left, top, side, at):
        ring = ((left, top), (left + side, top), (left + side, top + side), (left, top + side))
        return Shape((ring,), at, at, (at[0], at[1] - 44))

    board = Board(
        "keep",
        [Region("all", "All", 1)],
        [Territory("moat", "Moat", "all", ("keep",)), Territory("keep", "Keep", "all", ())],
    )
    shapes = {"keep": square(400, 200, 200, (500, 300)), "moat": square(100, 20, 560, (200, 300))}
    keep = GameMap("Keep", "", board, Layout((900, 600), shapes, plates={}))
    scene = deal(keep, names=("Ada", "Bo"))
    for territory, colours in land_colours(draw_board(keep, scene), keep).items():
        assert colours[0] == palette.channels(SEAT_STYLES[scene.view.owner[territory]].land)
