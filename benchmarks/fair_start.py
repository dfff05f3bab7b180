"""Whether a balanced start is fair: how often each side wins among equal CPUs.

python benchmarks/fair_start.py [LEVEL:MAP:SEATS:GAMES ...] [--option NAME=VALUE ...] [--jobs N]

SEATS is a number or teams such as 2v2, and MAP is as in `boards.board_named`, or `all` for every
built-in map. Sides are listed in turn order. `--option start=plain` measures the plain start.
Exits with 1 if a side is more than 5 points off its share.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from multiprocessing import Pool
from random import Random
from statistics import median

from boards import board_named
from training.compiled import use_compiled_planner

from engine.options import Level, Options, Player, Teams
from engine.setup import start
from engine.simulation import cpu_moves
from maps import builtin_ids

MOST_OFF = Fraction(5, 100)
TABLES = (
    "hard:all:2:1000",
    "expert:all:2:400",
    "hard:all:3:500",
    "hard:all:4:500",
    "hard:all:2v2:500",
)


@dataclass(frozen=True)
class Row:
    table: str
    shares: list[Fraction]
    """Of the wins, by side."""
    rounds: float
    """The median."""

    @property
    def is_fair(self) -> bool:
        return all(abs(each - Fraction(1, len(self.shares))) <= MOST_OFF for each in self.shares)

    def __str__(self) -> str:
        shares = " ".join(f"{float(each):5.1%}" for each in self.shares)
        verdict = "" if self.is_fair else "  MISSED"
        return f"{self.table:28} {shares}  median {self.rounds:g} rounds{verdict}"


def play_game(table: str, chosen: Mapping[str, str], seed: str, number: int) -> tuple[int, int]:
    """The side that won, and in which round."""
    level, map_name, seating, _ = table.split(":")
    teams = None if seating.isdigit() else Teams(seating)
    count = teams.seats if teams else int(seating)
    players = [Player(f"CPU {seat + 1}", Level(level)) for seat in range(count)]
    game = f"{seed}/{map_name}/{seating}/{number}"
    board, rules = board_named(map_name, game)
    options = Options.from_json({"rules": rules, "teams": teams, "start": "balanced", **chosen})
    state, _ = start(board, options, players, game)
    for _move in cpu_moves(state, Random(f"cpus/{game}")):
        pass
    return min(state.winners()), state.round


def measure(
    table: str, chosen: Mapping[str, str], seed: str, jobs: int = 1, compiled: bool = False
) -> Row:
    _, _, seating, games = table.split(":")
    sides = int(seating) if seating.isdigit() else Teams(seating).number
    with Pool(jobs, use_compiled_planner if compiled else None) as pool:
        results = pool.map(partial(play_game, table, chosen, seed), range(int(games)), 4)
    wins, rounds = Counter(side for side, _ in results), [each for _, each in results]
    return Row(table, [Fraction(wins[side], len(rounds)) for side in range(sides)], median(rounds))


def for_each_map(table: str) -> list[str]:
    if ":all:" not in table:
        return [table]
    return [table.replace(":all:", f":{each}:") for each in builtin_ids()]


def main() -> int:
    parser = argparse.ArgumentParser(description="Measures how often each side wins.")
    parser.add_argument("tables", nargs="*", metavar="LEVEL:MAP:SEATS:GAMES", default=TABLES)
    parser.add_argument("--option", action="append", default=[], metavar="NAME=VALUE")
    parser.add_argument("--seed", default="published", help="keep it apart from tuning seeds")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--compiled", action="store_true", help="the same games sooner, with g++")
    args = parser.parse_args()
    if args.compiled:
        use_compiled_planner()
    chosen = dict(each.split("=") for each in args.option)
    rows = []
    for table in (each for given in args.tables for each in for_each_map(given)):
        rows.append(measure(table, chosen, args.seed, args.jobs, args.compiled))
        print(rows[-1], flush=True)
    return int(not all(row.is_fair for row in rows))


if __name__ == "__main__":
    sys.exit(main())
