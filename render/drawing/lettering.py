"""Text in the one font that ships with the game."""

import unicodedata
from functools import lru_cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from maps.layout import Point
from render.drawing.stencils import Stencil, joined

FONT_FILE = Path(__file__).parents[1] / "fonts" / "FiraSansCondensed-Bold.ttf"
CAPITAL_HEIGHT = 0.69
"""As a share of the font's size. Text is centred on its capitals and digits."""
LINE_HEIGHT = 1.0
LONGEST_TEXT = 200
"""More than any line of a picture has room for."""
GLYPHS_KEPT = 4096
_SHARE_BEFORE = {"l": 0, "m": 0.5, "r": 1}
_NO_SUCH_CHARACTER = "\U0010ffff"


@lru_cache(maxsize=64)
def _font(size: int) -> ImageFont.FreeTypeFont:
    # The basic engine is always there, so a picture does not depend on the system's libraries.
    return ImageFont.truetype(FONT_FILE, size, layout_engine=ImageFont.Layout.BASIC)


def width_of(text: str, size: int) -> float:
    return sum(_advance(each, size) for each in text)


@lru_cache(maxsize=8192)
def drawable(text: str, otherwise: str = "") -> str:
    """Drops characters that the font lacks. Returns `otherwise` if no letter or digit is left."""
    # NFKC turns the ornamental alphabets of nicknames into plain letters.
    plain = unicodedata.normalize("NFKC", text[:LONGEST_TEXT])
    kept = "".join(each for each in plain if each.isspace() or _has_glyph(each))
    if kept != plain and not any(each.isalnum() for each in kept):
        return otherwise
    return " ".join(kept.split()) or otherwise


def fitted(text: str, width: float, size: int, least_size: int) -> tuple[str, int]:
    """Shrinks, then truncates, the text to fit the width. Returns the text and its size."""
    while size > least_size and width_of(text, size) > width:
        size -= 1
    if width_of(text, size) <= width:
        return text, size
    while text and width_of(text + "…", size) > width:
        text = text[:-1].rstrip()
    return text + "…", size


def in_two_lines(text: str) -> tuple[str, ...]:
    """Splits the text at the space nearest its middle, or else after its first hyphen."""
    if " " not in text:
        text = text.replace("-", "- ", 1).strip()
    spaces = [at for at, each in enumerate(text) if each == " "]
    if not spaces:
        return (text,)
    at = min(spaces, key=lambda space: abs(space - len(text) / 2))
    return text[:at], text[at + 1 :]


def lettered(text: str, size: int, at: Point, align: str = "m", halo: int = 0) -> Stencil:
    """Renders one line, with its left end (`l`), middle (`m`) or right end (`r`) at a point."""
    # Joins cached glyphs: FreeType takes 0.1 ms a letter, and the basic engine does no kerning.
    pen = -round(width_of(text, size) * _SHARE_BEFORE[align])
    glyphs = []
    for character in text or " ":
        glyphs.append(_glyph(character, size, halo).moved(pen, 0))
        pen += round(_advance(character, size))
    return joined(glyphs).moved(at[0], at[1] + size * CAPITAL_HEIGHT / 2)


@lru_cache(maxsize=GLYPHS_KEPT)
def _advance(character: str, size: int) -> float:
    return _font(size).getlength(character)


@lru_cache(maxsize=GLYPHS_KEPT)
def _glyph(character: str, size: int, halo: int) -> Stencil:
    font = _font(size)
    left, top, right, bottom = map(int, font.getbbox(character, anchor="ls", stroke_width=halo))
    mask = Image.new("L", (max(1, right - left), max(1, bottom - top)))
    ImageDraw.Draw(mask).text((-left, -top), character, 255, font, "ls", stroke_width=halo)
    return Stencil(mask, (left, top))


@lru_cache(maxsize=4096)
def _has_glyph(character: str) -> bool:
    # Controls and stacked marks have glyphs, but none that belongs in a name.
    if unicodedata.category(character)[0] in "CM":
        return False
    return _glyph_pixels(character) != _glyph_pixels(_NO_SUCH_CHARACTER)


def _glyph_pixels(character: str) -> bytes:
    return lettered(character, 24, (0, 0)).mask.tobytes()
