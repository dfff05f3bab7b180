"""Breadth-first search over any graph."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import TypeVar

Node = TypeVar("Node", bound=Hashable)


def walk(starts: Iterable[Node], neighbours: Callable[[Node], Iterable[Node]]) -> Iterator[Node]:
    """Yields each reachable node once: first the starts, then the others, nearest first.

    Ties keep the order of `starts` and `neighbours`. The search runs only as far as it is read.
    """
    queue = list(dict.fromkeys(starts))
    seen = set(queue)
    yield from queue
    for node in queue:
        for neighbour in neighbours(node):
            if neighbour not in seen:
                seen.add(neighbour)
                queue.append(neighbour)
                yield neighbour


def distances(
    starts: Iterable[Node], neighbours: Callable[[Node], Iterable[Node]]
) -> dict[Node, int]:
    """The number of steps to each reachable node from its nearest start."""
    steps = dict.fromkeys(starts, 0)
    for node in walk(list(steps), neighbours):
        for neighbour in neighbours(node):
            steps.setdefault(neighbour, steps[node] + 1)
    return steps
