"""Routes that take every territory of a list, shared among our stacks."""

from collections.abc import Iterable
from heapq import heapify, heappop, heappush
from math import fsum, inf, sqrt

from engine.cpu.chains import cost_to_take
from engine.cpu.expert.marches import STRANDED_BY_FORK, March
from engine.cpu.expert.sketch import Sketch

NEW_MARCH_COST = 1.0
"""The penalty for using another stack, which is another chance of bad luck."""
SHORTAGE_COST = 0.7
"""For each army that a stack lacks to be comfortable, against one that a detour uses up."""
MOST_STEPS = 50
"""Limits one search for a detour, which for a huge stack would cover the map."""
CHEAP_ENOUGH = 4.0
"""No detour is looked for when a way without one costs this little."""
LUCK = 1.2
"""No stack is sent further than this times the root of the cost beyond its armies."""

_Way = tuple[float, float, int, int, tuple[int, ...]]
"""Its cost; the armies that it leaves, negated; where it ends; the stack; and its territories."""


class Routes:
    """Assigns targets greedily. The first stacks decide the rest, so callers try several."""

    def __init__(self, sketch: Sketch, stacks: list[int], targets: Iterable[int]) -> None:
        self.sketch, self.stacks = sketch, stacks
        self.wanted = set(targets)
        self.marches: dict[int, March] = {}
        self.taken: set[int] = set()
        self.work = 0

    def help_from(self, origin: int) -> None:
        """The stack takes what it safely can on its own, of the targets next to it."""
        self._extend(self.marches.get(origin) or March(origin, origin), on_its_own=True)

    def send(self, origins: list[int], walk_on: bool = True) -> bool:
        """The best placed of these stacks goes to a target, through other land if need be."""
        # Most targets lie next to a stack, and are found much faster without looking further.
        way = self._cheapest_way(origins, detours=False)
        if way is None or way[0] > CHEAP_ENOUGH:
            way = self._cheapest_way(origins, detours=True)
        if way is None:
            return False
        _, _, _, origin, path = way
        march = self.marches.get(origin) or March(origin, origin)
        for index in range(1, len(path)):
            self._take(march, path[index - 1], path[index])
        if walk_on:
            self._extend(march, on_its_own=False)
        return True

    def finish(self) -> list[March]:
        """Routes to all remaining targets. Returns no marches if one is out of reach."""
        while self.wanted:
            if self._too_costly() or not self.send(self.stacks):
                return []
        return list(self.marches.values())

    def _too_costly(self) -> bool:
        armies = self.sketch.armies
        cost = fsum([cost_to_take(armies[each]) for each in sorted(self.wanted)])
        spent = fsum([march.cost for march in self.marches.values()])
        force = fsum(
            [armies[each] - 1 for each in self.stacks if armies[each] > 2 or each in self.marches]
        )
        return cost + spent > force + self.sketch.pool + 1 + LUCK * sqrt(cost + spent) / 2

    def _take(self, march: March, source: int, target: int) -> None:
        march.extend(source, target, self.sketch.armies[target])
        self.marches[march.origin] = march
        self.taken.add(target)
        self.wanted.discard(target)

    def _unspent(self) -> float:
        sketch = self.sketch
        owed = 0.0
        for origin, march in self.marches.items():
            if origin in sketch.funded_at:
                owed += max(0.0, march.cost + 1 - sketch.armies[origin])
        return max(0.0, sketch.pool - owed)

    def _extend(self, march: March, on_its_own: bool) -> None:
        sketch, wanted = self.sketch, self.wanted
        borders, armies = sketch.atlas.borders, sketch.armies
        means = armies[march.origin] - 1
        if not on_its_own and march.origin in sketch.funded_at:
            means = max(means, march.cost) + self._unspent()
        while True:
            target, best = -1, inf
            for each in borders[march.tip]:
                if each in wanted:
                    # The most cut-off target first leaves fewest to come back for; but a dead end
                    # stops the stack, and a gate is a good place to stop.
                    onward = len(wanted.intersection(borders[each]))
                    rank = (onward or 9 * (not on_its_own)) + sketch.atlas.is_gate[each] / 2
                    cost = march.cost + cost_to_take(armies[each])
                    if rank < best and cost + on_its_own * sqrt(cost) <= means:
                        target, best = each, rank
            self.work += 2
            if target < 0:
                return
            self._take(march, march.tip, target)

    def _starts(self, origins: list[int]) -> list[_Way]:
        starts: list[_Way] = []
        for origin in origins:
            spare = self.sketch.armies[origin] - 1
            march = self.marches.get(origin)
            if march is None:
                starts.append((NEW_MARCH_COST, -spare, origin, origin, (origin,)))
                continue
            spare -= march.cost
            starts.append((0.0, -spare, march.tip, origin, (march.tip,)))
            for post in (origin, *[target for _, target in march.attacks[:-1]]):
                starts.append((STRANDED_BY_FORK, STRANDED_BY_FORK - spare, post, origin, (post,)))
        return starts

    def _cheapest_way(self, origins: list[int], detours: bool) -> _Way | None:
        sketch, wanted, taken = self.sketch, self.wanted, self.taken
        owner, armies, borders = sketch.owner, sketch.armies, sketch.atlas.borders
        unspent, credit = self._unspent(), {}
        for origin in origins:
            spent = self.marches[origin].cost if origin in self.marches else 0.0
            funds = unspent + max(0.0, spent + 1 - armies[origin])
            credit[origin] = spent, min(funds, sketch.pool) if origin in sketch.funded_at else 0.0
        queue = self._starts(origins)
        heapify(queue)
        most_left: dict[int, float] = {}
        limit = self.work + len(queue) + MOST_STEPS
        while queue and self.work < limit:
            cost, lack, territory, origin, path = heappop(queue)
            if territory in wanted:
                return cost, lack, territory, origin, path
            self.work += 1
            spent, funds = credit[origin]
            for each in borders[territory]:
                if not (
                    each in wanted or (detours and owner[each] != sketch.me and each not in taken)
                ):
                    continue
                step_cost = cost_to_take(armies[each])
                left = -lack - step_cost
                if left + funds <= most_left.get(each, -LUCK * sqrt(spent + cost + step_cost)):
                    continue
                if each in wanted:
                    short = max(0.0, sqrt(spent + cost + step_cost) + 1 - left)
                    step_cost = SHORTAGE_COST * (short + 2 * max(0.0, short - funds))
                else:
                    most_left[each] = left + funds + 3
                heappush(queue, (cost + step_cost, -left, each, origin, (*path, each)))
        return None
