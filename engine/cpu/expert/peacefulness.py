"""Estimates how peaceful a game is, and adjusts the expert's weights to that."""

from engine.balance import starting_armies
from engine.board import NEUTRAL
from engine.cpu.expert.forecast import logistic
from engine.cpu.expert.sketch import Sketch
from engine.cpu.expert.weights import NAMES, Weights, bounded
from engine.position import MIN_INCOME, TERRITORIES_PER_ARMY
from engine.view import View

WARLIKE_LOSSES = 1.1
"""Losses a turn, in plain incomes: about 1 among seats that sit still, 1.5 among fighters."""
STEEPNESS = 5
UNSETTLED_SHARE = 0.5
"""The least factor on peacefulness when few rivals hold a region."""
MOST_SETS = 200
"""The most traded sets to count. Beyond that, regions no longer matter."""
LULL_FROM, LULL_WHOLE = 0.2, 0.5
"""The peacefulness at which the `LULL` factors start to apply, and apply in full."""
PATIENT_ROUNDS = 20
RESTLESS_ROUNDS = 50
"""After PATIENT_ROUNDS, caution fades to zero over this many, to avoid stalemate."""


def peacefulness(view: View, root: Sketch) -> float:
    """From 0 to 1. Where rivals keep their regions and few armies die, regions decide the game."""
    rivals = [seat for seat in range(root.players) if seat != root.me and root.lands[seat]]
    settled = len([seat for seat in rivals if root.bonus[seat] > 0]) / max(1, len(rivals))
    if len(rivals) < 2:
        return settled
    preset, size = view.options.preset, len(root.owner)
    turns = max(0, view.round - 1) * root.players + root.me + 1
    income = turns * max(float(MIN_INCOME), size / root.players / TERRITORIES_PER_ARMY)
    given = sum(starting_armies(view.board, view.options, root.players))
    given += sum(map(preset.set_value, range(min(view.sets_traded, MOST_SETS))))
    losses = given + income - sum(view.armies.values()) + view.armies_of(NEUTRAL) - view.in_hand
    room = max(settled, UNSETTLED_SHARE)
    return room * logistic(STEEPNESS * (WARLIKE_LOSSES - losses / income))


def in_a_lull(weights: Weights, factors: Weights, root: Sketch, peace: float) -> Weights:
    """Scales the weights by `factors` in a peaceful game, where income decides."""
    depth = min(1.0, (peace - LULL_FROM) / (LULL_WHOLE - LULL_FROM))
    if depth <= 0 or _is_duel(root):
        return weights
    return bounded(
        {name: getattr(weights, name) * getattr(factors, name) ** depth for name in NAMES}
    )


def impatience(view: View, root: Sketch) -> float:
    """From 0 to 1, rising late in a game. 0 with half the map against several rivals."""
    if not _is_duel(root) and 2 * root.lands[root.me] >= len(root.owner):
        return 0.0
    return min(1.0, max(0, view.round - PATIENT_ROUNDS) / RESTLESS_ROUNDS)


def _is_duel(root: Sketch) -> bool:
    return sum(map(bool, root.lands[: root.players])) <= 2
