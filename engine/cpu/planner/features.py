"""What the network is told: ratios, so that one model fits maps of any size.

After any change to what these numbers mean, train again, and check `engine.cpu.fog_leanings`.
"""

from dataclasses import dataclass
from math import sqrt

from engine.cpu.planner.forces import Forces, steps_to_front
from engine.cpu.planner.objectives import progress_of
from engine.cpu.planner.reach import Reach
from engine.cpu.planner.scenario import NOBODY, Scenario
from engine.cpu.planner.survey import (
    Hunts,
    Survey,
    hunts_of,
    region_prospects,
    survey_of,
    sweep_of,
)

INCOME_TURNS = 2
"""A seat's power counts its income for so many turns."""
MOST_STEPS_COUNTED = 6


@dataclass(slots=True)
class Features:
    table: list[float]
    """What is the same for every seat."""
    seats: list[Forces]
    rows: list[list[float]]
    """One for each of the seats."""
    survey: Survey
    usual: float
    """The seats' mean power, by which amounts are divided."""


def features_of(scenario: Scenario, may_fortify: bool) -> Features:
    """As our turn ends, or with `may_fortify`, as our attacks do."""
    survey = survey_of(scenario)
    seats, hunts = [each.forces for each in survey.seats], hunts_of(survey)
    total = 0.0
    for own in seats:
        total += _power(own)
    usual = total / len(seats)
    rows: list[list[float]] = []
    for turn in range(len(seats)):
        reach = survey.seats[turn]
        is_me = reach.forces.seat == scenario.terms.me
        rows.append(
            _standing(scenario, reach.forces, seats, usual)
            + _holdings(survey, reach, usual)
            + _stacks(scenario, reach.forces, usual, is_me and may_fortify)
            + _knock_outs(hunts[turn], reach.forces, usual)
            + _ambitions(survey, reach, usual)
            + [turn / len(seats), float(turn == 0), float(is_me), float(is_me and may_fortify)]
        )
    return Features(_table(survey, seats, usual), seats, rows, survey, usual)


def _power(own: Forces) -> float:
    return own.troops + INCOME_TURNS * own.income + own.cards * own.set_value / 3


def _lead(own: float, other: float) -> float:
    """From -1 to 1. Near 0 it is half the logarithm of their ratio."""
    return (own - other) / (own + other + 1)


def _standing(scenario: Scenario, own: Forces, seats: list[Forces], usual: float) -> list[float]:
    terms = scenario.terms
    team, team_land, rivals, power, troops, income, land = 0.0, 0, 0.0, 0.0, 0.0, 0, 0
    for each in seats:
        if each.side == own.side:
            team += _power(each)
            team_land += len(each.land)
        else:
            rivals += _power(each)
            power, troops = max(power, _power(each)), max(troops, each.troops)
            income, land = max(income, each.income), max(land, len(each.land))
    return [
        _lead(_power(own), usual),
        _lead(_power(own), power),
        _lead(team, rivals),
        _lead(own.troops, troops),
        _lead(own.income, income),
        own.troops / usual,
        own.income / usual,
        max(9, len(own.land)) / (3 * usual),
        team_land / len(scenario.owner),
        1 / (1 + len(own.land)),
        terms.ending * _lead(len(own.land), land),
        terms.ending * terms.ending * float(own.seat > terms.me),
        own.cards * own.set_value / (3 * usual),
        own.set_chance * own.set_value / usual,
        min(own.cards, 6) / 5,
        own.set_chance,
        float(own.seat == terms.own_objective.prey),
    ]


