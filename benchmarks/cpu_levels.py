"""How the three lower levels do against each other, and how fast they play, map by map.

python benchmarks/cpu_levels.py [--games N] [--seed S] [--json]
"""

import argparse
import json
import time
from dataclasses import asdict, dataclass
from math import sqrt

from engine.events import Victory
from engine.options import Level, Options
from engine.simulation import Series
from maps import load_builtin

EASY, NORMAL, HARD = Level.EASY, Level.NORMAL, Level.HARD
TABLES = (
    (NORMAL, EASY, EASY, EASY),
    (HARD, NORMAL, NORMAL, NORMAL),
    (HARD, EASY, EASY, EASY),
    (HARD, NORMAL),
    (EASY,) * 4,
    (NORMAL,) * 4,
    (HARD,) * 4,
)
MAPS = ("world", "usa")
Z_95 = 1.96


@dataclass(frozen=True)
class Row:
    seats: str
    map: str
    games: int
    wins: float
    """The first entry's share."""
    margin: float
    """Half the width of that share's 95% interval, by the normal approximation."""
    conquests: float
    turns_per_game: float
    turns_per_second: float


def measure(levels: tuple[Level, ...], map_id: str, games: int, seed: str) -> Row:
    game_map = load_builtin(map_id)
    series = Series(game_map.board, Options(game_map.default_rules), levels, seed)
    began = time.process_time()
    outcomes = [series.play_game(number) for number in range(games)]
    seconds = time.process_time() - began
    wins = sum(outcome.winner == 0 for outcome in outcomes) / games
    turns = sum(outcome.turns for outcome in outcomes)
    return Row(
        ",".join(levels),
        map_id,
        games,
        wins,
        Z_95 * sqrt(wins * (1 - wins) / games),
        sum(outcome.reason is Victory.WORLD for outcome in outcomes) / games,
        turns / games,
        turns / seconds,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description="Plays the CPU levels against each other.")
    parser.add_argument("--games", type=int, default=400, help="for each table and map")
    parser.add_argument("--seed", default="benchmark", help="keep it apart from tuning seeds")
    parser.add_argument("--json", action="store_true")
    args = parser.parse_args()
    if args.games < 1:
        parser.error("--games must be 1 or more")

    rows = (measure(levels, map_id, args.games, args.seed) for levels in TABLES for map_id in MAPS)
    if args.json:
        print(json.dumps([asdict(row) for row in rows]))
        return
    print(f"{'seats':28} {'map':6} {'first wins':>13} {'conquest':>9} {'turns':>6} {'turns/s':>8}")
    for row in rows:
        print(
            f"{row.seats:28} {row.map:6} {row.wins:6.1%} ±{row.margin:5.1%} {row.conquests:9.1%}"
            f" {row.turns_per_game:6.0f} {row.turns_per_second:8,.0f}",
            flush=True,
        )


if __name__ == "__main__":
    main()
