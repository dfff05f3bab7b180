"""Estimates who could knock out whom before our next turn is over."""

from heapq import heappop, heappush
from math import fsum, inf, sqrt

from engine.board import Seat
from engine.cpu.chains import LOSS_PER_DEFENDER, cost_to_take
from engine.cpu.expert.forecast import logistic
from engine.cpu.expert.sketch import Sketch
from engine.cpu.expert.weights import Weights
from engine.walk import walk

SET_CHANCES = (0.0, 0.0, 0.0, 0.42, 0.81, 1.0)
"""The chance that a hand of each size holds a set, with two wilds in about 50 cards."""
COST_PER_TERRITORY = 0.7
"""One army stays in each territory taken, minus a discount for small garrisons."""
OUT_OF_THE_QUESTION = 0.75
"""An attacker with less than this share of the cost is ignored."""


def set_chance(cards: int) -> float:
    return SET_CHANCES[cards] if cards < len(SET_CHANCES) else 1.0


def cost_to_knock_out(sketch: Sketch, prey: Seat) -> float:
    return LOSS_PER_DEFENDER * sketch.troops[prey] + COST_PER_TERRITORY * sketch.lands[prey]


class Hunts:
    """Knock-out chances. Distances are measured once, and only for seats in danger."""

    def __init__(self, root: Sketch, weights: Weights) -> None:
        self.root = root
        self.weights = weights
        self.work = 0
        self._gaps: dict[Seat, list[float]] = {}
        self._detours: dict[Seat, list[float]] = {}
        self._stacks: dict[Seat, list[int]] = {}

    def chance(
        self, sketch: Sketch, hunter: Seat, prey: Seat, cost: float, fresh: float, trade: int
    ) -> float:
        """The chance of a knock-out with `fresh` new armies, and `trade` more if it holds a set."""
        if prey not in self._gaps:
            self._gaps[prey], self._detours[prey] = (
                self._measure_gaps(prey),
                self._detour_costs(prey),
            )
            self.work += len(sketch.owner)
        gaps, armies, owner = self._gaps[prey], sketch.armies, sketch.owner
        best = total = 0.0
        for post in sketch.mine if hunter == sketch.me else self._stacks_of(hunter):
            force = armies[post] - 1 - gaps[post]
            if force > 0 and owner[post] == hunter and sketch.on_front(post):
                total += force
                if force > best:
                    best = force
        cost += self._detours[prey][hunter] * min(1, sketch.lands[prey] / self.root.lands[prey])
        margin = best + self.weights.side_stacks * (total - best) + fresh - cost
        spread = 1 + sqrt(cost)
        with_set = set_chance(sketch.cards[hunter] + (hunter == sketch.me and sketch.conquered))
        chance = logistic(margin / spread)
        if with_set:
            chance += with_set * (logistic((margin + trade) / spread) - chance)
        return chance

    def _stacks_of(self, seat: Seat) -> list[int]:
        if seat not in self._stacks:
            armies = self.root.armies
            self._stacks[seat] = [
                each
                for each, owner in enumerate(self.root.owner)
                if owner == seat and armies[each] > 1
            ]
        return self._stacks[seat]

    def _measure_gaps(self, prey: Seat) -> list[float]:
        """For each territory, the cost of fighting from there to the seat's land."""
        root = self.root
        gaps = [0.0 if owner == prey else inf for owner in root.owner]
        queue = [(0.0, each) for each, gap in enumerate(gaps) if not gap]
        while queue:
            gap, territory = heappop(queue)
            for each in root.atlas.approaches[territory]:
                if gaps[each] == inf:
                    gaps[each] = gap
                    heappush(queue, (gap + cost_to_take(root.armies[each]), each))
        return gaps

    def _detour_costs(self, prey: Seat) -> list[float]:
        """For each attacker, the extra cost of the seat's land being split or out of reach."""
        root, scatter = self.root, self.weights.scatter
        owner, approaches = root.owner, root.atlas.approaches
        detours = [-scatter] * root.seats
        seen: set[int] = set()
        for first, seat in enumerate(owner):
            if seat != prey or first in seen:
                continue
            piece = list(walk([first], lambda at: [e for e in approaches[at] if owner[e] == prey]))
            seen.update(piece)
            around = [each for at in piece for each in approaches[at] if owner[each] != prey]
            neighbours = {owner[each] for each in around}
            weakest = min([fsum(root.troops), *[root.armies[each] for each in around]])
            for hunter in range(root.seats):
                detours[hunter] += scatter + (0 if hunter in neighbours else cost_to_take(weakest))
        return detours
