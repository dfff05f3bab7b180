"""Whether armies can get from every territory to every other."""

from engine.board import Board
from engine.walk import walk


def cut_off(board: Board) -> tuple[str, ...]:
    """The territories outside the largest strongly connected component, in map order."""
    unsorted = set(board.territories)
    mainland: set[str] = set()
    for territory in board.territories:
        if territory in unsorted and len(unsorted) > len(mainland):
            reachable = set(walk([territory], board.borders.__getitem__))
            part = reachable.intersection(walk([territory], board.approaches.__getitem__))
            unsorted -= part
            mainland = max(mainland, part, key=len)
    return tuple(each for each in board.territories if each not in mainland)
