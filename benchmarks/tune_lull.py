"""Tunes the factors by which the expert's weights change at a peaceful table.

python benchmarks/tune_lull.py [--pairs N] [--seed S] [--rate R] [--jobs N] [--out FILE]

Such games take long to win, so each deal is played twice, for some rounds, with opposite changes.
The factors move towards the change that left the expert the larger share of the power.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import exp
from pathlib import Path
from random import Random

from boards import board_named
from match import mover_named, play_match
from tune_expert import DECIDED_SHARE, EFFORT, MAPS, point_of, source_of

from engine.cards import SET_SIZE
from engine.cpu import decide
from engine.cpu.expert import Expert, tuned
from engine.cpu.expert.weights import NAMES, Weights
from engine.options import Fortifying, Options, Setup
from engine.state import State

SPREAD = 0.5
RIVALS = ("turtle", "turtle", "turtle", "turtle", "hard", "hunter")
"""Fighters too, since the first rounds look alike at every table."""
LAST_ROUND = 16
TURNS_OF_INCOME = 8
PAIRS_A_STEP = 20


def factors_at(point: list[float]) -> Weights:
    return Weights(*map(exp, point))


def power_share(factors: Weights, seed: str) -> float:
    rng, share = Random(seed), 0.0
    board, rules = board_named(rng.choice(MAPS), seed)
    options = Options(rules, Setup.QUICK, rng.choice([Fortifying.CHAIN, *Fortifying]))
    movers = [mover_named(rng.choice(RIVALS))] * 4
    me = rng.randrange(len(movers))
    movers[me] = lambda view, rng: decide(Expert(view, rng, effort=EFFORT, lull=factors))

    def referee(state: State) -> int | None:
        nonlocal share
        if state.move_in or state.in_hand:
            return None
        power = [
            state.armies_of(seat)
            + len(hand) * state.next_set_value / SET_SIZE
            + TURNS_OF_INCOME * state.income(seat) * (not state.is_out(seat))
            for seat, hand in enumerate(state.hands)
        ]
        share = min(1.0, power[me] / sum(power) / DECIDED_SHARE)
        return power.index(max(power)) if share in (0, 1) else None

    result = play_match(board, options, movers, seed, 0, referee, LAST_ROUND)
    return share if result.winner is None else float(result.winner == me)


def trial(point: list[float], seed: str) -> list[float]:
    rng = Random(f"changes/{seed}")
    change = [rng.choice((-1, 1)) for _ in NAMES]
    up, down = (
        power_share(factors_at([x + by * way for x, way in zip(point, change, strict=True)]), seed)
        for by in (SPREAD, -SPREAD)
    )
    return [(up - down) * way for way in change]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--pairs", type=int, default=3000)
    parser.add_argument("--seed", default="0", help="no value gives the seeds of the arena")
    parser.add_argument("--rate", type=float, default=0.04, help="of the first steps, in spreads")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--out", type=Path, default=Path(tuned.__file__))
    args = parser.parse_args()

    point = point_of(tuned.LULL)
    with ProcessPoolExecutor(args.jobs) as pool:
        for done in range(0, args.pairs, PAIRS_A_STEP):
            step = SPREAD * args.rate * (1 - 0.7 * done / args.pairs)
            seeds = [f"lull/{args.seed}/{done + each}" for each in range(PAIRS_A_STEP)]
            towards = map(sum, zip(*pool.map(partial(trial, point), seeds), strict=True))
            point = [x + step * by for x, by in zip(point, towards, strict=True)]
            args.out.write_text(source_of(lull=factors_at(point)))
            print(f"{done + PAIRS_A_STEP:,} of {args.pairs:,} pairs", flush=True)


if __name__ == "__main__":
    main()
