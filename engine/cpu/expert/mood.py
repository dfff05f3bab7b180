"""How peaceful a table is, read from the position alone."""

from engine.cpu.expert.forecast import logistic
from engine.cpu.expert.sketch import Sketch
from engine.position import MIN_INCOME, TERRITORIES_PER_ARMY
from engine.view import View

WARLIKE_LOSSES = 1.1
"""Losses a turn, in plain incomes: about 1 among seats that sit still, 1.5 among fighters."""
STEEPNESS = 5
UNSETTLED_SHARE = 0.5
"""Quiet rivals may not care for regions at all, and would leave ours alone as well."""
MOST_SETS = 200
"""Counted. A game that has seen more is past caring about regions."""


def peacefulness(view: View, root: Sketch) -> float:
    """From 0 to 1. Where rivals keep their regions and few armies die, regions decide the game."""
    rivals = [seat for seat in range(root.seats) if seat != root.me and root.lands[seat]]
    settled = len([seat for seat in rivals if root.bonus[seat] > 0]) / max(1, len(rivals))
    if len(rivals) < 2:
        return settled
    preset, size = view.options.preset, len(root.owner)
    turns = max(0, view.round - 1) * root.seats + root.me + 1
    income = turns * max(float(MIN_INCOME), size / root.seats / TERRITORIES_PER_ARMY)
    given = root.seats * preset.armies_at_start(root.seats, size)
    given += sum(map(preset.set_value, range(min(view.sets_traded, MOST_SETS))))
    losses = given + income - sum(view.armies.values()) - view.in_hand
    room = max(settled, UNSETTLED_SHARE)
    return room * logistic(STEEPNESS * (WARLIKE_LOSSES - losses / income))
