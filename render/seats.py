"""How each seat looks. Colour is one cue and shape another, so that neither is needed alone."""

from dataclasses import dataclass, replace

from engine.board import NEUTRAL, Seat
from engine.options import Teams
from maps.curves import arc, bend, star
from maps.layout import Line


@dataclass(frozen=True, slots=True)
class SeatStyle:
    colour: int
    """The bright colour of its badges and highlighted territories."""
    land: int
    """The muted colour of its territories."""
    emoji: str
    outline: Line
    """Its badge's shape, in pixels from the centre."""


def _mirrored(half: Line) -> Line:
    return half + tuple((-x, y) for x, y in reversed(half))


_DIAMOND = ((0, -31), (32, 0), (0, 31), (-32, 0))
_SQUARE = ((-24, -23), (24, -23), (24, 23), (-24, 23))
_HEART = _mirrored(
    bend((0, -18), (16, -25), (27, -15))
    + bend((27, -15), (28, -2), (21, 12))
    + bend((21, 12), (12, 21), (0, 31))
)
_TOWER = _mirrored(((0, -31), (25, -14), (25, 22)))
_OBLONG = _mirrored(((18, -19), (24, -13), (24, 13), (18, 19)))

SEAT_STYLES = (
    SeatStyle(0xF16F2C, 0xA04A2B, "🔶", _DIAMOND),
    SeatStyle(0x5090FF, 0x2655A0, "🟦", _SQUARE),
    SeatStyle(0x2FCD91, 0x2D8267, "🟢", arc((0, 0), 27)),
    SeatStyle(0xFFE83D, 0xBC9C40, "⭐", star((0, 0), 34, 21.5, 5)),
    SeatStyle(0xF0A8EA, 0xA26BA2, "💜", _HEART),
    SeatStyle(0xFEFFF9, 0xA7B2BB, "🏛️", _TOWER),
)
NEUTRAL_STYLE = SeatStyle(0x3F4E5B, 0x3F4E5B, "🔘", _OBLONG)
"""Darker than any seat, so its number is written in white."""


def _recoloured(*looks: tuple[int, int, str]) -> tuple[SeatStyle, ...]:
    return tuple(
        replace(style, colour=colour, land=land, emoji=emoji)
        for style, (colour, land, emoji) in zip(SEAT_STYLES, looks, strict=True)
    )


# Teams sit alternately. A seat keeps its shape, so its colour must be one that an emoji of that
# shape has. Cool against warm is the difference that red-green colour blindness leaves.
_COOL_AND_WARM = _recoloured(
    (0x3481FA, 0x194B95, "🔷"),
    (0xF16F2C, 0xA04A2B, "🟧"),
    (0xB9AEFF, 0x8D7BCA, "🟣"),
    (0xFFE83D, 0xBC9C40, "⭐"),
    (0x1DAFA9, 0x2B9195, "💚"),
    (0xFFEBC0, 0xC8B090, "🏛️"),
)
_WARM_BLUE_AND_GREEN = _recoloured(
    (0xF16F2C, 0x96421E, "🔶"),
    (0x478AFB, 0x23539E, "🟦"),
    (0x2ACD89, 0x2B845B, "🟢"),
    (0xFFE131, 0xC8943A, "⭐"),
    (0xD3B4FF, 0x9881C6, "💜"),
    (0xD8FFF2, 0x90C0A8, "🏛️"),
)


def seat_styles(teams: Teams | None) -> tuple[SeatStyle, ...]:
    """The styles of a game's seats, in which teammates have related colours."""
    if teams is None:
        return SEAT_STYLES
    return _WARM_BLUE_AND_GREEN if teams is Teams.THREE_OF_TWO else _COOL_AND_WARM


def style_of(owner: Seat, teams: Teams | None = None) -> SeatStyle:
    return NEUTRAL_STYLE if owner == NEUTRAL else seat_styles(teams)[owner]
