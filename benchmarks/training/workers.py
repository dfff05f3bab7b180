"""Shares a generation's games among processes."""

import time
from collections.abc import Callable
from concurrent.futures import Executor, ProcessPoolExecutor
from multiprocessing import get_context
from typing import TypeVar

GAMES_IN_TASK = 20
Found = TypeVar("Found")


def workers(jobs: int) -> Executor:
    """A `multiprocessing.Pool` would wait for ever if the compiled planner crashed."""
    return ProcessPoolExecutor(jobs, get_context("spawn"))


def play_generation(
    pool: Executor, play: Callable[[list[str]], Found], generation: int, games: int
) -> list[Found]:
    """`play` is given a few games' seeds at a time."""
    began, seeds = time.monotonic(), [f"{generation}/{each}" for each in range(games)]
    tasks = [seeds[first : first + GAMES_IN_TASK] for first in range(0, games, GAMES_IN_TASK)]
    found = list(pool.map(play, tasks))
    print(f"generation {generation}: {games} games in {time.monotonic() - began:.0f} s", flush=True)
    return found
