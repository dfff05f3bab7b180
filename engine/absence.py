"""People who miss their turns, come back or take a seat over."""

from engine.board import Seat
from engine.events import Covered, Event, Returned, TimedOut, TookOver
from engine.options import Player
from engine.position import Position
from engine.refusal import Reason, Refusal

MISSES_ALLOWED = 3
"""After this many in a game, in a row or not, a CPU plays the seat. A table may choose fewer."""


def misses_allowed(position: Position) -> int:
    return position.forfeit_after or MISSES_ALLOWED


def time_out(position: Position, seat: Seat, *, moved: bool) -> list[Event]:
    """Counts a missed turn. The stand-in's moves are played separately."""
    if position.cpu_of(seat):
        raise Refusal(Reason.ALREADY_DELEGATED)
    if moved:
        return [TimedOut(seat, 0)]
    position.missed += (seat,)
    misses = position.missed.count(seat)
    if misses >= misses_allowed(position):
        position.absent += (seat,)
    return [TimedOut(seat, misses)]


def cover(position: Position, seat: Seat) -> list[Event]:
    if position.in_setup:
        raise Refusal(Reason.SETUP_FIRST)
    if position.cpu_of(seat):
        raise Refusal(Reason.ALREADY_DELEGATED)
    position.covered_turn = position.turn
    return [Covered(seat)]


def come_back(position: Position, seat: Seat) -> list[Event]:
    """Gives the seat back to its person. Their missed turns still count."""
    if seat not in position.absent:
        raise Refusal(Reason.NOT_ABSENT)
    position.absent = _without(position.absent, seat)
    return [Returned(seat)]


def take_over(position: Position, seat: Seat, name: str) -> list[Event]:
    if seat not in position.vacant():
        raise Refusal(Reason.SEAT_NOT_VACANT)
    before = position.seats[seat].name
    position.seats = (*position.seats[:seat], Player(name), *position.seats[seat + 1 :])
    position.resigned = _without(position.resigned, seat)
    position.fallen = _without(position.fallen, seat)
    position.absent = _without(position.absent, seat)
    position.missed = _without(position.missed, seat)
    position.delegated = _without(position.delegated, seat)
    if seat == position.seat:
        position.covered_turn = None
    return [TookOver(seat, name, before)]


def _without(seats: tuple[Seat, ...], seat: Seat) -> tuple[Seat, ...]:
    return tuple(each for each in seats if each != seat)
