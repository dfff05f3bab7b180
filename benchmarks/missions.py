"""Whether missions are equally hard: each kind's wins among equal CPUs, against its share.

python benchmarks/missions.py [LEVEL:MAP:SEATS:GAMES ...] [--start S] [--alone] [--seed S]

SEATS is a number or teams such as 2v2, and MAP is as in `boards.board_named`. A side's share is
one win in as many games as there are sides. A mission counts under the kind that was dealt.
Exits with 1 if a kind wins less than half or more than twice its share.

With --alone, only one side knows its mission, and only that side is counted. That shows what a
level gains by playing for it.
"""

import argparse
import sys
from collections import Counter
from dataclasses import dataclass
from random import Random
from statistics import median

from boards import board_named

from engine.board import Seat
from engine.cpu import choose
from engine.events import MissionDealt, Victory
from engine.mission import Kind
from engine.options import Level, Options, Player, Teams
from engine.play import play
from engine.setup import start
from engine.state import State
from engine.view import view

LEAST, MOST = 0.5, 2.0
TABLES = (
    *(f"{level}:world:4:200" for level in ("easy", "normal", "hard")),
    "expert:world:4:150",
    *(f"hard:{table}:200" for table in ("world:2", "world:3", "world:6", "world:2v2", "usa:4")),
)


@dataclass(frozen=True)
class Row:
    table: str
    dealt: dict[str, int]
    ratios: dict[str, float]
    """Each kind's wins, divided by its share."""
    rounds: float
    """The median."""
    by_mission: float
    """The share of games that a mission ended."""
    first_side: float
    """The share of games that the side which moved first won."""

    @property
    def is_fair(self) -> bool:
        return all(LEAST <= ratio <= MOST for ratio in self.ratios.values())


def play_out(state: State, level: Level, aware: list[Seat], rng: Random) -> Victory:
    """`aware` has the first seat of each side that knows its mission."""
    while state.winner is None:
        seen = view(state, state.seat)
        if state.team_of(state.seat)[0] not in aware:
            seen.missions = {}
        events = play(state, state.seat, choose(seen, level, rng))
    return events[-1].reason


def measure(table: str, seed: str, opening: str, *, alone: bool) -> Row:
    level, map_name, seating, games = table.split(":")
    teams = None if seating.isdigit() else Teams(seating)
    count = teams.seats if teams else int(seating)
    sides = teams.number if teams else count
    players = [Player(f"CPU {seat + 1}", Level(level)) for seat in range(count)]
    dealt, won, rounds, by_mission, first = Counter[Kind](), Counter[Kind](), [], 0, 0
    for number in range(int(games)):
        game = f"{seed}/{table}/{number}"
        board, rules = board_named(map_name, game)
        chosen = {"rules": rules, "goal": "missions", "teams": teams, "start": opening}
        state, events = start(board, Options.from_json(chosen), players, game)
        kinds = {it.seat: it.mission.kind for it in events if isinstance(it, MissionDealt)}
        aware = [number % sides] if alone else list(kinds)
        reason = play_out(state, Level(level), aware, Random(f"cpus/{game}"))
        dealt.update(kinds[side] for side in aware)
        won.update(kinds[side] for side in aware if side in state.winners())
        rounds.append(state.round)
        by_mission += reason is Victory.MISSION
        first += 0 in state.winners()
    ratios = {kind: won[kind] * sides / dealt[kind] for kind in Kind if dealt[kind]}
    return Row(
        table, dict(dealt), ratios, median(rounds), by_mission / len(rounds), first / len(rounds)
    )


def describe(row: Row, *, judged: bool) -> str:
    kinds = (
        f"{kind} {row.ratios[kind]:.2f} of {row.dealt[kind]:3}"
        if kind in row.ratios
        else f"{kind} {'not dealt':11}"
        for kind in Kind
    )
    overall = sum(row.ratios[kind] * row.dealt[kind] for kind in row.ratios)
    return (
        f"{row.table:26} {'  '.join(kinds)}  all {overall / sum(row.dealt.values()):.2f},"
        f" {row.rounds:4.1f} rounds,"
        f" {row.by_mission:.0%} by mission, first side {row.first_side:.0%}"
        f"{'  MISSED' if judged and not row.is_fair else ''}"
    )


def main() -> int:
    parser = argparse.ArgumentParser(description="Measures how often each kind of mission wins.")
    parser.add_argument("tables", nargs="*", metavar="LEVEL:MAP:SEATS:GAMES", default=TABLES)
    parser.add_argument("--start", default="plain")
    parser.add_argument("--seed", default="benchmark", help="keep it apart from tuning seeds")
    parser.add_argument("--alone", action="store_true")
    args = parser.parse_args()
    rows = []
    for table in args.tables:
        rows.append(measure(table, args.seed, args.start, alone=args.alone))
        print(describe(rows[-1], judged=not args.alone), flush=True)
    return int(not args.alone and not all(row.is_fair for row in rows))


if __name__ == "__main__":
    sys.exit(main())
