"""Trains the expert's two networks by self-play, and writes their weights. Needs g++.

uv run --group train python benchmarks/train_expert.py [--jobs N] [--only-refinement]

--generations and --checkpoint are for the first network.
"""

import argparse
import multiprocessing
import os
import pickle
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from training.compiled import use_weights
from training.refinement_run import train_refinement
from training.self_play import Examples, Weights, joined, play_game
from training.weights_file import write

from engine.cpu.planner import network, weights

if TYPE_CHECKING:
    from training.descent import Model

GENERATIONS = 40
GAMES, FIRST_GAMES = 400, 1600
"""In each generation, and in the first, which the other styles play."""
GAMES_IN_TASK = 20
GENERATIONS_KEPT = 14
"""At most. The older half is always left out, since a weaker player made it."""
FITS, STEPS, FIRST_FITS = 2, 600, 8
"""Each fit works the aims out anew."""
FIRST_RATE, LAST_RATE = 2e-3, 4e-4


@dataclass
class Progress:
    generations: list[Examples] = field(default_factory=list)
    done: int = 0
    model: "Model" = field(default_factory=dict)
    scales: "Model" = field(default_factory=dict)


def play_games(layers: Weights, generation: int, first: int) -> Examples:
    use_weights(network, layers)
    numbers = range(first, first + GAMES_IN_TASK)
    return joined([play_game(f"{generation}/{each}", not generation) for each in numbers])


def train(progress: Progress, args: argparse.Namespace) -> None:
    # Not at the top: the workers import this file, and have no use for JAX.
    from training.fit import fit, new_model, whole_weights

    with multiprocessing.get_context("spawn").Pool(args.jobs) as pool:
        for generation in range(progress.done, args.generations):
            began = time.monotonic()
            layers = whole_weights(progress.model, progress.scales) if generation else {}
            firsts = range(0, GAMES if generation else FIRST_GAMES, GAMES_IN_TASK)
            played = pool.starmap(play_games, [(layers, generation, it) for it in firsts], 1)
            kept = min(GENERATIONS_KEPT, generation // 2 + 2)
            progress.generations = [*progress.generations, joined(played)][-kept:]
            examples, played_until = joined(progress.generations), time.monotonic()
            if not generation:
                progress.model, progress.scales = new_model(examples)
            rate = FIRST_RATE + (LAST_RATE - FIRST_RATE) * generation / args.generations
            for _ in range(FITS if generation else FIRST_FITS):
                progress.model = fit(progress.model, progress.scales, examples, STEPS, rate)
            progress.done += 1
            write(weights, whole_weights(progress.model, progress.scales))
            if args.checkpoint:
                args.checkpoint.write_bytes(pickle.dumps(progress))
            print(
                f"generation {generation}: {len(examples['links'])} positions,"
                f" {played_until - began:.0f} s to play,"
                f" {time.monotonic() - played_until:.0f} s to fit",
                flush=True,
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--generations", type=int, default=GENERATIONS)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument(
        "--checkpoint", type=Path, help="saves each generation, and goes on from it"
    )
    parser.add_argument("--only-refinement", action="store_true", help="keeps the first network")
    args = parser.parse_args()
    if not args.only_refinement:
        has_begun = args.checkpoint and args.checkpoint.exists()
        train(pickle.loads(args.checkpoint.read_bytes()) if has_begun else Progress(), args)
    train_refinement(args.jobs)


if __name__ == "__main__":
    main()
