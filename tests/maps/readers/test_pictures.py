from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw

from maps import MapError
from maps.layout import Origin, ring_area
from maps.readers.charting.raster import patches
from maps.readers.pictures import index_by_filling
from tests.maps.readers.samples import (
    BOXES,
    CONQUEST,
    DOMINATION,
    assert_sound,
    conquest_grid,
    index_picture,
    outline_picture,
    read,
    saved,
)

POINTS = [(left + 20, top + 20) for left, top, _, _ in BOXES]


def assert_two_rows_of_three(game_map):
    layout = game_map.layout
    xs, ys = zip(*(shape.heart for shape in layout.shapes.values()), strict=True)
    assert xs[0] < xs[1] < xs[2]
    assert xs[3] < xs[4] < xs[5]
    assert max(ys[:3]) < min(ys[3:])
    assert_sound(game_map)


@pytest.mark.parametrize(
    "files",
    [
        {"wood.map": DOMINATION, "WOOD_MAP.GIF": saved(index_picture(), "GIF")},
        {"wood.bmp": saved(outline_picture(), "BMP"), "wood.map": CONQUEST},
        {"wood.map": CONQUEST, "wood.jpg": saved(outline_picture(), "JPEG")},
    ],
    ids=["index", "flood fill", "jpeg"],
)
def test_shapes_come_from_the_picture_and_need_no_lanes(files):
    game_map = read(files)
    layout = game_map.layout
    assert (layout.origin, layout.lanes, layout.walls, game_map.warnings) == (
        Origin.TRACED,
        (),
        (),
        (),
    )
    areas = [ring_area(shape.rings[0]) for shape in layout.shapes.values()]
    assert min(areas) > 0.85 * max(areas) > layout.size[0] * layout.size[1] / 12
    assert len(layout.frontiers) == 3
    assert_two_rows_of_three(game_map)


def test_the_picture_shows_where_borders_and_shapes_disagree():
    text = DOMINATION.replace("1 2 4", "1 4 6").replace("2 1 3", "2 3").replace("6 3 5", "6 1 5")
    game_map = read({"wood.map": text, "wood_map.gif": saved(index_picture(), "GIF")})
    lanes = {lane.ends: lane.path for lane in game_map.lanes}
    assert lanes.keys() == {("alder", "fern"), ("cedar", "fern")}
    (_, top), (_, bottom) = lanes["cedar", "fern"]
    assert top < game_map.layout.size[1] / 2 < bottom
    [wall] = game_map.layout.walls
    alder, birch = (game_map.layout.shapes[each].heart[0] for each in ("alder", "birch"))
    assert all(alder < x < birch for x, _ in wall)


def test_a_territory_that_the_picture_lacks_is_a_dot_and_strays_are_dropped():
    picture = index_picture([1, 2, 3, 4, 5, 255])
    picture.putpixel((30, 70), 255 - 3)
    game_map = read({"wood.map": DOMINATION, "wood_map.gif": saved(picture, "GIF")})
    assert game_map.warnings == ("wood_map.gif: it has no shape for Fern. Each is drawn as a dot.",)
    assert len(game_map.layout.shapes["cedar"].rings) == 1
    assert_two_rows_of_three(game_map)


@pytest.mark.parametrize(
    ("more", "warning"),
    [
        ({}, "wood.map: its picture “wood.bmp” is missing"),
        ({"wood.bmp": saved(outline_picture(), "BMP")[:900]}, "wood.bmp: it is damaged"),
        ({"wood.bmp": saved(Image.new("L", (140, 100)), "BMP")}, "wood.bmp: it does not show"),
    ],
)
def test_without_a_usable_picture_the_coordinates_make_a_diagram(more, warning):
    game_map = read({"wood.map": CONQUEST, **more})
    assert [each[: len(warning)] for each in game_map.warnings] == [warning]
    assert (game_map.layout.origin, len(game_map.lanes)) == (Origin.DIAGRAM, 7)
    assert_two_rows_of_three(game_map)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (CONQUEST.replace("Elm,70,70,", "Elm,"), "line 12: there is no position for Elm."),
        (CONQUEST.replace("Elm,70,70,", "Elm,,?,"), "line 12: there is no position for Elm."),
        (DOMINATION.replace(" 70 70", ""), "line 14: there is no position for Elm."),
        (
            conquest_grid(6, 3, step=0),
            "for Field 0, Field 1, Field 2, Field 3, Field 4 and Field 5",
        ),
    ],
    ids=range(4),
)
def test_missing_positions_are_named_and_made_up(text, names):
    game_map = read({"wood.map": text})
    assert names in game_map.warnings[1]
    assert_sound(game_map)


def test_a_picture_over_the_limit_is_refused_before_it_is_decoded():
    head = saved(Image.new("1", (5001, 5000)), "PNG")[:100]
    with pytest.raises(MapError, match=r"wood.png: 5001 × 5000 is over the limit of 25 megapixels"):
        read({"wood.map": CONQUEST, "wood.png": head})


def test_a_fill_may_be_of_any_colour_and_a_point_may_lie_on_a_line():
    picture = outline_picture()
    ImageDraw.floodfill(picture, POINTS[1], (200, 0, 0))
    index = index_by_filling(picture, [(10, 30), *POINTS[1:]])
    assert [index[y, x] for x, y in POINTS] == [1, 2, 3, 4, 5, 6]
    assert np.bincount(index.ravel())[1:].tolist() == [39 * 39] * 6


def test_a_fill_that_leaks_into_a_neighbour_is_shared_and_the_sea_is_nobodys():
    picture = outline_picture()
    picture.putpixel((50, 30), (255, 255, 255))
    index = index_by_filling(picture, [*POINTS[:5], (2, 2)])
    assert (index[15, 45], index[15, 55], index.max()) == (1, 2, 5)


@settings(max_examples=5, derandomize=True, database=None, deadline=None)
@given(st.binary(min_size=15 * 20, max_size=15 * 20))
def test_patches_are_what_pillows_flood_fill_reaches(data):
    noise = np.array([0, 0, 0, 1, 2], np.uint8)[np.frombuffer(data, np.uint8) % 5].reshape(15, 20)
    found = patches(noise)
    for y, x in np.ndindex(3, 4):
        picture = Image.fromarray(noise).copy()
        ImageDraw.floodfill(picture, (5 * x, 5 * y), 9)
        assert np.array_equal(np.asarray(picture) == 9, found == found[5 * y, 5 * x])


def test_five_hundred_territories_each_get_a_badge_of_their_own():
    game_map = read({"grid.map": conquest_grid(500)})
    assert len(game_map.layout.shapes) == 500
    assert game_map.layout.scale < 0.6
    rows = list(game_map.board.regions)
    assert all(game_map.tint_of(a) != game_map.tint_of(b) for a, b in pairwise(rows))
    assert_sound(game_map)


def test_a_tight_knot_of_positions_is_spread_out():
    knot = conquest_grid(120, columns=11, step=1).split("\n")
    far = [f"Far {n},{40 * n},{37 * n % 1000},Row 0,Field {n}" for n in range(30)]
    assert_sound(read({"knot.map": "\n".join(knot + far)}))


def test_a_territory_in_two_parts_is_labelled_where_its_position_lies():
    picture = index_picture().crop((0, 0, 200, 100))
    ImageDraw.Draw(picture).rectangle((145, 5, 195, 70), fill=255 - 1)
    shapes = read({"wood.map": DOMINATION, "wood_map.gif": saved(picture, "GIF")}).layout.shapes
    assert len(shapes["alder"].rings) == 2
    assert shapes["alder"].badge[0] < shapes["birch"].badge[0]
