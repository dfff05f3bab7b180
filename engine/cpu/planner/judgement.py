"""What a scenario is worth to us."""

from engine.cpu.planner.features import features_of
from engine.cpu.planner.network import side_chance
from engine.cpu.planner.refinement import refined_chance
from engine.cpu.planner.scenario import NOWHERE, Scenario

PROGRESS_WORTH = 0.01
"""Of all land, and of all armies. It keeps play sensible where the chance is all but 0 or 1."""
VICTORY = 1 + 3 * PROGRESS_WORTH
OVERWHELMING = 20
"""With so many times the others' armies and a set, the network's doubts are only noise."""
RESTLESS_EXCHANGE = 0.77
"""What an impatient seat counts its own losses for. Below 1, so that even fights appeal."""


def worth_of(scenario: Scenario, may_fortify: bool) -> float:
    """Close to our chance of winning, if the attacks or the turn ended here."""
    if scenario.is_won():
        return VICTORY
    terms = scenario.terms
    side = terms.side[terms.me]
    features = features_of(_with_pool_placed(scenario), may_fortify)
    land, troops, troops_idle, all_land, all_troops = 0, 0.0, 0.0, 0, 0.0
    for each in features.seats:
        all_land, all_troops = all_land + len(each.land), all_troops + each.troops
        if each.side == side:
            land, troops = land + len(each.land), troops + each.troops
            troops_idle += 0.0 if may_fortify else each.idle
    progress = land / all_land + (troops - troops_idle / 2) / all_troops
    is_decided = troops > OVERWHELMING * (all_troops - troops + scenario.set_value(0))
    own_row, extra = features.rows[-1], 0.0
    for leaning in terms.leanings:
        extra += leaning.weight * (own_row[leaning.index] - leaning.usual)
    chance = 1.0 if is_decided else side_chance(features, side, extra)
    if terms.is_refined and not is_decided:
        chance = refined_chance(features, chance)
    worth = chance + PROGRESS_WORTH * progress
    burden = all_troops - troops + RESTLESS_EXCHANGE * max(0.0, terms.all_armies - troops)
    return worth - terms.impatience * burden / terms.all_armies


def _with_pool_placed(scenario: Scenario) -> Scenario:
    """The network knows only armies on the board, so the pool joins the largest stack."""
    if not scenario.pool:
        return scenario
    owner, armies, me = scenario.owner, scenario.armies, scenario.terms.me
    posts = [
        (scenario.on_front(each), owner[each] == me, armies[each], each)
        for each in range(len(owner))
        if scenario.funded_at[each] != NOWHERE
    ]
    placed = scenario.copy()
    placed.place(max(posts)[3], scenario.pool)
    return placed
