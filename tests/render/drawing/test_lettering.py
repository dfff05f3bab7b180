import pytest
from PIL import ImageChops

from render import draw_board
from render.drawing.lettering import drawable, fitted, width_of
from render.layers.panels import HEADER_HEIGHT
from render.layers.standings import NAME_LEFT, NAME_ROOM, SEAT_WIDTH


@pytest.mark.parametrize("name", ["Ada", "Борис", "Δάφνη", "Émile", "@everyone **x** O'Neil", "?!"])
def test_a_name_that_the_font_covers_is_kept(name):
    assert drawable(name, otherwise="#1") == name


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Chen 陈", "Chen"),
        ("🔥 Ada 🔥", "Ada"),
        ("𝓐𝓭𝓪", "Ada"),
        ("E\u0301mile", "Émile"),
        ("two\nlines\u202e", "two lines"),
        ("陈小明", "#1"),
        ("فرح", "#1"),
        ("(🔥)", "#1"),
        ("", "#1"),
    ],
)
def test_what_the_font_lacks_is_left_out_and_never_drawn_as_a_box(name, shown):
    assert drawable(name, otherwise="#1") == shown


def test_a_seat_with_no_drawable_name_is_shown_by_its_number(usa, deal):
    assert draw_board(usa, deal(usa, ("Ada", "陈"))) == draw_board(usa, deal(usa, ("Ada", "#2")))


def test_a_long_name_is_made_smaller_before_it_is_cut():
    assert fitted("Bartholomew", 150, 33, 26)[0] == "Bartholomew"
    text, size = fitted("Bartholomew the Bold", 150, 33, 26)
    assert (text[-1], size) == ("…", 26)
    assert width_of(text, size) <= 150


def test_a_long_name_stays_in_its_own_place(usa, deal, opened):
    short, long = (
        opened(draw_board(usa, deal(usa, (name, *"BCDEF")))) for name in ("A", "W" * 999)
    )
    change = ImageChops.difference(short, long)
    assert change.crop((0, 0, 1600, HEADER_HEIGHT)).getbbox()[2] < 795
    footer = change.crop((0, HEADER_HEIGHT + usa.layout.size[1], *change.size))
    assert footer.getbbox()[2] <= (NAME_LEFT + NAME_ROOM) * 800 / SEAT_WIDTH
