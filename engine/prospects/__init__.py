"""Each side's chance to win, as a small neural network judges the position.

It uses only arithmetic, `sqrt` and `fsum`, which round the same way on every platform. The last
bit of `exp`, `log` and `**` does not, and `sum` changed in Python 3.12.
"""

from collections.abc import Sequence
from math import fsum
from operator import mul

from engine.guess import without_fog
from engine.position import Phase
from engine.prospects import weights
from engine.prospects.features import features
from engine.view import View

SQUARINGS = 8


def win_chances(view: View) -> list[float]:
    """By seat, at any point after the setup. Teammates each have their team's chance.

    It knows nothing of who plays. What the view hides is guessed (fog) or ignored (missions).
    """
    seats = range(len(view.seats))
    if view.phase is Phase.OVER:
        return [float(view.winner in view.team_of(seat)) for seat in seats]
    scores = {side: _score(row) for side, row in features(without_fog(view)).items()}
    best = max(scores.values())
    odds = {side: _decay(best - score) for side, score in scores.items()}
    total = fsum(odds.values())
    return [odds.get(view.team_of(seat), 0.0) / total for seat in seats]


def _score(row: Sequence[float]) -> float:
    units = (max(0.0, fsum(map(mul, unit, row))) for unit in weights.HIDDEN)
    return fsum(map(mul, weights.OUTPUT, (*row, *units)))


def _decay(lag: float) -> float:
    """exp(-lag), to four figures wherever that is not negligible."""
    step = lag / (1 << SQUARINGS)
    growth = 1 + step * (1 + step / 2 * (1 + step / 3))
    result = 1 / growth
    for _ in range(SQUARINGS):
        result *= result
    return result
