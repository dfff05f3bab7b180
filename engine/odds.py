"""The exact chance that a blitz takes its target.

Small battles are looked up in one table. In a larger one every roll is three dice against two and
costs two armies in all, so the rolls that shrink it to the table's size are summed in one step.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import product
from math import erfc, fsum, isqrt, sqrt

from engine.events import losses

TABLE_ARMIES = 128
"""The table's limit, for both sides together. The error beyond it is under 1e-18."""
EXACT_ROLLS = 1_000_000
"""Longer battles use a normal approximation, which is within 0.001."""
EXACT_ARMIES = 2 * EXACT_ROLLS
"""Both sides together."""
TAIL_WIDTH = 9
"""Losses further than this times √rolls from their mean have a chance under 1e-17 (Hoeffding)."""

# Of the 7,776 ways to roll three dice against two, those that cost the attacker 0, 1 and 2 armies.
_NONE, _ONE, _BOTH = 2890, 2611, 2275
_WAYS = _NONE + _ONE + _BOTH
_MEAN = _ONE + 2 * _BOTH
_VARIANCE = (_ONE + 4 * _BOTH) * _WAYS - _MEAN**2


def is_exact(armies: int, defenders: int) -> bool:
    """Whether `win_chance` sums every roll for a battle of this size."""
    return armies + defenders <= EXACT_ARMIES


def win_chance(armies: int, defenders: int, keep: int = 1) -> float:
    """The chance that a blitz from a territory of `armies`, down to `keep`, takes the target."""
    fighters = armies - (keep if keep > 1 else 1)
    if fighters <= 0:
        return 0.0
    if defenders <= 0:
        return 1.0
    if fighters + defenders <= TABLE_ARMIES:
        return _table()[fighters][defenders]
    return _large_battle(fighters, defenders)


def chain_chances(armies: int, defenders: Sequence[int]) -> list[float]:
    """For each target in a row, the chance that blitzes get that far, when all move on each time.

    It takes a step for every army times every defender.
    """
    chances = []
    stack = {armies: 1.0}
    for garrison in defenders:
        most = max(stack, default=1) - 1
        battle = [[0.0] * (garrison + 1) for _ in range(most + 1)]
        for size, chance in stack.items():
            battle[size - 1][garrison] = chance
        for fighters, left in product(range(most, 0, -1), range(garrison, 0, -1)):
            for lost, killed, share in roll_outcomes(min(fighters, 3), min(left, 2)):
                battle[fighters - lost][left - killed] += share * battle[fighters][left]
        stack = {fighters: battle[fighters][0] for fighters in range(1, most + 1)}
        chances.append(min(fsum(stack.values()), 1.0))
    return chances


@cache
def roll_outcomes(attack: int, defence: int) -> tuple[tuple[int, int, float], ...]:
    """The attacker's losses, the defender's, and the chance of that."""

    def throws(dice: int) -> Counter[tuple[int, ...]]:
        return Counter(tuple(sorted(faces)) for faces in product(range(6), repeat=dice))

    ways: Counter[tuple[int, int]] = Counter()
    for (ours, often), (theirs, as_often) in product(
        throws(attack).items(), throws(defence).items()
    ):
        ways[losses(ours, theirs)] += often * as_often
    return tuple((*lost, count / ways.total()) for lost, count in ways.items())


@cache
def _table() -> tuple[tuple[float, ...], ...]:
    """Win chances by fighters, then defenders. Immutable, so threads can share it."""
    outcomes = {dice: roll_outcomes(*dice) for dice in product((1, 2, 3), (1, 2))}
    rows = [[0.0] * (TABLE_ARMIES + 1)]
    for fighters in range(1, TABLE_ARMIES + 1):
        row = [1.0]
        rows.append(row)
        for defenders in range(1, TABLE_ARMIES - fighters + 1):
            chance = 0.0
            for lost, killed, share in outcomes[min(fighters, 3), min(defenders, 2)]:
                chance += share * rows[fighters - lost][defenders - killed]
            row.append(min(chance, 1.0))
    return tuple(map(tuple, rows))


@lru_cache(maxsize=4096)
def _large_battle(fighters: int, defenders: int) -> float:
    rolls = (fighters + defenders - TABLE_ARMIES + 1) // 2
    left = fighters + defenders - 2 * rolls
    # Whole numbers so far, because a float cannot hold every size that can be asked for.
    mean, reach = rolls * _MEAN // _WAYS, TAIL_WIDTH * (isqrt(rolls) + 1)
    fewest, most = max(0, mean - reach), min(2 * rolls, mean + reach)
    if fighters - most >= left:
        return 1.0
    if fighters <= fewest:
        return 0.0
    if rolls > EXACT_ROLLS:
        return _bell_curve(fighters, defenders)

    table = _table()
    won = total = 0.0
    # The weights are the coefficients of (NONE + ONE·x + BOTH·x²)^rolls, each from the two before.
    # Starting in the tail gets only their scale wrong, and dividing by the total mends that.
    before, weight = 0.0, 1.0
    for lost in range(fewest, most + 1):
        survivors = fighters - lost
        total += weight
        if survivors > 0:
            won += weight * (table[survivors][left - survivors] if survivors < left else 1.0)
        following = _ONE * (rolls - lost) * weight + _BOTH * (2 * rolls - lost + 1) * before
        before, weight = weight, following / (_NONE * (lost + 1))
    return min(max(won / total, 0.0), 1.0)


def _bell_curve(fighters: int, defenders: int) -> float:
    rolls = (fighters + defenders) // 2
    spare = fighters * _WAYS - (fighters + defenders) * _MEAN // 2
    return erfc(-spare / isqrt(rolls * _VARIANCE) / sqrt(2)) / 2
