"""The planner's answers, in plain numbers. Training replaces these with compiled copies."""

from engine.cpu.planner.features import features_of
from engine.cpu.planner.lines import best_line
from engine.cpu.planner.posts import best_fortify, fortified, placements_for
from engine.cpu.planner.scenario import NOWHERE, Scenario


def trade_pays(scenario: Scenario, budget: int) -> bool:
    traded = scenario.copy()
    traded.trade()
    return best_line(traded, budget).worth() > best_line(scenario, budget).worth()


def pool_placements(scenario: Scenario, budget: int) -> list[int]:
    """By territory."""
    return placements_for(scenario, best_line(scenario, budget), 3 + budget // 12)


def next_attack(scenario: Scenario, budget: int) -> tuple[int, int, bool]:
    """Its source or NOWHERE, its target, and whether it is only to wear the target down."""
    line = best_line(scenario, budget)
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
