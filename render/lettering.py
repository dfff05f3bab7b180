"""Text in the one font that ships with the game."""

import unicodedata
from functools import lru_cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from maps.layout import Point
from render.stencils import Stencil

FONT_FILE = Path(__file__).with_name("fonts") / "FiraSansCondensed-Bold.ttf"
CAPITAL_HEIGHT = 0.69
"""As a share of the font's size. Text is centred on its capitals and digits."""
LINE_HEIGHT = 1.0
LONGEST_TEXT = 200
"""More than any line of a picture has room for."""
_NO_SUCH_CHARACTER = "\U0010ffff"


@lru_cache(maxsize=64)
def _font(size: int) -> ImageFont.FreeTypeFont:
    # The basic engine is always there, so a picture does not depend on the system's libraries.
    return ImageFont.truetype(FONT_FILE, size, layout_engine=ImageFont.Layout.BASIC)


def width_of(text: str, size: int) -> float:
    return _font(size).getlength(text)


@lru_cache(maxsize=1024)
def drawable(text: str, otherwise: str = "") -> str:
    """The text without what the font lacks; `otherwise` if that takes every letter and digit."""
    # NFKC turns the ornamental alphabets of nicknames into plain letters.
    plain = unicodedata.normalize("NFKC", text[:LONGEST_TEXT])
    kept = "".join(each for each in plain if each.isspace() or _has_glyph(each))
    if kept != plain and not any(each.isalnum() for each in kept):
        return otherwise
    return " ".join(kept.split()) or otherwise


def fitted(text: str, width: float, size: int, least_size: int) -> tuple[str, int]:
    """The text and its size: first made smaller, then cut short."""
    while size > least_size and width_of(text, size) > width:
        size -= 1
    if width_of(text, size) <= width:
        return text, size
    while text and width_of(text + "…", size) > width:
        text = text[:-1].rstrip()
    return text + "…", size


def in_two_lines(text: str) -> tuple[str, ...]:
    """Broken at the space nearest its middle, if it has one."""
    spaces = [at for at, each in enumerate(text) if each == " "]
    if not spaces:
        return (text,)
    at = min(spaces, key=lambda space: abs(space - len(text) / 2))
    return text[:at], text[at + 1 :]


def lettered(text: str, size: int, at: Point, align: str = "m", halo: int = 0) -> Stencil:
    """One line, with its left end (`l`), middle (`m`) or right end (`r`) at a point."""
    font, anchor = _font(size), align + "s"
    left, top, right, bottom = map(int, font.getbbox(text, anchor=anchor, stroke_width=halo))
    mask = Image.new("L", (max(1, right - left), max(1, bottom - top)))
    ImageDraw.Draw(mask).text((-left, -top), text, 255, font, anchor, stroke_width=halo)
    return Stencil(mask, (left, top)).moved(at[0], at[1] + size * CAPITAL_HEIGHT / 2)


@lru_cache(maxsize=4096)
def _has_glyph(character: str) -> bool:
    # Controls and stacked marks have glyphs, but none that belongs in a name.
    if unicodedata.category(character)[0] in "CM":
        return False
    return _imprint(character) != _imprint(_NO_SUCH_CHARACTER)


def _imprint(character: str) -> bytes:
    return lettered(character, 24, (0, 0)).mask.tobytes()
