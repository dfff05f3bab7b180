"""The stages that are worth judging."""

from engine.cpu.planner.battles import conquest_cost
from engine.cpu.planner.forces import UNBOUNDED, holder_of
from engine.cpu.planner.routing import router_for, take_all, take_any
from engine.cpu.planner.scenario import NOBODY, NOWHERE, Scenario
from engine.cpu.planner.stages import FULL_DICE, Stage, column_from
from engine.cpu.planner.survey import HOPELESS_SHARE

MOST_STACKS = 14
MOST_TARGETS = 45
"""Routes through more territories take too long to find, and seldom work out as planned."""
DECISIVE_TRIES, REGION_TRIES = 6, 2
LEAST_TO_WEAR_DOWN = 5


def stacks_of(scenario: Scenario) -> list[int]:
    """Our territories that can attack, largest first."""
    armies = scenario.armies
    found = [
        (-armies[each] - scenario.funds_for(each), each)
        for each in scenario.land_of(scenario.terms.me)
        if armies[each] + scenario.funds_for(each) >= 1.5 and scenario.on_front(each)
    ]
    return [each for _, each in sorted(found)]


def _force(scenario: Scenario, stacks: list[int]) -> float:
    """The last armies of a small stack are of no use: they would roll too few dice."""
    force = scenario.pool + 2.0
    for each in stacks:
        force += max(0.0, scenario.armies[each] - 2.2)
    return force


def _price(scenario: Scenario, targets: list[int]) -> float:
    price = 0.0
    for each in targets:
        price += conquest_cost(scenario.armies[each])
    return price


def _useful(scenario: Scenario, stacks: list[int], targets: list[int]) -> list[int]:
    """The largest stacks, and the others that border a target."""
    borders = scenario.terms.layout.borders
    beside = [each for each in stacks[3:] if [it for it in borders[each] if it in targets]]
    return (stacks[:3] + beside)[:MOST_STACKS]


def decisive_stages(scenario: Scenario, stacks: list[int]) -> list[Stage]:
    """Those that win the game or knock a seat out."""
    objective, force = scenario.terms.own_objective, _force(scenario, stacks)
    missing: list[int] = []
    for group in objective.places:
        missing += [each for each in group if not scenario.is_friendly(each)]
    stages: list[Stage] = []
    for targets in [missing] + [scenario.land_of(seat) for seat in scenario.rivals()]:
        if 0 < len(targets) <= MOST_TARGETS and force > HOPELESS_SHARE * _price(scenario, targets):
            useful = _useful(scenario, stacks, targets)
            stage = take_all(scenario, useful, targets, True, DECISIVE_TRIES)
            if stage is not None:
                stages.append(stage)
    if objective.territories and objective.garrison == 1:
        count = objective.territories - scenario.manned()
        if 0 < count < force / 1.4:
            stage = _take_cheapest(scenario, stacks[:MOST_STACKS], count, 0.0)
            if stage is not None:
                stage.is_decisive = True
                stages.append(stage)
    return stages


def region_stages(scenario: Scenario, stacks: list[int], most: int) -> list[Stage]:
    """Up to so many that complete a region, and as many that break one or take a named place."""
    layout, terms, force = scenario.terms.layout, scenario.terms, _force(scenario, stacks[:4])
    named: list[int] = []
    for group in terms.own_objective.places:
        named += [each for each in group if not scenario.is_friendly(each)]
    wishes: list[tuple[float, int]] = []
    breaks: list[tuple[int, int]] = []
    for region in range(len(layout.members)):
        members, bonus = layout.members[region], layout.bonus[region]
        targets = [each for each in members if scenario.owner[each] != terms.me]
        if bonus <= 0 or not targets or [each for each in targets if scenario.is_friendly(each)]:
            continue
        price = _price(scenario, targets)
        if price < force and len(targets) <= MOST_TARGETS:
            wishes.append(((price + 2) / (bonus + (4 if targets[0] in named else 0)), region))
        holder = holder_of(scenario, region)
        if holder != NOBODY and terms.side[holder] != NOBODY:
            breaks.append((-bonus, region))
    found: list[Stage | None] = []
    for _, region in sorted(wishes)[:most]:
        targets = [each for each in layout.members[region] if scenario.owner[each] != terms.me]
        useful = _useful(scenario, stacks, targets)
        found.append(take_all(scenario, useful, targets, False, REGION_TRIES))
    for targets in [layout.members[region] for _, region in sorted(breaks)[:most]] + [named]:
        if targets:
            found.append(take_any(scenario, _useful(scenario, stacks, targets), targets))
    stages: list[Stage] = []
    for stage in found:
        # The single attacks are proposed anyway.
        if stage is not None and (len(stage.columns) > 1 or len(stage.columns[0].attacks) > 1):
            stages.append(stage)
    return stages


