"""How near each side is to winning by its objective."""

from dataclasses import dataclass

from engine.cpu.planner.battles import chance_of
from engine.cpu.planner.reach import Reach, campaign_margin, pieces_of
from engine.cpu.planner.scenario import NOBODY, Objective
from engine.cpu.planner.survey import Survey, campaign_chance


@dataclass(slots=True)
class Progress:
    done: float
    """From 0 to 1."""
    cost: float
    """Of the rest, with the way there."""
    chance: float
    """Of finishing next turn."""
    safety: float = 0.0
    """The chance that the safest of the places that it has cannot be taken."""
    guards: float = 0.0
    """The largest garrison among those."""


def progress_of(survey: Survey, reach: Reach, sweep: float) -> Progress:
    scenario, own, sides = survey.scenario, reach.forces, survey.sides
    terms = scenario.terms
    objective = terms.own_objective if own.side == terms.side[terms.me] else terms.rival_objective
    if objective.territories:
        return _towards_territories(survey, reach, objective, sweep)
    if objective.prey != NOBODY:
        land = scenario.land_of(objective.prey)
        progress = _towards_places(survey, reach, pieces_of(scenario, land))
        progress.done = 1 / (1 + len(land) * len(terms.order) / len(sides))
        return progress
    if not objective.places:
        return Progress(0.0, 0.0, 0.0)
    pieces = [[each for each in group if sides[each] != own.side] for group in objective.places]
    progress = _towards_places(survey, reach, [piece for piece in pieces if piece])
    held, count = 0, 0
    for group in objective.places:
        count += len(group)
        for each in group:
            if sides[each] == own.side:
                held += 1
                safety = 1 - survey.fall_chance(survey.danger[each], each)
                progress.safety = max(progress.safety, safety)
                progress.guards = max(progress.guards, scenario.armies[each])
    progress.done = held / count
    return progress


def _towards_places(survey: Survey, reach: Reach, pieces: list[list[int]]) -> Progress:
    if not pieces:
        return Progress(1.0, 0.0, 1.0)
    cost = 0.0
    for piece in pieces:
        for each in piece:
            cost += survey.costs[each]
    margin = campaign_margin(survey.scenario, reach, pieces, survey.costs)
    chance = campaign_chance(reach.forces, margin, cost)
    return Progress(0.0, max(cost, (cost + reach.forces.stack - margin) / 2), chance)


def _towards_territories(
    survey: Survey, reach: Reach, objective: Objective, sweep: float
) -> Progress:
    sides, side, armies = survey.sides, reach.forces.side, survey.scenario.armies
    extra = objective.garrison - 1
    prices = sorted([survey.costs[at] + extra for at in range(len(sides)) if sides[at] != side])
    missing = objective.territories - (len(sides) - len(prices))
    cost = 0.0
    for price in prices[: max(0, missing)]:
        cost += price
    if extra:
        for at in range(len(sides)):
            if sides[at] == side:
                cost += max(0.0, objective.garrison - armies[at])
    margin = min(reach.forces.striking() - cost, 2 * (sweep - missing))
    done = min(1.0, 1 - missing / objective.territories)
    return Progress(done, cost, chance_of(margin, 3 * cost))
