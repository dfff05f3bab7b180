"""How a chain of blitzes is likely to end, when all survivors go on each time."""

from functools import cache, lru_cache
from math import exp, fsum, log1p, sqrt

from engine.cpu.chains import expected_loss
from engine.odds import roll_outcomes

EXACT_FIGHTERS = 14
EXACT_DEFENDERS = 24
"""Larger battles use a logistic approximation, accurate to a few points."""
LAST_DICE_COST = 0.75
"""Armies lost to rolling fewer than three dice at the end, when a chain is close."""
LAST_DICE_VARIANCE = 0.9
LOGISTIC_SPREAD = 0.59
"""The scale of the logistic curve that is closest to a bell curve of deviation 1."""

Forecast = tuple[float, float, float]
"""The chance of taking all; then the armies in the last target if so, and defenders left if not."""


def loss_variance(defenders: float) -> float:
    """The variance of the attacker's losses in beating that many defenders."""
    return 2.09 * defenders - 1.3


def spread_of(variance: float) -> float:
    return LOGISTIC_SPREAD * sqrt(variance + LAST_DICE_VARIANCE)


def logistic(lead: float) -> float:
    return 1 / (1 + exp(-lead)) if lead > -30 else 0.0


def forecast(fighters: float, defenders: list[float]) -> Forecast:
    """Forecasts a chain of blitzes. Armies may be fractions, since they are averages."""
    total = fsum(defenders)
    if fighters < 0.5:
        return 0.0, 1.0, total
    if fighters <= EXACT_FIGHTERS and total <= EXACT_DEFENDERS:
        whole = int(fighters + 0.5)
        chance, survivors, left = _exact(whole, tuple([int(each + 0.5) for each in defenders]))
        if not chance:
            return 0.0, 1.0, total
        return chance, max(1.0, survivors / chance + fighters - whole), left / (1 - chance)

    cost, variance = len(defenders) - 1.0, 0.0
    for each in defenders:
        cost += expected_loss(each)
        variance += loss_variance(each)
    spread = spread_of(variance)
    margin = fighters - cost - LAST_DICE_COST
    chance = logistic(margin / spread)
    survivors = _mean_above_zero(margin, spread) + LAST_DICE_COST
    left = _mean_above_zero(-margin, spread) * total / cost + 0.5
    return chance, min(survivors, max(1.0, fighters - len(defenders) + 1)), min(left, total)


def _mean_above_zero(centre: float, spread: float) -> float:
    lead = centre / spread
    if abs(lead) > 20:
        return max(centre, spread)
    return spread * log1p(exp(lead)) / logistic(lead)


@lru_cache(maxsize=1 << 15)
def _exact(fighters: int, defenders: tuple[int, ...]) -> Forecast:
    """Survivors and defenders left are weighted by their chances here, so that they add up."""
    if not fighters:
        return 0.0, 0.0, float(sum(defenders))
    ends, left = _battle(fighters, defenders[0])
    rest = defenders[1:]
    left += (1 - fsum(ends)) * sum(rest)
    chance = survivors = 0.0
    for arrived in range(1, fighters + 1):
        onward = _exact(arrived - 1, rest) if rest else (1.0, float(arrived), 0.0)
        chance += ends[arrived] * onward[0]
        survivors += ends[arrived] * onward[1]
        left += ends[arrived] * onward[2]
    return chance, survivors, left


@cache
def _battle(fighters: int, defenders: int) -> tuple[tuple[float, ...], float]:
    """The chance of winning with each number of survivors, and the defenders left on average."""
    ends, left = [0.0] * (fighters + 1), 0.0
    if not fighters:
        return (0.0,), float(defenders)
    if not defenders:
        return (*ends[1:], 1.0), 0.0
    for lost, killed, share in roll_outcomes(min(fighters, 3), min(defenders, 2)):
        later, left_later = _battle(fighters - lost, defenders - killed)
        left += share * left_later
        for survivors, chance in enumerate(later):
            ends[survivors] += share * chance
    return tuple(ends), left