def raid_stages(scenario: Scenario, stacks: list[int]) -> list[Stage]:
    """The largest stack runs through thinly held land: a little way, and as far as it can."""
    reach = int((scenario.armies[stacks[0]] + scenario.funds_for(stacks[0])) / 2.2)
    stages: list[Stage] = []
    for count in [min(reach, 12), min(reach // 2, 5)]:
        stage = _take_cheapest(scenario, stacks[:1], count, 1.0) if count > 2 else None
        if stage is not None:
            stages.append(stage)
    return stages


def _take_cheapest(
    scenario: Scenario, stacks: list[int], count: int, neutral_cost: float
) -> Stage | None:
    """So many territories, each time the one that a column can best afford."""
    router = router_for(scenario, stacks, [])
    borders, armies, side = scenario.terms.layout.borders, scenario.armies, scenario.terms.side
    for _ in range(count):
        best, unspent = (UNBOUNDED, 0, NOWHERE), router.unspent()
        for index in range(len(stacks)):
            column = router.columns[index]
            spare = router.spare(column)
            means = spare + router.funds(column, unspent)
            for each in borders[column.tip]:
                cost = conquest_cost(armies[each])
                if router.is_open[each] and cost < means + 1:
                    onward = [it for it in borders[each] if router.is_open[it] and armies[it] < 3]
                    penalty = cost + 0.5 * max(0.0, cost + 1.5 - spare)
                    penalty += 0.1 * len(onward) if onward else min(3.0, 0.5 * (means - cost))
                    penalty += 0.0 if column.attacks else 0.5
                    penalty += neutral_cost * cost if side[scenario.owner[each]] == NOBODY else 0.0
                    best = min(best, (penalty, index, each))
        if best[2] == NOWHERE:
            return None
        router.take(router.columns[best[1]], router.columns[best[1]].tip, best[2])
    return router.stage(False)


def single_stages(scenario: Scenario, stacks: list[int], merits: list[float]) -> list[Stage]:
    """Single attacks, by the merits that their targets have shown, and then the easiest first."""
    armies, borders = scenario.armies, scenario.terms.layout.borders
    attackers = [0] * len(armies)
    ranked: list[tuple[float, float, int, int]] = []
    for source in stacks:
        force = armies[source] + scenario.funds_for(source)
        for target in borders[source]:
            is_hopeless = force < LEAST_TO_WEAR_DOWN and force < armies[target]
            # A second attacker is of interest only if it is a stack in its own right.
            is_spare = attackers[target] > (1 if armies[source] > 2.5 else 0)
            if not (is_hopeless or is_spare or scenario.is_friendly(target)):
                effort = (armies[target] + 0.5) / (force + armies[source]) + 0.2 * attackers[target]
                ranked.append((-merits[target], effort, source, target))
                attackers[target] += 1
    stages: list[Stage] = []
    for _, _effort, source, target in sorted(ranked):
        column = column_from(source)
        column.extend(source, target, armies[target])
        force = armies[source] + scenario.funds_for(source)
        is_outmatched = force >= LEAST_TO_WEAR_DOWN and force - FULL_DICE < 0.7 * armies[target] - 1
        stages.append(Stage([column], False, False, is_outmatched))
    return stages
