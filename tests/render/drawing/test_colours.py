"""Colour blindness is simulated with the matrices of Machado, Oliveira and Fernandes (2009)."""

import cmath
import math
from itertools import combinations
from statistics import fmean

import pytest
from PIL import Image, ImageChops

from engine.options import Teams
from render import SEAT_STYLES, seat_styles
from render.drawing import palette
from render.layers.badges import badge

VISIONS = {
    "full": ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    "protanopia": (
        (0.152286, 1.052583, -0.204868),
        (0.114503, 0.786281, 0.099216),
        (-0.003882, -0.048116, 1.051998),
    ),
    "deuteranopia": (
        (0.367322, 0.860646, -0.227968),
        (0.280085, 0.672501, 0.047413),
        (-0.011820, 0.042940, 0.968881),
    ),
}
TO_XYZ = ((0.4339, 0.3762, 0.1899), (0.2126, 0.7152, 0.0722), (0.0177, 0.1095, 0.8728))
"""Scaled so that white is (1, 1, 1)."""
SEATS = range(len(SEAT_STYLES))


def times(matrix, vector):
    return [min(1, max(0, sum(a * b for a, b in zip(row, vector, strict=True)))) for row in matrix]


def xyz(family, vision, light=palette.FLAT, teams=None):
    at = 3 * palette.entry(family, light)
    shares = [channel / 255 for channel in palette.colour_table(teams)[at : at + 3]]
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in shares]
    return times(TO_XYZ, times(VISIONS[vision], linear))


def lab(family, vision, teams=None):
    seen = xyz(family, vision, teams=teams)
    x, y, z = (c ** (1 / 3) if c > 0.008856 else 7.787 * c + 16 / 116 for c in seen)
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


def least_difference(families, vision, teams=None):
    colours = [lab(each, vision, teams) for each in families]
    return min(math.dist(*pair) for pair in combinations(colours, 2))


@pytest.mark.parametrize("vision", VISIONS)
@pytest.mark.parametrize("teams", [None, *Teams])
def test_the_seats_badges_stay_apart(vision, teams):
    assert least_difference(map(palette.bright_of, SEATS), vision, teams) >= 30


@pytest.mark.parametrize("vision", VISIONS)
@pytest.mark.parametrize("teams", [None, *Teams])
def test_the_seats_lands_unclaimed_land_and_the_sea_stay_apart(vision, teams):
    lands = [*map(palette.land_of, SEATS), palette.UNCLAIMED, palette.SEA]
    assert least_difference(lands, vision, teams) >= 21


@pytest.mark.parametrize("vision", VISIONS)
@pytest.mark.parametrize("teams", [None, *Teams])
def test_a_number_stands_out_from_every_badge(vision, teams):
    ink = xyz(palette.SEA, vision, palette.DARK)[1]
    for seat in SEATS:
        assert (xyz(palette.bright_of(seat), vision, teams=teams)[1] + 0.05) / (ink + 0.05) >= 4.5


@pytest.mark.parametrize("family_of", [palette.land_of, palette.bright_of])
@pytest.mark.parametrize("teams", Teams)
def test_a_seats_hue_is_nearest_to_its_teammates(teams, family_of):
    hues = [complex(*lab(family_of(seat), "full", teams)[1:]) for seat in range(teams.seats)]
    for seat, hue in enumerate(hues):
        sides = (hues[side :: teams.number] for side in range(teams.number))
        gaps = [fmean(abs(cmath.phase(h / hue)) for h in side if h != hue) for side in sides]
        assert gaps.index(min(gaps)) == seat % teams.number
    assert len({style.emoji for style in seat_styles(teams)}) == 6


def test_every_seat_has_its_own_emoji_and_a_shape_of_its_own():
    assert len({style.emoji for style in SEAT_STYLES}) == 6
    assert all(len(style.emoji.rstrip("\ufe0f")) == 1 for style in SEAT_STYLES)
    shapes = []
    for seat in SEATS:
        sprite, shape = badge(seat, 1, palette.SEA), Image.new("1", (100, 100))
        shape.paste(1, (50 + sprite.corner[0], 50 + sprite.corner[1]), sprite.cover)
        shapes.append(shape)
    for one, other in combinations(shapes, 2):
        assert 100 * 100 - ImageChops.logical_xor(one, other).histogram()[0] >= 250


def test_the_palette_fits_a_png():
    assert len(palette.PALETTE) <= 256
