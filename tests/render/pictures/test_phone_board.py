"""The board as a chat shows it: compact, and 400 px wide."""

import math
from dataclasses import replace
from functools import partial
from io import BytesIO
from itertools import combinations

import pytest
from PIL import Image, ImageChops

from maps.curves import length, stretch
from render import SEAT_STYLES, Arrow, ArrowKind, draw_board, draw_regions
from render.drawing import palette
from render.drawing.lettering import lettered
from render.layers.labels import LETTER_LIGHT
from render.layers.panels import HEADER_HEIGHT
from render.layers.regions import colour_of
from render.pictures.board import board_ground, compact_zoom

PHONE_WIDTH = 400


def compact(game_map, scene):
    return Image.open(BytesIO(draw_board(game_map, scene, compact=True))).convert("RGB")


def ground_of(game_map):
    return board_ground(game_map, compact_zoom(game_map))


def luminance(colour):
    shares = [channel / 255 for channel in colour]
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in shares)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one, other):
    """As WCAG 2 defines it, which asks 4.5 of small text."""
    darker, lighter = sorted((luminance(one), luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def mean_under(picture, stencil):
    left, top = stencil.corner[0], stencil.corner[1] + HEADER_HEIGHT
    patch = picture.crop((left, top, left + stencil.mask.width, top + stencil.mask.height))
    counts = [band.histogram(stencil.mask) for band in patch.split()]
    return [sum(level * n for level, n in enumerate(each)) / sum(each) for each in counts]


def strokes_and_surroundings(label):
    """The solid part of a code's letters, and the pixels that lie just clear of them."""
    letters = lettered(label.lines[0], label.size, label.text)
    around = lettered(label.lines[0], label.size, label.text, halo=2)
    touched = Image.new("L", around.mask.size)
    offset = [a - b for a, b in zip(letters.corner, around.corner, strict=True)]
    touched.paste(letters.mask.point(lambda cover: 255 * (cover > 0)), offset)
    clear = ImageChops.subtract(around.mask.point(lambda cover: 255 * (cover == 255)), touched)
    solid = letters.mask.point(lambda cover: 255 * (cover == 255))
    return replace(letters, mask=solid), replace(around, mask=clear)


@pytest.mark.parametrize("seat", [None, *range(len(SEAT_STYLES))])
def test_every_code_stands_out_on_every_seats_colour_lit_or_not(game_map, deal, seat):
    scene = deal(game_map)
    scene.view.owner.update(dict.fromkeys(scene.view.owner, seat))
    pictures = [
        compact(game_map, replace(scene, selected=frozenset(lit))) for lit in ((), scene.view.owner)
    ]
    for territory, label in ground_of(game_map).labels.items():
        masks = strokes_and_surroundings(label)
        for picture in pictures:
            assert contrast(*(mean_under(picture, each) for each in masks)) >= 4.5, territory


@pytest.mark.parametrize("draw", [partial(draw_board, compact=True), draw_regions])
@pytest.mark.parametrize("fog", [False, True])
def test_every_code_stands_out_under_fog_and_on_the_regions_colours(game_map, deal, draw, fog):
    scene = deal(game_map)
    if fog:
        scene.view.hidden = frozenset(scene.view.owner)
        scene.view.owner.update(dict.fromkeys(scene.view.owner))
    picture = Image.open(BytesIO(draw(game_map, scene))).convert("RGB")
    ground = board_ground(game_map, 1) if draw is draw_regions else ground_of(game_map)
    for territory, label in ground.labels.items():
        masks = strokes_and_surroundings(label)
        assert contrast(*(mean_under(picture, each) for each in masks)) >= 4.5, territory


@pytest.mark.parametrize("seat", range(len(SEAT_STYLES)))
def test_a_lit_badge_hides_no_part_of_its_code(game_map, deal, seat):
    scene = deal(game_map)
    scene.view.owner.update(dict.fromkeys(scene.view.owner, seat))
    labels = ground_of(game_map).labels
    lit = list(labels)[::9]
    picture = compact(game_map, replace(scene, changed=frozenset(lit)))
    for territory in lit:
        letters = palette.PALETTE[palette.entry(colour_of(game_map, territory), LETTER_LIGHT)]
        strokes, _ = strokes_and_surroundings(labels[territory])
        assert mean_under(picture, strokes) == pytest.approx(letters), territory


def test_every_code_lies_within_the_picture(game_map):
    ground = ground_of(game_map)
    for territory, label in ground.labels.items():
        box = label.box()
        assert all(map(ground.viewport.holds, (box[:2], box[2:]))), territory


def test_a_code_has_the_colour_of_its_region(game_map, deal, opened):
    picture = opened(draw_board(game_map, deal(game_map), compact=True))
    for territory, label in ground_of(game_map).labels.items():
        left, top, right, bottom = map(round, label.box())
        counts = picture.crop(
            (left, top + HEADER_HEIGHT, right, bottom + HEADER_HEIGHT)
        ).histogram()
        commonest = max(
            (each for each in range(256) if each % palette.SHADES), key=counts.__getitem__
        )
        assert commonest // palette.SHADES == colour_of(game_map, territory), territory


def test_regions_that_border_each_other_differ_in_colour(game_map):
    board = game_map.board
    for one, other in combinations(board.territories, 2):
        if (
            other in board.borders[one]
            and board.territories[one].region != board.territories[other].region
        ):
            assert colour_of(game_map, one) != colour_of(game_map, other), (one, other)


def test_at_400_px_a_frontier_shows_even_inside_one_seats_land(game_map, deal):
    scene = deal(game_map)
    scene.view.owner.update(dict.fromkeys(scene.view.owner, 1))
    picture = compact(game_map, scene)
    shrink = PHONE_WIDTH / picture.width
    small = picture.resize((PHONE_WIDTH, round(picture.height * shrink)), Image.Resampling.LANCZOS)
    zoom, contrasts = compact_zoom(game_map), []
    for line in game_map.layout.frontiers:
        for along in range(10, math.floor(length(line)), 20):
            x, y = stretch(line, 0, along)[-1]
            x, y = round(x * zoom * shrink), round((y * zoom + HEADER_HEIGHT) * shrink)
            near = [colour for _, colour in small.crop((x - 3, y - 3, x + 3, y + 3)).getcolors()]
            contrasts.append(contrast(min(near, key=luminance), max(near, key=luminance)))
    assert sum(each >= 4.5 for each in contrasts) >= 0.9 * len(contrasts) > 0


def test_a_band_leaves_the_oklahoma_panhandle_in_sight(usa, deal):
    scene = deal(usa)
    zoom = compact_zoom(usa)
    tip = min(point for ring in usa.layout.shapes["oklahoma"].rings for point in ring)
    x, y = round((tip[0] + 25) * zoom), round(tip[1] * zoom) + HEADER_HEIGHT
    scene.view.owner.update(dict.fromkeys(scene.view.owner, 0) | {"oklahoma": 1})
    across = compact(usa, scene).crop((x, y - 15, x + 1, y + 15))
    seen = {colour: count for count, colour in across.getcolors()}
    assert seen[palette.channels(SEAT_STYLES[1].land)] >= 5


def test_a_compact_board_takes_under_two_thirds_of_the_bytes(game_map, deal):
    scene = deal(game_map)
    assert len(draw_board(game_map, scene, compact=True)) < len(draw_board(game_map, scene)) * 2 / 3


def test_a_compact_and_a_full_board_do_not_share_an_arrow(usa, deal, opened):
    aimed = deal(usa, arrow=Arrow("ohio", "indiana", ArrowKind.ATTACK))
    for small, zoom in ((False, 1), (True, compact_zoom(usa))):
        plain, marked = (
            opened(draw_board(usa, each, compact=small)) for each in (deal(usa), aimed)
        )
        left, _, right, _ = ImageChops.difference(plain, marked).getbbox()
        west, east = (usa.layout.shapes[each].badge[0] * zoom for each in ("indiana", "ohio"))
        assert west < (left + right) / 2 < east
