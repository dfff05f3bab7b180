"""Tunes the weights of engine/cpu/fog_leanings.py by playing games, and prints them. Needs g++.

python benchmarks/tune_fog.py [--steps N] [--games N] [--jobs N]

Each game nudges every weight up or down at random, so that all games tell something about each.
"""

import argparse
import os
from functools import partial
from multiprocessing import Pool
from random import Random
from statistics import fmean

from arena import options_of, seats_of
from boards import board_named
from match import mover_named, play_match
from training.compiled import use_compiled_planner

from engine.cpu.fog_leanings import LEANINGS
from engine.state import State

TABLE = "expert,hard,hard,hard,fog=true"
MAPS = ("usa", "world", "asia", "south-america")
NUDGE = 0.5
"""As a share of the weight's present size."""
RATE = 20
"""A weight moves by so many nudges, times the share of games that a nudge gains."""
LAST_ROUND = 30
WON_SHARE = 0.8

Weights = dict[str, float]


def play_game(centre: Weights, nudges: Weights, step: int, number: int) -> tuple[Weights, bool]:
    """The direction of each nudge, and whether the expert won."""
    seed = f"fog/{step}/{number}"
    rng, movers = Random(seed), list(map(mover_named, seats_of(TABLE)))
    signs = {name: rng.choice((-1.0, 1.0)) for name in centre}
    for name, leaning in LEANINGS.items():
        leaning.weight = centre[name] + signs[name] * nudges[name]
    board, rules = board_named(rng.choice(MAPS), seed)
    seat = -number % len(movers)

    def referee(state: State) -> int | None:
        if state.is_out(seat):
            return state.seat
        return seat if state.armies_of(seat) > WON_SHARE * sum(state.armies.values()) else None

    options = options_of(TABLE, rules=rules, setup="quick")
    return signs, play_match(board, options, movers, seed, number, referee, LAST_ROUND).winner == 0


def main() -> None:
    parser = argparse.ArgumentParser(description="Tunes the expert's leanings under fog.")
    parser.add_argument("--steps", type=int, default=4)
    parser.add_argument("--games", type=int, default=2500, help="for each step")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    args = parser.parse_args()
    centre = {name: leaning.weight for name, leaning in LEANINGS.items()}
    nudges = {name: NUDGE * abs(weight) for name, weight in centre.items()}
    with Pool(args.jobs, use_compiled_planner) as pool:
        for step in range(args.steps):
            games = pool.map(partial(play_game, centre, nudges, step), range(args.games), 10)
            wins = fmean(has_won for _, has_won in games)
            for name, nudge in nudges.items():
                gain = fmean(signs[name] * (has_won - wins) for signs, has_won in games)
                centre[name] = round(centre[name] + RATE * gain * nudge, 2)
            print(f"won {wins:.1%} with nudges; next {centre}", flush=True)


if __name__ == "__main__":
    main()
