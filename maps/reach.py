"""Whether armies can get from every territory to every other."""

from collections.abc import Collection, Mapping

from engine.board import Board


def cut_off(board: Board) -> tuple[str, ...]:
    """The territories outside the largest strongly connected component, in map order."""
    unsorted = set(board.territories)
    mainland: set[str] = set()
    for territory in board.territories:
        if territory in unsorted and len(unsorted) > len(mainland):
            part = _reached(territory, board.borders) & _reached(territory, board.approaches)
            unsorted -= part
            mainland = max(mainland, part, key=len)
    return tuple(each for each in board.territories if each not in mainland)


def _reached(start: str, ways: Mapping[str, Collection[str]]) -> set[str]:
    reached, frontier = {start}, [start]
    while frontier:
        new = set(ways[frontier.pop()]) - reached
        reached |= new
        frontier += new
    return reached
