"""The planner's answers, in plain numbers. Training replaces these with compiled copies."""

from engine.cpu.planner.features import features_of
from engine.cpu.planner.lines import best_line, next_line
from engine.cpu.planner.map_features import regions_of
from engine.cpu.planner.network import side_chance
from engine.cpu.planner.posts import best_fortify, fortified, placements_for
from engine.cpu.planner.refinement import rival_rows, whole_inputs
from engine.cpu.planner.scenario import NOWHERE, Scenario


def trade_pays(scenario: Scenario, budget: int) -> bool:
    traded = scenario.copy()
    traded.trade()
    return best_line(traded, budget).worth() > best_line(scenario, budget).worth()


def pool_placements(scenario: Scenario, budget: int) -> list[int]:
    """By territory."""
    return placements_for(scenario, best_line(scenario, budget), 3 + budget // 12)


def move_in_placements(scenario: Scenario, budget: int) -> list[int]:
    return placements_for(scenario, next_line(scenario, budget), 2)


def next_attack(scenario: Scenario, budget: int) -> tuple[int, int, bool]:
    """Its source or NOWHERE, its target, and whether it is only to wear the target down."""
    line = next_line(scenario, budget)
    if not line.attempts:
        return NOWHERE, NOWHERE, False
    first = line.attempts[0]
    source, target = first.stage.columns[first.riskiest].attacks[0]
    return source, target, first.stage.wears_down


def last_move(scenario: Scenario, budget: int) -> tuple[int, int, int]:
    return best_fortify(scenario, 4 + budget // 6)


def network_inputs(
    scenario: Scenario, source: int, target: int, armies: int, may_fortify: bool
) -> tuple[list[int], list[float], list[list[float]]]:
    """After that fortifying move: the seats, the table's inputs, and each seat's."""
    features = features_of(fortified(scenario, source, target, armies), may_fortify)
    return [each.seat for each in features.seats], features.table, features.rows


def refinement_inputs(
    scenario: Scenario, source: int, target: int, armies: int, may_fortify: bool
) -> tuple[list[float], list[list[float]], list[list[float]], list[list[float]]]:
    """The same for the second network: for the whole, and each rival, region and territory.

    A region's row ends with its two shares. A territory's ends with its region, and 1 if ours.
    """
    features = features_of(fortified(scenario, source, target, armies), may_fortify)
    regions: list[list[float]] = []
    land: list[list[float]] = []
    for region in regions_of(features):
        land += [row + [float(len(regions)), 1.0] for row in region.own_land]
        land += [row + [float(len(regions)), 0.0] for row in region.rival_land]
        regions.append(region.row + [region.bonus_share, region.size_share])
    chance = side_chance(features, features.seats[-1].side, 0.0)
    return whole_inputs(features, chance), rival_rows(features), regions, land
