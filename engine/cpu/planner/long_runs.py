"""Long runs of one stack in a duel, found by a rough count of what each territory gains.

The search judges too few attacks in a row to see what lies behind a stretch of thin land.
"""

from dataclasses import dataclass
from math import sqrt

from engine.cpu.planner.battles import conquest_cost
from engine.cpu.planner.scenario import NOBODY, Scenario
from engine.cpu.planner.stages import Stage, column_from

RUNS_FOLLOWED, RUNS_JUDGED = 8, 6
NEUTRAL_LAND_GAIN, BREAK_GAIN = 0.3, 1.2
"""Against 1 for a rival's territory. The second is for each army of a broken region's bonus."""


@dataclass(slots=True)
class Run:
    path: list[int]
    """From the stack's own territory."""
    force: float
    cost: float
    gain: float


def long_run_stages(scenario: Scenario, stacks: list[int]) -> list[Stage]:
    """The most gainful that are not much alike."""
    stages: list[Stage] = []
    chosen: list[list[int]] = []
    for run in sorted(_runs(scenario, stacks), key=lambda it: 0.1 * it.cost - it.gain):
        path = run.path
        if len(stages) < RUNS_JUDGED and not [it for it in chosen if _are_alike(it, path)]:
            chosen.append(path)
            column = column_from(path[0])
            for step in range(1, len(path)):
                column.extend(path[step - 1], path[step], scenario.armies[path[step]])
            stages.append(Stage([column]))
    return stages


def _runs(scenario: Scenario, stacks: list[int]) -> list[Run]:
    """A beam search, one territory further at each step."""
    armies, layout, sides = scenario.armies, scenario.terms.layout, scenario.sides()
    own = scenario.terms.side[scenario.terms.me]
    missing, rivals = [0] * len(layout.members), [0] * len(layout.members)
    for each in range(len(sides)):
        if sides[each] != own:
            missing[layout.region[each]] += 1
            rivals[layout.region[each]] += int(sides[each] != NOBODY)
    beam = [Run([each], armies[each] + scenario.funds_for(each), 0.0, 0.0) for each in stacks]
    found: list[Run] = []
    while beam:
        longer: list[Run] = []
        for run in beam:
            for each in layout.borders[run.path[-1]]:
                cost = run.cost + conquest_cost(armies[each])
                is_too_dear = cost + 0.5 * sqrt(cost) + 1 > run.force
                if sides[each] == own or each in run.path or is_too_dear:
                    continue
                region = layout.region[each]
                taken = len([it for it in run.path[1:] if layout.region[it] == region])
                gain = NEUTRAL_LAND_GAIN - armies[each] if sides[each] == NOBODY else 1.0
                if not taken and rivals[region] == len(layout.members[region]):
                    gain += BREAK_GAIN * layout.bonus[region]
                if taken + 1 == missing[region]:
                    gain += layout.bonus[region]
                longer.append(Run(run.path + [each], run.force, cost, run.gain + gain))
        # What a stack has left will gain more further on.
        beam = sorted(longer, key=lambda it: 0.5 * (it.cost - it.force) - it.gain)[:RUNS_FOLLOWED]
        found += [each for each in beam if len(each.path) > 2]
    return found


def _are_alike(path: list[int], other: list[int]) -> bool:
    return 3 * len([each for each in other if each in path]) > 2 * max(len(path), len(other))
