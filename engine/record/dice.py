"""How each seat's dice fell, and how unusual that is."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from math import ceil, erfc, floor, fsum, isclose, sqrt

from engine.board import NEUTRAL, Seat
from engine.events import Rolled
from engine.odds import roll_outcomes
from engine.record.document import Record
from engine.record.recount import positions

FACES = range(1, 7)
EXACT_ROLLS = 200
"""Losses over more rolls than this use a normal approximation."""
_ROUNDING = 1e-9

Throw = tuple[int, int, bool]
"""The attacker's dice, the defender's, and whether the seat was the defender."""


@dataclass(frozen=True, slots=True)
class DiceTally:
    """One seat's dice, in attack and defence together."""

    seat: Seat
    faces: tuple[int, ...]
    """How often it rolled a 1, a 2, and so on."""
    lost: int
    throws: Counter[Throw] = field(repr=False)

    @property
    def dice(self) -> int:
        return sum(self.faces)

    @property
    def rolls(self) -> int:
        return self.throws.total()

    @property
    def expected(self) -> float:
        """The armies that fair dice would have cost on average, in the same rolls."""
        return fsum(_mean(throw) * times for throw, times in self.throws.items())

    @property
    def deviation(self) -> float:
        """The standard deviation of those losses."""
        return sqrt(fsum(_variance(throw) * times for throw, times in self.throws.items()))

    @property
    def saved(self) -> float:
        """Armies lost fewer than expected: below 0 for bad luck."""
        return self.expected - self.lost

    @property
    def chance(self) -> float:
        """The two-sided p-value of the seat's losses."""
        expected, gap = self.expected, abs(self.saved) - _ROUNDING
        few, many = floor(expected - gap), ceil(expected + gap)
        if self.rolls > EXACT_ROLLS:
            # Losses are whole numbers, so the curve is read half an army nearer its middle.
            width = self.deviation * sqrt(2)
            tails = erfc((expected - few - 0.5) / width) + erfc((many - 0.5 - expected) / width)
            return min(1.0, tails / 2)
        totals = enumerate(_total_losses(self.throws))
        return min(1.0, fsum(share for lost, share in totals if not few < lost < many))


@dataclass(frozen=True, slots=True)
class Luck:
    tally: DiceTally
    chance: float
    """The chance that fair dice make some seat at least this lucky or unlucky."""

    @property
    def lucky(self) -> bool:
        return self.tally.saved > 0


def dice_tallies(record: Record) -> list[DiceTally]:
    """One for each seat."""
    faces: list[Counter[int]] = [Counter() for _ in record.seats]
    throws: list[Counter[Throw]] = [Counter() for _ in record.seats]
    lost = [0] * len(record.seats)
    for roll, defender in _rolls(record):
        for seat, dice, defends in (roll.seat, roll.attack, False), (defender, roll.defence, True):
            if seat == NEUTRAL:
                continue
            faces[seat].update(dice)
            throws[seat][len(roll.attack), len(roll.defence), defends] += 1
            lost[seat] += roll.losses[defends]
    return [
        DiceTally(seat, tuple(seen[face] for face in FACES), lost[seat], throws[seat])
        for seat, seen in enumerate(faces)
    ]


def _rolls(record: Record) -> list[tuple[Rolled, Seat]]:
    """Each roll with its defender. Needs the whole game unless the rolls name them."""
    rolls = [event for event in record.events if isinstance(event, Rolled)]
    named = [(roll, roll.defender) for roll in rolls if roll.defender is not None]
    if len(named) == len(rolls):
        return named
    return [
        (roll, defender)
        for position, roll in zip(positions(record), record.events, strict=False)
        if isinstance(roll, Rolled) and (defender := position.owner[roll.target]) is not None
    ]


def most_extreme_luck(tallies: Sequence[DiceTally]) -> Luck | None:
    """The seat whose losses are least likely; None before the first roll."""
    rolled = [tally for tally in tallies if tally.rolls]
    if not rolled:
        return None
    if len(rolled) <= 2 and isclose(fsum(tally.saved for tally in rolled), 0, abs_tol=_ROUNDING):
        # Unless they fought neutrals, one's good luck is the other's bad luck: a single trial.
        luckier = max(rolled, key=lambda tally: tally.saved)
        return Luck(luckier, luckier.chance)
    extreme = min(rolled, key=lambda tally: tally.chance)
    # Šidák's correction. Seats that fought each other are not independent, so it errs high.
    return Luck(extreme, max(extreme.chance, 1 - (1 - extreme.chance) ** len(rolled)))


@cache
def _losses(throw: Throw) -> tuple[tuple[int, float], ...]:
    attack, defence, defends = throw
    outcomes = roll_outcomes(attack, defence)
    return tuple((killed if defends else lost, share) for lost, killed, share in outcomes)


def _mean(throw: Throw) -> float:
    return fsum(lost * share for lost, share in _losses(throw))


def _variance(throw: Throw) -> float:
    return fsum((lost - _mean(throw)) ** 2 * share for lost, share in _losses(throw))


def _total_losses(throws: Counter[Throw]) -> list[float]:
    """The distribution of total losses, indexed by armies lost."""
    chances = [1.0]
    for throw in throws.elements():
        before, chances = chances, [0.0] * (len(chances) + min(throw[:2]))
        for lost, share in _losses(throw):
            for total, chance in enumerate(before, start=lost):
                chances[total] += chance * share
    return chances
