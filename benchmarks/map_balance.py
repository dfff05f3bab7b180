"""What each region is worth: how often a CPU wins that is dealt the whole of it.

python benchmarks/map_balance.py [MAP ...] [--games N] [--level L] [--seed S] [--json]

Exits with 1 if a region is worthless or decides the game.
"""

import argparse
import json
import sys
from dataclasses import asdict, dataclass
from math import sqrt
from random import Random

from engine.board import Seat
from engine.options import Level, Options, Player
from engine.setup import start
from engine.simulation import cpu_moves
from engine.state import State
from maps import GameMap, builtin_ids, load_builtin

SEATS = 4
MOST_TERRITORIES_FOR_A_DUEL = 24
LEAST_EDGE = 1.2
"""A region is worthless unless it brings this many times a fair share of the wins."""
MOST_LOSSES_SAVED = 2 / 3
"""A region decides the game if it turns this share of a fair seat's losses into wins."""
Z_95 = 1.96


@dataclass(frozen=True)
class Row:
    map: str
    region: str
    bonus: int
    seats: int
    games: int
    wins: float
    margin: float
    """Half the width of that share's 95% interval, by the normal approximation."""
    rounds: float
    verdict: str


def judge(wins: float, seats: int) -> str:
    fair = 1 / seats
    if wins < LEAST_EDGE * fair:
        return "worthless"
    return "decides" if wins >= fair + MOST_LOSSES_SAVED * (1 - fair) else "sound"


def hand_over(state: State, region: str, seat: Seat, rng: Random) -> None:
    """Swaps territories with their armies, so that each seat keeps as many of both as it had."""
    members = state.board.members[region]
    wanted = [each for each in members if state.owner[each] != seat]
    spare = [each for each in state.territories_of(seat) if each not in members]
    for taken, given in zip(wanted, rng.sample(spare, len(wanted)), strict=True):
        for column in (state.owner, state.armies):
            column[taken], column[given] = column[given], column[taken]
    # The first turn has begun, with the income of the deal as it was.
    state.reserve[state.seat] = state.income(state.seat)


def measure(game_map: GameMap, region: str, games: int, level: Level, seed: str) -> Row:
    board = game_map.board
    seats = 2 if len(board.territories) <= MOST_TERRITORIES_FOR_A_DUEL else SEATS
    players = [Player(f"CPU {seat + 1}", level) for seat in range(seats)]
    won = rounds = 0
    for number in range(games):
        favoured, rng = number % seats, Random(f"cpus/{seed}/{number}")
        state, _ = start(board, Options(game_map.default_rules), players, f"{seed}/{number}")
        hand_over(state, region, favoured, rng)
        for _ in cpu_moves(state, rng):
            pass
        won += state.winner == favoured
        rounds += state.round
    wins, named = won / games, board.regions[region]
    margin = Z_95 * sqrt(wins * (1 - wins) / games)
    verdict = judge(wins, seats)
    return Row(
        board.id, named.name, named.bonus, seats, games, wins, margin, rounds / games, verdict
    )


def main() -> int:
    parser = argparse.ArgumentParser(description="Measures what each region of a map is worth.")
    parser.add_argument("maps", nargs="*", metavar="MAP", help="default: every built-in map")
    parser.add_argument("--games", type=int, default=300, help="for each region")
    parser.add_argument("--level", type=Level, choices=list(Level), default=Level.NORMAL)
    parser.add_argument("--seed", default="benchmark", help="keep it apart from tuning seeds")
    parser.add_argument("--json", action="store_true")
    args = parser.parse_args()
    if args.games < 1:
        parser.error("--games must be 1 or more")
    for unknown in sorted(set(args.maps) - set(builtin_ids())):
        parser.error(f"there is no map {unknown!r}")

    rows = []
    for game_map in map(load_builtin, args.maps or builtin_ids()):
        for region in game_map.board.regions:
            rows.append(row := measure(game_map, region, args.games, args.level, args.seed))
            if not args.json:
                print(
                    f"{row.map:14} {row.region:16} {row.bonus:+3} {row.wins:6.1%}"
                    f" ±{row.margin:5.1%} of {row.games} games with {row.seats} seats,"
                    f" {row.rounds:4.1f} rounds: {row.verdict}",
                    flush=True,
                )
    if args.json:
        print(json.dumps([asdict(row) for row in rows]))
    return int(any(row.verdict != "sound" for row in rows))


if __name__ == "__main__":
    sys.exit(main())
