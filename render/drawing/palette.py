"""The 256 colours that every picture is made of.

They come in families: ramps from ink (near black) through one colour to white. A map is drawn
once in shades, and colouring a territory only adds its family's offset to its pixels.
"""

from functools import cache

from engine.board import NEUTRAL, Seat
from engine.options import Teams
from render.seats import SEAT_STYLES, seat_styles

Colour = tuple[int, int, int]
Family = int

SHADES = 11
"""Enough for smooth edges. More would leave too few families, and make larger files."""

DARK, FLAT, WHITE = 0, 128, 255
"""Values of `light`, the position on a ramp: ink, the family's own colour, and white."""
STEP = 255 / (SHADES - 1)
REGION_LIGHT = FLAT + 2 * STEP
"""The shade of region markings. It is paler than any seat's land, to avoid confusion."""

INK_COLOUR = 0x0A111D
SEA_COLOUR = 0x111F35
UNCLAIMED_COLOUR = 0x3F4E5B
REGION_COLOURS = (0x14AFA0, 0xC9A24E, 0xD8456B, 0x7FB02C, 0x6273E0, 0xE07038, 0xA45BD6, 0x2FA6E6)
SHALLOWS_TINT = 0.17

SEA: Family = 0
UNCLAIMED: Family = 1
_LANDS = 2
_BRIGHTS = _LANDS + len(SEAT_STYLES)
_REGIONS = _BRIGHTS + len(SEAT_STYLES)
SHALLOWS: Family = _REGIONS + len(REGION_COLOURS)
"""Not a ramp: one flat tint of the sea for each region colour."""


def land_of(seat: Seat | None) -> Family:
    return UNCLAIMED if seat is None or seat == NEUTRAL else _LANDS + seat


def bright_of(seat: Seat | None) -> Family:
    return UNCLAIMED if seat is None or seat == NEUTRAL else _BRIGHTS + seat


def region_family(number: int) -> Family:
    return _REGIONS + number % len(REGION_COLOURS)


def shallows_entry(number: int) -> int:
    return SHALLOWS * SHADES + number % len(REGION_COLOURS)


def entry(family: Family, light: float = FLAT) -> int:
    return family * SHADES + round(light / STEP)


def channels(colour: int) -> Colour:
    return colour >> 16, colour >> 8 & 255, colour & 255


def mix(one: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(one, other, strict=True))
    return red, green, blue


def _shades(colour: int) -> list[Colour]:
    middle, own = SHADES // 2, channels(colour)
    darker = [mix(channels(INK_COLOUR), own, step / middle) for step in range(middle)]
    return darker + [mix(own, (255, 255, 255), step / middle) for step in range(middle + 1)]


_FAMILY_COLOURS = (
    SEA_COLOUR,
    UNCLAIMED_COLOUR,
    *(style.land for style in SEAT_STYLES),
    *(style.colour for style in SEAT_STYLES),
    *REGION_COLOURS,
)
PALETTE: tuple[Colour, ...] = (
    *(shade for colour in _FAMILY_COLOURS for shade in _shades(colour)),
    *(mix(channels(SEA_COLOUR), channels(colour), SHALLOWS_TINT) for colour in REGION_COLOURS),
)


@cache
def colour_table(teams: Teams | None = None) -> bytes:
    """The palette as a file holds it. A game of teams differs only in its seats' colours."""
    colours = list(PALETTE)
    for seat, style in enumerate(seat_styles(teams)):
        for family, colour in ((land_of(seat), style.land), (bright_of(seat), style.colour)):
            colours[entry(family, DARK) : entry(family, WHITE) + 1] = _shades(colour)
    return bytes(channel for colour in colours for channel in colour)
