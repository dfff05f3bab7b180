"""Plays the levels against each other, the earlier expert and the sparring styles.

python benchmarks/arena.py [TABLE ...] [--games N] [--maps M,M] [--jobs N] [--compiled] [--json]

A table is its seats and then any options, such as expert,hard,hard,fog=true,goal=capitals.
"""

import argparse
import json
from dataclasses import asdict, dataclass
from functools import partial
from math import sqrt
from multiprocessing import Pool

from boards import board_named
from match import NAMES, Result, mover_named, play_match
from pydantic import TypeAdapter, ValidationError
from training.compiled import use_compiled_planner

from engine.options import MAX_SEATS, MIN_SEATS, Fortifying, Options, Setup

HARD_TABLE = "expert,hard,hard,hard"
OPTIONS = ("fog=true", "goal=capitals", "goal=share", "goal=missions", "sets=none")
TABLES = (
    "normal,easy,easy,easy",
    "hard,normal,normal,normal",
    "expert,earlier,earlier,earlier",
    "expert,earlier,start=balanced",
    HARD_TABLE,
    *(f"{HARD_TABLE},{each}" for each in OPTIONS),
    "expert,hunter,hunter,hunter",
    "expert,turtle,turtle,turtle",
    "expert,builder,builder,builder",
    "expert,hard",
)
Z_95 = 1.96


@dataclass(frozen=True)
class Row:
    seats: str
    games: int
    wins: float
    """The first entry's share."""
    low: float
    high: float
    conquests: float
    turns_per_game: float
    seconds_per_turn: float
    """The first entry's, in processor time."""
    longest_turn: float


def wilson_interval(wins: int, games: int) -> tuple[float, float]:
    centre = wins + Z_95**2 / 2
    reach = Z_95 * sqrt(wins * (games - wins) / games + Z_95**2 / 4)
    return (centre - reach) / (games + Z_95**2), (centre + reach) / (games + Z_95**2)


def seats_of(table: str) -> list[str]:
    return [each for each in table.split(",") if "=" not in each]


def options_of(table: str, **usual: str) -> Options:
    given = dict(each.split("=", 1) for each in table.split(",") if "=" in each)
    return TypeAdapter(Options).validate_python(usual | given, extra="forbid")


def play_game(table: str, args: argparse.Namespace, number: int) -> Result:
    movers, maps = list(map(mover_named, seats_of(table))), args.maps.split(",")
    seed = f"arena/{args.seed}/{number}"
    # Each map sees a whole rotation of the seats before the next one's turn.
    board, rules = board_named(maps[number // len(movers) % len(maps)], seed)
    options = options_of(table, rules=rules, setup=args.setup, fortify=args.fortify)
    return play_match(board, options, movers, seed, number, last_round=args.rounds)


def measure(table: str, args: argparse.Namespace) -> Row:
    with Pool(args.jobs, use_compiled_planner if args.compiled else None) as pool:
        results = pool.map(partial(play_game, table, args), range(args.games), 1)
    wins = sum(result.winner == 0 for result in results)
    seconds = [each for result in results for each in result.seconds] or [0.0]
    return Row(
        table,
        args.games,
        wins / args.games,
        *wilson_interval(wins, args.games),
        sum(result.conquest for result in results) / args.games,
        sum(result.turns for result in results) / args.games,
        sum(seconds) / len(seconds),
        max(seconds),
    )


def table(text: str) -> str:
    names = seats_of(text)
    if not (set(names) <= set(NAMES) and MIN_SEATS <= len(names) <= MAX_SEATS):
        raise argparse.ArgumentTypeError(f"name {MIN_SEATS} to {MAX_SEATS} of {', '.join(NAMES)}")
    try:
        options_of(text)
    except ValidationError as error:
        [first, *_] = error.errors()
        raise argparse.ArgumentTypeError(f"{text}: {first['msg']}") from error
    return text


def main() -> None:
    parser = argparse.ArgumentParser(description="Counts the wins of each table's first entry.")
    parser.add_argument("tables", nargs="*", type=table, default=TABLES, metavar="TABLE")
    parser.add_argument("--games", type=int, default=400, help="for each table")
    parser.add_argument("--rounds", type=int, default=60, help="a longer game counts as lost")
    parser.add_argument(
        "--maps", default="usa,world,europe,africa", help="also made, or made-N of size N"
    )
    parser.add_argument("--setup", type=Setup, choices=list(Setup), default=Setup.QUICK)
    parser.add_argument("--fortify", type=Fortifying, choices=list(Fortifying), default="chain")
    parser.add_argument("--seed", default="0", help="no value gives the seeds of the training")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument(
        "--compiled", action="store_true", help="the same games, sooner: the times do not count"
    )
    parser.add_argument("--json", action="store_true")
    args = parser.parse_args()
    if args.games < 1:
        parser.error("--games must be 1 or more")
    if args.compiled:
        use_compiled_planner()

    rows = (measure(each, args) for each in args.tables)
    if args.json:
        print(json.dumps([asdict(row) for row in rows]))
        return
    print(f"{'seats':36}   wins    95% interval  conquest  turns  s/turn  longest")
    for row in rows:
        print(
            f"{row.seats:36} {row.wins:6.1%} {row.low:6.1%} to {row.high:5.1%} {row.conquests:9.1%}"
            f" {row.turns_per_game:6.0f} {row.seconds_per_turn:7.3f} {row.longest_turn:8.3f}",
            flush=True,
        )


if __name__ == "__main__":
    main()
