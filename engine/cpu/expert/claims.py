"""Which empty territory to claim."""

from collections import Counter
from math import exp

from engine.board import NEUTRAL
from engine.cpu.aims import gates
from engine.view import View

RIVAL_COST = 3.5
"""What a rival's territory in a region will cost to take, once it has been reinforced."""
EMPTY_SHARE = 0.6
"""An empty one costs this share of that, times the rivals' share of the claims."""
GATE_COST = 0.3
"""The bonus deducted for each entrance to a region."""
USUAL_COST = 6.0
"""A region's promise falls by a factor of e with this many armies of cost, plus its worth."""
WHOLE_REGION = 1.6
"""The factor on a region claimed whole, which pays from the first turn."""
BLOCKING = 0.8
"""The share of a rival's loss that is our gain, before it is split among the rivals."""
NEIGHBOUR_WORTH = 0.02
"""For each border with land of our own: armies can gather along it."""


def best_claim(view: View) -> str:
    board = view.board
    gains = {region: _gain(view, region) for region in board.regions}

    def worth(territory: str) -> float:
        own = sum(view.owner[each] == view.seat for each in board.borders[territory])
        return gains[board.territories[territory].region] + NEIGHBOUR_WORTH * own

    return max(view.territories_of(None), key=worth)


def _gain(view: View, region: str) -> float:
    """The gain from claiming a territory in the region before a rival does."""
    members, bonus = view.board.members[region], view.board.regions[region].bonus
    counts = Counter(view.owner[each] for each in members)
    empty = counts.pop(None, 0) - 1
    if bonus <= 0 or empty < 0:
        return 0.0
    worth = bonus * bonus / (bonus + GATE_COST * len(gates(view.board)[region]))
    empty_cost = EMPTY_SHARE * RIVAL_COST * (1 - 1 / len(view.seats))

    def swing(own: int) -> float:
        cost = RIVAL_COST * (counts.total() - own) + empty_cost * empty
        with_it, without = (exp(-each / (USUAL_COST + worth)) for each in (cost, cost + RIVAL_COST))
        return worth * ((with_it if cost else WHOLE_REGION) - without)

    ours = counts[view.seat]
    leader = max(
        (count for seat, count in counts.items() if seat not in (view.seat, NEUTRAL)), default=0
    )
    blocked = swing(leader) if leader else 0.0
    return swing(ours) + BLOCKING * blocked / (len(view.seats) - 1)
