"""How far the rivals could get into our land on their next turns."""

from heapq import heapify, heappop, heappush

from engine.cpu.chains import LOSS_PER_DEFENDER, cost_to_take
from engine.cpu.expert.sketch import Sketch

FADED = -3.0
"""A threat that is this many armies short goes no further."""
SMALLEST_MARCHER = 5
"""A smaller stack cannot cross a territory and still attack."""


class Threats:
    """The forces that rivals can bring to our borders, computed once per decision."""

    def __init__(self, root: Sketch, fresh: list[float], buffer: float) -> None:
        self.buffer = buffer
        self.marcher = [-1] * len(root.owner)
        """For each enemy territory, a stronger stack that could attack through it, or -1."""
        self.arriving = [0.0] * len(root.owner)
        owner, armies = root.owner, root.armies
        force = [armies[each] + fresh[seat] for each, seat in enumerate(owner)]
        queue = [
            (-force[each], each, each)
            for each, seat in enumerate(owner)
            if seat != root.me and force[each] >= SMALLEST_MARCHER
        ]
        heapify(queue)
        while queue:
            lack, territory, stack = heappop(queue)
            seat = owner[stack]
            for each in root.atlas.borders[territory]:
                if owner[each] != seat and owner[each] != root.me:
                    left = -lack - cost_to_take(armies[each]) - buffer
                    if left > force[each]:
                        force[each] = left
                        self.marcher[each], self.arriving[each] = stack, left - fresh[seat]
                        heappush(queue, (-left, each, stack))

    def breaches(self, sketch: Sketch, fresh: list[float]) -> dict[int, float]:
        """For our territories in danger, the armies that the worst attacker would have to spare."""
        owner, armies, me, atlas = sketch.owner, sketch.armies, sketch.me, sketch.atlas
        marcher, arriving, approaches = self.marcher, self.arriving, atlas.approaches
        spare: dict[int, float] = {}
        queue = []
        step = 1 + self.buffer
        for territory in sketch.mine:
            worst = 0.0
            for each in approaches[territory]:
                seat = owner[each]
                if seat != me:
                    force = armies[each] + fresh[seat]
                    if force > worst:
                        worst = force
                    stack = marcher[each]
                    if stack >= 0 and owner[stack] != me:
                        force = arriving[each] + fresh[owner[stack]]
                        if force > worst:
                            worst = force
            if worst:
                left = spare[territory] = worst - 1.5 - LOSS_PER_DEFENDER * armies[territory]
                if left - step > FADED:
                    queue.append((-left, territory))
        heapify(queue)
        while queue:
            lack, territory = heappop(queue)
            for each in atlas.borders[territory]:
                if owner[each] == me:
                    left = -lack - step - LOSS_PER_DEFENDER * armies[each]
                    if left > spare.get(each, FADED):
                        spare[each] = left
                        heappush(queue, (-left, each))
        return spare
