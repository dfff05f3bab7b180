"""Long runs of one stack in a duel, found by a rough count of what each territory gains.

The search judges too few attacks in a row to see what lies behind a stretch of thin land.
"""

from dataclasses import dataclass
from math import sqrt

from engine.cpu.planner.battles import conquest_cost
from engine.cpu.planner.scenario import NOBODY, Scenario
from engine.cpu.planner.stages import Stage, column_from

SWEEPS_FOLLOWED, SWEEPS_JUDGED = 8, 6
NEUTRAL_LAND_GAIN, BREAK_GAIN = 0.3, 1.2
"""Against 1 for a rival's territory. The second is for each army of a broken region's bonus."""


@dataclass(slots=True)
class Sweep:
    path: list[int]
    """From the stack's own territory."""
    force: float
    cost: float
    gain: float


def sweep_stages(scenario: Scenario, stacks: list[int]) -> list[Stage]:
    """The most gainful that are not much alike."""
    stages: list[Stage] = []
    chosen: list[list[int]] = []
    for sweep in sorted(_sweeps(scenario, stacks), key=lambda it: 0.1 * it.cost - it.gain):
        path = sweep.path
        if len(stages) < SWEEPS_JUDGED and not [it for it in chosen if _are_alike(it, path)]:
            chosen.append(path)
            column = column_from(path[0])
            for step in range(1, len(path)):
                column.extend(path[step - 1], path[step], scenario.armies[path[step]])
            stages.append(Stage([column]))
    return stages


def _sweeps(scenario: Scenario, stacks: list[int]) -> list[Sweep]:
    """A beam search, one territory further at each step."""
    armies, layout, sides = scenario.armies, scenario.terms.layout, scenario.sides()
    own = scenario.terms.side[scenario.terms.me]
    missing, rivals = [0] * len(layout.members), [0] * len(layout.members)
    for each in range(len(sides)):
        if sides[each] != own:
            missing[layout.region[each]] += 1
            rivals[layout.region[each]] += int(sides[each] != NOBODY)
    beam = [Sweep([each], armies[each] + scenario.funds_for(each), 0.0, 0.0) for each in stacks]
    found: list[Sweep] = []
    while beam:
        longer: list[Sweep] = []
        for sweep in beam:
            for each in layout.borders[sweep.path[-1]]:
                cost = sweep.cost + conquest_cost(armies[each])
                is_too_dear = cost + 0.5 * sqrt(cost) + 1 > sweep.force
                if sides[each] == own or each in sweep.path or is_too_dear:
                    continue
                region = layout.region[each]
                taken = len([it for it in sweep.path[1:] if layout.region[it] == region])
                gain = NEUTRAL_LAND_GAIN - armies[each] if sides[each] == NOBODY else 1.0
                if not taken and rivals[region] == len(layout.members[region]):
                    gain += BREAK_GAIN * layout.bonus[region]
                if taken + 1 == missing[region]:
                    gain += layout.bonus[region]
                longer.append(Sweep(sweep.path + [each], sweep.force, cost, sweep.gain + gain))
        # What a stack has left will gain more further on.
        beam = sorted(longer, key=lambda it: 0.5 * (it.cost - it.force) - it.gain)[:SWEEPS_FOLLOWED]
        found += [each for each in beam if len(each.path) > 2]
    return found


def _are_alike(path: list[int], other: list[int]) -> bool:
    return 3 * len([each for each in other if each in path]) > 2 * max(len(path), len(other))