def _holdings(survey: Survey, reach: Reach, usual: float) -> list[float]:
    own, layout, armies = reach.forces, survey.scenario.terms.layout, survey.scenario.armies
    due, safe, held, guarded, compact = 0.0, 0.0, 0.0, 0.0, 0.0
    for region in own.regions:
        bonus = max(0, layout.bonus[region])
        early, late, near, guards, gates = 1.0, 1.0, 1.0, 1e6, 0
        for each in layout.members[region]:
            if survey.holding[each] < 1:
                gates += 1
                near, guards = min(near, survey.holding[each]), min(guards, armies[each])
            early = min(early, 1 - survey.fall_chance(survey.early_danger[each], each))
            late *= 1 - survey.fall_chance(survey.danger[each], each)
        due += bonus * early
        safe += bonus * late
        held += bonus * near
        guarded += bonus * guards / (guards + 3)
        compact += bonus * bonus / (bonus + gates + 0.1)
    lost_land, lost_armies = 0.0, 0.0
    for each in own.land:
        danger = survey.early_danger[each]
        if danger > -1e5:
            chance = survey.fall_chance(danger, each)
            lost_land += chance
            lost_armies += chance * (armies[each] - 1)
    soon, best, shares = region_prospects(survey, reach)
    amounts = [own.bonus, due, safe, held, guarded, compact, soon, best, shares]
    return [each / usual for each in amounts] + [
        lost_land / usual,
        lost_land / len(own.land),
        lost_armies / usual,
        own.pressed / usual,
        own.thin / usual,
        len(own.front) / len(own.land),
    ]


def _stacks(scenario: Scenario, own: Forces, usual: float, may_fortify: bool) -> list[float]:
    far = 0.0
    if scenario.terms.one_step and own.idle > 0:
        steps = steps_to_front(scenario, own.front)
        for each in own.land:
            far += (scenario.armies[each] - 1) * min(steps[each], MOST_STEPS_COUNTED) / 3
    return [
        own.stack / usual,
        sqrt(own.squares) / usual,
        own.idle / usual,
        own.largest_idle * float(may_fortify) / usual,
        far / usual,
        own.contact / usual,
        own.stack * own.blocked / (own.stack + own.blocked + 1) / usual,
        own.ease,
    ]


def _knock_outs(hunts: Hunts, own: Forces, usual: float) -> list[float]:
    return [
        hunts.chance,
        hunts.chain_chance,
        hunts.cards * own.set_value / (3 * usual),
        hunts.cost / usual,
        hunts.pressure,
        hunts.early_doom,
        hunts.doom,
        hunts.worst_threat,
        hunts.under_pressure,
    ]


def _ambitions(survey: Survey, reach: Reach, usual: float) -> list[float]:
    sweep, force = sweep_of(survey, reach), reach.forces.striking()
    progress = progress_of(survey, reach, sweep)
    has_objective = progress.done > 0 or progress.cost > 0
    return [
        sweep / usual,
        sweep / len(survey.sides),
        progress.done,
        progress.chance,
        force / (force + progress.cost + 1) if has_objective else 0.0,
        usual / (usual + progress.cost) if has_objective else 0.0,
        progress.safety,
        progress.guards / (progress.guards + usual),
    ]


def _table(survey: Survey, seats: list[Forces], usual: float) -> list[float]:
    scenario, size = survey.scenario, len(survey.sides)
    sides: list[int] = []
    income, bonus, troops, cards = 0, 0, 0.0, 0
    for each in seats:
        income, bonus = income + each.income, bonus + max(0, each.bonus)
        troops, cards = troops + each.troops, cards + each.cards
        if each.side not in sides:
            sides.append(each.side)
    value = scenario.set_value(0)
    return [
        1.0,
        1 / len(sides),
        float(len(sides) == 2),
        value / (value + usual),
        max(0, scenario.set_value(2) - scenario.set_value(1)) / (usual + 5),
        income / len(seats) / usual,
        bonus / (income + bonus + 1),
        cards / len(seats) / 5,
        usual / (usual + 40),
        size / (size + troops),
        size / (size + 45),
        len([each for each in survey.sides if each == NOBODY]) / size,
        scenario.terms.ending,
    ] + scenario.terms.traits
