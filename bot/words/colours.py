"""The colour and emoji that stand for a seat in a game."""

from engine.board import Seat
from engine.options import Teams
from engine.position import Position
from render import SeatStyle, style_of


def coloured_teams(position: Position) -> Teams | None:
    """A game that began before teams had related colours keeps those that its players know."""
    return position.options.teams if position.fair_play else None


def style_in(position: Position, owner: Seat) -> SeatStyle:
    return style_of(owner, coloured_teams(position))
