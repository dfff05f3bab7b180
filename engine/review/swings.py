"""The turns that moved the chances most."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from engine.board import Seat
from engine.review.luck import luck
from engine.review.turns import Turn

TURNING_POINTS = 3
LEAST_SWING = 0.01
MOVER_FIRST = 1.5
"""A turn is told as the mover's gain or loss, unless another's was so many times as large."""


@dataclass(frozen=True, slots=True)
class Swing:
    turn: Turn
    seat: Seat
    """Whose chance it is about, which need not be the seat that moved."""
    dice: float
    """The part of the change that was luck."""

    @property
    def before(self) -> float:
        return self.turn.before[self.seat]

    @property
    def after(self) -> float:
        return self.turn.after[self.seat]

    @property
    def choice(self) -> float:
        return self.after - self.before - self.dice

    def to_json(self) -> dict[str, Any]:
        start = self.turn.start
        when = {"turn": self.turn.number, "round": start.round, "mover": start.seat}
        names = ("seat", "before", "after", "dice", "choice")
        return when | {name: getattr(self, name) for name in names}


def swing_of(turn: Turn, seat: Seat) -> Swing:
    return Swing(turn, seat, luck(turn.start, turn.events, seat))


def turning_points(turns: Sequence[Turn]) -> tuple[Swing, ...]:
    """Fewer than three only if the others changed next to nothing."""
    largest = sorted(turns, key=lambda turn: -max(_changes(turn)))[:TURNING_POINTS]
    kept = sorted((each for each in largest if max(_changes(each)) >= LEAST_SWING), key=_number)
    return tuple(swing_of(turn, _most_affected(turn)) for turn in kept)


def _number(turn: Turn) -> int:
    return turn.number


def _changes(turn: Turn) -> list[float]:
    return [abs(after - before) for before, after in zip(turn.before, turn.after, strict=True)]


def _most_affected(turn: Turn) -> Seat:
    changes = _changes(turn)
    changes[turn.start.seat] *= MOVER_FIRST
    return changes.index(max(changes))
