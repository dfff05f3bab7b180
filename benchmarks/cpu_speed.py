"""How fast the engine and the expert are, in processor time on one core.

python benchmarks/cpu_speed.py [--games N]
"""

import argparse
import time
from timeit import timeit

from boards import board_named
from match import mover_named, play_match

from engine import odds
from engine.options import Level, Options
from engine.simulation import Series

EASY_GAMES = 100
EXPERT_MAPS = ("usa", "world", "grand-world", "made-255")


def easy_turns_per_second(map_id: str) -> float:
    board, rules = board_named(map_id, "speed")
    series = Series(board, Options(rules), [Level.EASY] * 4, "speed")
    began = time.process_time()
    turns = sum(series.play_game(number).turns for number in range(EASY_GAMES))
    return turns / (time.process_time() - began)


def expert_turn_seconds(map_id: str, games: int) -> list[float]:
    """Against one and against three `normal` seats in turn. It wins, and so has long last turns."""
    seconds = []
    for number in range(games):
        seed = f"speed/{number}"
        board, rules = board_named(map_id, seed)
        movers = [mover_named("expert"), *[mover_named("normal")] * (1 if number % 2 else 3)]
        seconds += play_match(board, Options(rules), movers, seed, number // 2).seconds
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description="Times the engine, the expert and the odds.")
    parser.add_argument("--games", type=int, default=8, help="of the expert's, for each map")
    games = parser.parse_args().games
    if games < 1:
        parser.error("--games must be 1 or more")

    for size in (1_000, 900_000):
        took = timeit(
            lambda size=size: odds.win_chance(size, size), timer=time.process_time, number=1
        )
        print(f"odds of {size:,} against {size:,}, asked once: {took * 1000:.1f} ms")
    for map_id in ("usa", "world"):
        print(f"four easy seats on {map_id}: {easy_turns_per_second(map_id):,.0f} turns a second")
    for map_id in EXPERT_MAPS:
        seconds = expert_turn_seconds(map_id, games)
        print(
            f"expert on {map_id}: {sum(seconds) / len(seconds):.3f} s a turn on average,"
            f" {max(seconds):.2f} s at most, over {len(seconds)} turns",
            flush=True,
        )


if __name__ == "__main__":
    main()
