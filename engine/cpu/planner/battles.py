"""How a chain of blitzes is likely to end, when all survivors go on each time."""

from dataclasses import dataclass
from math import sqrt

from engine.cpu.planner.battle_table import ENDS, LEFT, MOST_DEFENDERS, MOST_FIGHTERS

KILL_COST = 0.86
"""What three dice lose, on average, for each defender that they remove."""
ENTRY_COST = 0.7
"""The army that stays in a territory, less the discount on its last defender."""
LAST_DICE_COST = 0.75
"""What a close chain loses by rolling fewer than three dice at its end."""


@dataclass(slots=True)
class Forecast:
    chance: float
    survivors: float
    """In the last target, if all fall."""
    defenders_left: float
    """If they do not."""


def conquest_cost(defenders: float) -> float:
    """The average loss, and the army that has to stay there."""
    return min(0.98 * defenders + 0.54, 0.85 * defenders + 0.8)


def conquest_variance(defenders: float) -> float:
    return 2.09 * defenders - 1.3


def growth(exponent: float) -> float:
    """Close to exp(exponent), for an exponent of 0 or more."""
    step = exponent / 32
    result = 1 + step * (1 + step / 2 * (1 + step / 3))
    result *= result
    result *= result
    result *= result
    result *= result
    return result * result


def chance_of(margin: float, variance: float) -> float:
    """The chance that luck leaves something of that many armies to spare."""
    lead = min(40.0, 1.7 * abs(margin) / sqrt(variance + 0.9))
    upset = 1 / (1 + growth(lead))
    return 1 - upset if margin > 0 else upset


def forecast_chain(fighters: float, defenders: list[float]) -> Forecast:
    total, cost, variance = 0.0, -1.0, 0.0
    for each in defenders:
        total += each
        cost += conquest_cost(each)
        variance += conquest_variance(each)
    if fighters < 0.5:
        return Forecast(0.0, 1.0, total)
    if fighters <= MOST_FIGHTERS and total <= MOST_DEFENDERS:
        return _exact_forecast(fighters, defenders, total)
    margin, spread = fighters - cost - LAST_DICE_COST, sqrt(variance + 0.9)
    chance = chance_of(margin, variance)
    # The means of a bell curve's parts above and below zero.
    above = max(0.4 * spread, margin + 1.6 * spread * (1 - chance))
    below = max(0.4 * spread, 1.6 * spread * chance - margin)
    survivors = min(above + LAST_DICE_COST, max(1.0, fighters - len(defenders) + 1))
    return Forecast(chance, survivors, min(total, below * total / cost + 0.5))


def _exact_forecast(fighters: float, defenders: list[float], total: float) -> Forecast:
    whole, left = int(fighters + 0.5), 0.0
    # By the number of armies in the latest territory, the chance of getting there with that many.
    arrivals = [0.0] * (whole + 1) + [1.0]
    for each in defenders:
        count = int(each + 0.5)
        total -= each
        later = [0.0] * (len(arrivals) - 1)
        for going in range(len(later)):
            share = arrivals[going + 1]
            if share > 0:
                ends = ENDS[going][count]
                left += share * (LEFT[going][count] + ends[0] * total)
                for survivors in range(1, going + 1):
                    later[survivors] += share * ends[survivors]
        arrivals = later if later else [0.0]
    chance, arrived = 0.0, 0.0
    for survivors in range(1, len(arrivals)):
        chance += arrivals[survivors]
        arrived += arrivals[survivors] * survivors
    mean = max(1.0, arrived / chance + fighters - whole) if chance > 0 else 1.0
    return Forecast(chance, mean, left / max(1e-12, 1 - chance))
