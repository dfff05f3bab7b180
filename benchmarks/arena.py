"""Plays the levels against each other and against the sparring styles, on one core.

python benchmarks/arena.py [SEATS ...] [--games N] [--maps M,M] [--setup S] [--fortify F] [--json]
"""

import argparse
import json
from dataclasses import asdict, dataclass
from math import sqrt

from boards import board_named
from match import NAMES, mover_named, play_match

from engine.options import MAX_SEATS, MIN_SEATS, Fortifying, Options, Setup

TABLES = (
    "normal,easy,easy,easy",
    "hard,normal,normal,normal",
    "expert,hard,hard,hard",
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


def measure(seats: str, args: argparse.Namespace) -> Row:
    movers, maps, results = list(map(mover_named, seats.split(","))), args.maps.split(","), []
    for number in range(args.games):
        seed = f"arena/{args.seed}/{number}"
        # Each map sees a whole rotation of the seats before the next one's turn.
        board, rules = board_named(maps[number // len(movers) % len(maps)], seed)
        options = Options(rules, args.setup, args.fortify)
        results.append(play_match(board, options, movers, seed, number, last_round=args.rounds))
    wins = sum(result.winner == 0 for result in results)
    seconds = [each for result in results for each in result.seconds] or [0.0]
    return Row(
        seats,
        args.games,
        wins / args.games,
        *wilson_interval(wins, args.games),
        sum(result.conquest for result in results) / args.games,
        sum(result.turns for result in results) / args.games,
        sum(seconds) / len(seconds),
        max(seconds),
    )


def table(text: str) -> str:
    names = text.split(",")
    if not (set(names) <= set(NAMES) and MIN_SEATS <= len(names) <= MAX_SEATS):
        raise argparse.ArgumentTypeError(f"name {MIN_SEATS} to {MAX_SEATS} of {', '.join(NAMES)}")
    return text


def main() -> None:
    parser = argparse.ArgumentParser(description="Counts the wins of each table's first entry.")
    parser.add_argument("tables", nargs="*", type=table, default=TABLES, metavar="SEATS")
    parser.add_argument("--games", type=int, default=400, help="for each table")
    parser.add_argument("--rounds", type=int, default=60, help="a longer game counts as lost")
    parser.add_argument("--maps", default="usa,world", help="also made, or made-N of size N")
    parser.add_argument("--setup", type=Setup, choices=list(Setup), default=Setup.QUICK)
    parser.add_argument("--fortify", type=Fortifying, choices=list(Fortifying), default="chain")
    parser.add_argument("--seed", default="0", help="no value gives the seeds of the tuning")
    parser.add_argument("--json", action="store_true")
    args = parser.parse_args()
    if args.games < 1:
        parser.error("--games must be 1 or more")

    rows = (measure(seats, args) for seats in args.tables)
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
