"""Tunes the expert's weights by self-play, and rewrites engine/cpu/expert/tuned.py.

python benchmarks/tune_expert.py duel|trio|crowd [--games N] [--seed S] [--rate R] [--out FILE]

An evolution strategy: every expert at a table plays with its own random changes to the weights,
which then move towards the changes that won and away from those that lost.
"""

import argparse
from dataclasses import asdict
from math import exp, log
from pathlib import Path
from random import Random

from boards import board_named
from match import Mover, mover_named, play_match

from engine.cards import SET_SIZE
from engine.cpu import decide
from engine.cpu.expert import Expert, tuned
from engine.cpu.expert.weights import NAMES, Weights, bounded
from engine.options import Fortifying, Options, Setup
from engine.state import State

SPREAD = 0.3
"""Of the changes, in the logarithm of a weight."""
MAPS = ("usa", "world", "made", "made")
TABLES = {"duel": tuned.DUEL, "trio": tuned.TRIO, "crowd": tuned.CROWD}
SEATS = {"duel": (2,), "trio": (3,), "crowd": (4, 4, 4, 4, 5, 6)}
OUTSIDERS = ("hard", "hard", "hard", "hard", "normal", "builder", "builder", "hunter")
OUTSIDER_SHARE = 0.85
"""Of the seats beyond two. Experts that only ever met each other would learn to sit still."""
EFFORT = 0.15
"""The share of its usual work that an expert gets here. More games teach more than deeper ones."""
DECIDED_SHARE = 0.7
LAST_ROUND = 30
SAVE_EVERY = 100


def weights_at(point: list[float]) -> Weights:
    return bounded(dict(zip(NAMES, map(exp, point), strict=True)))


def point_of(weights: Weights) -> list[float]:
    return [log(value) for value in asdict(weights).values()]


def expert_with(table: str, weights: Weights) -> Mover:
    tables = list({**TABLES, table: weights}.values())
    return lambda view, rng: decide(Expert(view, rng, tables, EFFORT))


def referee(state: State) -> int | None:
    """Stops a game that is as good as won, since mopping up takes long and teaches nothing."""
    if state.move_in or state.in_hand:
        return None
    power = [len(hand) * state.next_set_value / SET_SIZE for hand in state.hands]
    for territory, seat in state.owner.items():
        power[seat] += state.armies[territory] + 1
    decided = max(power) > DECIDED_SHARE * sum(power) or state.round > LAST_ROUND
    return power.index(max(power)) if decided else None


def trial(table: str, point: list[float], seed: str) -> list[float]:
    """Plays one game, and returns the direction that it favours."""
    rng = Random(seed)
    seats = rng.choice(SEATS[table])
    outsiders = sum(rng.random() < OUTSIDER_SHARE for _ in range(seats - 2))
    changes: list[list[float]] = []
    while len(changes) < seats - outsiders:
        opposite = len(changes) % 2
        changes.append(
            [-x for x in changes[-1]] if opposite else [rng.choice((-1, 1)) for _ in NAMES]
        )
    movers = [
        expert_with(
            table, weights_at([x + SPREAD * by for x, by in zip(point, change, strict=True)])
        )
        for change in changes
    ]
    movers += [mover_named(rng.choice(OUTSIDERS)) for _ in range(outsiders)]
    order = rng.sample(range(seats), seats)
    board, rules = board_named(rng.choice(MAPS), seed)
    options = Options(rules, Setup.QUICK, rng.choice([Fortifying.CHAIN, *Fortifying]))
    winner = order[
        play_match(board, options, [movers[each] for each in order], seed, 0, referee).winner
    ]
    if winner >= len(changes):
        return [0.0] * len(NAMES)
    usual = [sum(column) / len(changes) for column in zip(*changes, strict=True)]
    return [own - mean for own, mean in zip(changes[winner], usual, strict=True)]


def source_of(**changed: Weights) -> str:
    tables = {**TABLES, "lull": tuned.LULL, **changed}
    lines = [
        f'"""{tuned.__doc__}"""',
        "",
        "from engine.cpu.expert.weights import NAMES, Weights, bounded",
        "",
    ]
    for table, weights in tables.items():
        values = [f"    {name}={float(f'{value:.3g}')}," for name, value in asdict(weights).items()]
        lines += [f"{table.upper()} = Weights(", *values, ")"]
    return "\n".join(lines) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description="Tunes the expert's weights by self-play.")
    parser.add_argument("table", choices=TABLES)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--seed", default="0", help="no value gives the seeds of the arena")
    parser.add_argument("--rate", type=float, default=0.02, help="the first steps, in spreads")
    parser.add_argument("--out", type=Path, default=Path(tuned.__file__))
    args = parser.parse_args()

    point = point_of(TABLES[args.table])
    for number in range(1, args.games + 1):
        step = SPREAD * args.rate * (1 - 0.7 * number / args.games)
        towards = trial(args.table, point, f"tuning/{args.seed}/{number}")
        point = point_of(weights_at([x + step * by for x, by in zip(point, towards, strict=True)]))
        if number % SAVE_EVERY == 0 or number == args.games:
            args.out.write_text(source_of(**{args.table: weights_at(point)}))
            print(f"{number:,} of {args.games:,} games", flush=True)


if __name__ == "__main__":
    main()
