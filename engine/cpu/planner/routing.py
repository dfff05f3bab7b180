"""Shares a list of targets among our stacks."""

from dataclasses import dataclass
from heapq import heapify, heappop, heappush
from math import sqrt

from engine.cpu.planner.battles import conquest_cost
from engine.cpu.planner.forces import UNBOUNDED
from engine.cpu.planner.scenario import NOWHERE, Scenario
from engine.cpu.planner.stages import FORK_COST, Column, Stage, attempt_of, column_from

NEW_COLUMN_COST = 1.0
"""Another stack is another chance of bad luck."""
SHORTAGE_COST = 0.7
"""For each army that a stack lacks to be comfortable, against one that a detour uses up."""
LEAST_CHANCE = 0.15
"""No stage with a worse chance is judged."""
GOOD_ENOUGH = 0.97
UNVISITED = -2


@dataclass(slots=True)
class Router:
    """Assigns the targets greedily. The first choices decide the rest, so callers try several."""

    scenario: Scenario
    columns: list[Column]
    wanted: list[bool]
    is_open: list[bool]
    """Enemy land that no column has taken."""
    remaining: int

    def take(self, column: Column, source: int, target: int) -> None:
        column.extend(source, target, self.scenario.armies[target])
        self.remaining -= int(self.wanted[target])
        self.wanted[target], self.is_open[target] = False, False

    def spare(self, column: Column) -> float:
        return self.scenario.armies[column.origin] - 1 - column.cost

    def unspent(self) -> float:
        pool = float(self.scenario.pool)
        for column in self.columns:
            if column.attacks:
                pool -= max(0.0, -self.spare(column))
        return max(0.0, pool)

    def funds(self, column: Column, unspent: float) -> float:
        if not self.scenario.funds_for(column.origin):
            return 0.0
        return unspent + max(0.0, -self.spare(column))

    def walk_on(self, column: Column, on_its_own: bool) -> None:
        """Takes targets next to the tip. On its own, a stack risks little and gets no armies."""
        borders, armies = self.scenario.terms.layout.borders, self.scenario.armies
        funds = 0.0 if on_its_own else self.funds(column, self.unspent())
        means = armies[column.origin] - 1 + funds
        while True:
            target, best = NOWHERE, UNBOUNDED
            for each in borders[column.tip]:
                if self.wanted[each]:
                    # The most cut-off target first leaves fewest to come back for, but a dead end
                    # stops the stack.
                    onward = len([far for far in borders[each] if self.wanted[far]])
                    rank = onward if onward or on_its_own else 9
                    cost = column.cost + conquest_cost(armies[each])
                    if rank < best and cost + (sqrt(cost) if on_its_own else 0.0) <= means:
                        target, best = each, rank
            if target == NOWHERE:
                return
            self.take(column, column.tip, target)

    def send(self, columns: list[Column]) -> Column | None:
        """The best placed of these goes to a target, through other land if need be."""
        best, unspent = UNBOUNDED, self.unspent()
        chosen: Column | None = None
        way: list[int] = []
        for column in columns:
            penalty, path = self.nearest(column, self.funds(column, unspent), best)
            if penalty < best:
                best, chosen, way = penalty, column, path
        if chosen is not None:
            for step in range(len(way) - 1):
                self.take(chosen, way[-1 - step], way[-2 - step])
        return chosen

    def nearest(self, column: Column, funds: float, to_beat: float) -> tuple[float, list[int]]:
        """The penalty of the column's best way to a target, and that way from its end."""
        borders, armies = self.scenario.terms.layout.borders, self.scenario.armies
        spare, start = self.spare(column), 0.0 if column.attacks else NEW_COLUMN_COST
        queue = [(FORK_COST, source, NOWHERE) for source, _ in column.attacks]
        queue.append((0.0, column.tip, NOWHERE))
        heapify(queue)
        came_from, end = [UNVISITED] * len(armies), NOWHERE
        last = NOWHERE
        while queue:
            waste, at, before = heappop(queue)
            if start + waste >= to_beat or waste > spare + funds + 1:
                break
            if came_from[at] != UNVISITED:
                continue
            came_from[at] = before
            for each in borders[at]:
                if self.wanted[each]:
                    cost = waste + conquest_cost(armies[each])
                    luck = sqrt(column.cost + cost)
                    short = max(0.0, luck + 1 + cost - spare)
                    penalty = start + waste + SHORTAGE_COST * (short + 2 * max(0.0, short - funds))
                    if penalty < to_beat and cost < spare + funds + 1.3 * luck:
                        to_beat, end, last = penalty, each, at
                elif self.is_open[each] and came_from[each] == UNVISITED:
                    heappush(queue, (waste + conquest_cost(armies[each]), each, at))
        path = [end]
        while last != NOWHERE:
            path.append(last)
            last = came_from[last]
        return (UNBOUNDED if end == NOWHERE else to_beat), path

    def stage(self, is_decisive: bool) -> Stage:
        return Stage([column for column in self.columns if column.attacks], is_decisive)


def router_for(scenario: Scenario, stacks: list[int], targets: list[int]) -> Router:
    wanted, own = [False] * len(scenario.owner), scenario.terms.side[scenario.terms.me]
    for each in targets:
        wanted[each] = True
    is_open = [side != own for side in scenario.sides()]
    return Router(scenario, [column_from(each) for each in stacks], wanted, is_open, len(targets))


def take_any(scenario: Scenario, stacks: list[int], targets: list[int]) -> Stage | None:
    router = router_for(scenario, stacks, targets)
    return None if router.send(router.columns) is None else router.stage(False)


def take_all(
    scenario: Scenario, stacks: list[int], targets: list[int], is_decisive: bool, tries: int
) -> Stage | None:
    """The likeliest of a few ways. The stacks come largest first."""
    borders, count = scenario.terms.layout.borders, len(stacks)
    near = [at for at in range(count) if [it for it in borders[stacks[at]] if it in targets]]
    helpers = [near[-1 - at] for at in range(len(near))]
    helpers = [at for at in helpers if scenario.armies[stacks[at]] > 3.5]
    leads = near[:1] + ([] if 0 in near[:1] else [0]) + (near[1:3] if scenario.pool else near[1:2])
    openings: list[tuple[int, bool]] = []
    for lead in leads:
        openings.append((lead, False))
        if len(targets) > 1 and [at for at in helpers if at != lead]:
            openings.append((lead, True))

    best: Stage | None = None
    best_merit, failures = 0.0, 0
    for lead, is_helped in openings[:tries]:
        router = router_for(scenario, stacks, targets)
        for at in helpers:
            if is_helped and at != lead:
                router.walk_on(router.columns[at], True)
        _finish(router, lead)
        stage = router.stage(is_decisive)
        chance = 0.0 if router.remaining else attempt_of(scenario, stage).chance
        cost = 10.0
        for column in stage.columns:
            cost += column.cost
        if chance >= LEAST_CHANCE and chance / sqrt(cost) > best_merit:
            best, best_merit = stage, chance / sqrt(cost)
        failures += int(chance < LEAST_CHANCE / 3)
        if chance > GOOD_ENOUGH or (failures == 3 and best is None):
            break
    return best


def _finish(router: Router, lead: int) -> None:
    columns = [router.columns[lead]]
    while router.remaining:
        column = router.send(columns)
        if column is not None:
            router.walk_on(column, False)
        elif len(columns) == len(router.columns):
            return
        columns = router.columns
