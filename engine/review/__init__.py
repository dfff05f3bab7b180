"""Where a finished game turned, how much of that was dice, and what a seat could have done."""

from dataclasses import dataclass
from typing import Any

from engine.board import Seat
from engine.position import Phase
from engine.record import Record, RecordError
from engine.review.costliest import CostliestTurn, costliest_turn, played_by
from engine.review.swings import Swing, turning_points
from engine.review.turns import Chances, turns_of

__all__ = ["CostliestTurn", "Review", "Swing", "review"]


@dataclass(frozen=True, slots=True)
class Review:
    chances: tuple[Chances, ...]
    """For each turn played, each seat's chance as it began. Teammates have the same."""
    final: Chances
    """After the last turn. If the game did not end on the board, nobody's is 1."""
    sides: tuple[Seat, ...]
    """The first seat of each."""
    rounds: tuple[int, ...]
    """Of each turn."""
    turning_points: tuple[Swing, ...]
    """In the order of play."""
    costliest: CostliestTurn | None
    found_nothing_better: bool
    """Whether there is no costliest turn although the seat played some."""
    ended_early: bool = False
    """Whether it was conceded, forfeited, awarded or abandoned."""

    def to_json(self) -> dict[str, Any]:
        return {
            "chances": [list(each) for each in self.chances],
            "final": list(self.final),
            "turning_points": [each.to_json() for each in self.turning_points],
            "costliest": self.costliest and self.costliest.to_json(),
        }


def review(record: Record, seat: Seat | None = None) -> Review:
    """Raises a RecordError if the game has not ended, or ended before its first turn."""
    if record.seed is None:
        raise RecordError("the game has not ended, and only a finished game can be reviewed")
    turns = turns_of(record)
    if not turns:
        raise RecordError("the game ended before its first turn, so there is nothing to review")
    own = [] if seat is None else played_by(turns, seat)
    costliest = costliest_turn(own) if own else None
    return Review(
        tuple(turn.before for turn in turns),
        turns[-1].after,
        tuple(side[0] for side in turns[0].start.sides()),
        tuple(turn.start.round for turn in turns),
        turning_points(turns),
        costliest,
        found_nothing_better=bool(own) and not costliest,
        ended_early=turns[-1].end.phase is not Phase.OVER,
    )
