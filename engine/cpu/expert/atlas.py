"""A board with integer indexes, because the search reads lists faster than dicts."""

from functools import lru_cache

from engine.board import Board
from engine.cpu.aims import gates

LARGE_MAP = 80
"""With more territories a turn can have hundreds of moves, so each gets a narrower search."""
HUNT_WORK = 2000
SHORTEST_HUNT = 18


class Atlas:
    """Territories and regions are numbered in map order."""

    def __init__(self, board: Board) -> None:
        number = board.order
        regions = {region: index for index, region in enumerate(board.regions)}
        self.ids = list(board.territories)
        self.region_ids = list(regions)
        self.borders = [[number[each] for each in board.borders[name]] for name in self.ids]
        self.approaches = [[number[each] for each in board.approaches[name]] for name in self.ids]
        self.region = [regions[each.region] for each in board.territories.values()]
        self.members = [[number[each] for each in board.members[name]] for name in regions]
        self.gates = [[number[each] for each in gates(board)[name]] for name in regions]
        self.bonus = [region.bonus for region in board.regions.values()]
        self.large = len(self.ids) > LARGE_MAP
        self.longest_hunt = max(SHORTEST_HUNT, HUNT_WORK // len(self.ids))
        """The most territories that a seat can have, for a knock-out of it to be considered."""
        self.is_gate = [each in self.gates[region] for each, region in enumerate(self.region)]


@lru_cache(maxsize=16)
def atlas_of(board: Board) -> Atlas:
    return Atlas(board)
