"""A cup's pictures."""

import io

import pytest
from PIL import Image

from bot.chat.screens.cups import picture
from bot.cups.model import Format
from render.pictures.cup import legible
from tests.bot.cups.paper_cups import play_out, started


@pytest.mark.parametrize(
    ("name", "username", "drawn"),
    [
        ("Святослав", "slava", "Святослав"),
        ("Zoë 🐉", "zoe", "Zoë"),
        ("山田太郎 24", "yamada", "yamada"),
        ("🐉", "dragon", "dragon"),
        ("محمد", "", "#5"),
    ],
)
def test_a_name_that_the_font_lacks_gives_way_to_the_username(name, username, drawn):
    assert legible(name, username, 4) == drawn


@pytest.mark.parametrize("kind", Format)
@pytest.mark.parametrize(("players", "seats"), [(2, 2), (5, 2), (17, 3), (33, 6)])
def test_a_cup_fits_a_phone_and_shows_its_progress(kind, players, seats):
    cup = started(kind, players, seats)
    first, last = picture(cup).data, picture(play_out(cup)).data
    width, height = Image.open(io.BytesIO(last)).size
    assert height < 1.5 * width
    assert first != last
