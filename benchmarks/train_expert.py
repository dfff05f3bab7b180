"""Trains the expert's two networks by self-play, and writes their weights. Needs g++.

uv run --group train python benchmarks/train_expert.py [--jobs N] [--from first|second|duel]

--generations and --checkpoint are for the first network.
"""

import argparse
import os
import pickle
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from training.compiled import use_weights
from training.duel_run import train_duels
from training.refinement_run import train_refinement
from training.self_play import Examples, Weights, joined, play_game
from training.weights_file import write
from training.workers import play_generation, workers

from engine.cpu.planner import network, weights

if TYPE_CHECKING:
    from training.descent import Model

PARTS = ("first", "second", "duel")
GENERATIONS = 40
GAMES, FIRST_GAMES = 400, 1600
"""In each generation, and in the first, which the other styles play."""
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


def play_games(layers: Weights, seeds: list[str]) -> Examples:
    use_weights(network, layers)
    return joined([play_game(each, not layers) for each in seeds])


def train(progress: Progress, args: argparse.Namespace) -> None:
    # Not at the top: the workers import this file, and have no use for JAX.
    from training.fit import fit, new_model, whole_weights

    with workers(args.jobs) as pool:
        for generation in range(progress.done, args.generations):
            layers = whole_weights(progress.model, progress.scales) if generation else {}
            games = GAMES if generation else FIRST_GAMES
            played = play_generation(pool, partial(play_games, layers), generation, games)
            kept = min(GENERATIONS_KEPT, generation // 2 + 2)
            progress.generations = [*progress.generations, joined(played)][-kept:]
            examples = joined(progress.generations)
            if not generation:
                progress.model, progress.scales = new_model(examples)
            rate = FIRST_RATE + (LAST_RATE - FIRST_RATE) * generation / args.generations
            for _ in range(FITS if generation else FIRST_FITS):
                progress.model = fit(progress.model, progress.scales, examples, STEPS, rate)
            progress.done += 1
            write(weights, whole_weights(progress.model, progress.scales))
            if args.checkpoint:
                args.checkpoint.write_bytes(pickle.dumps(progress))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--generations", type=int, default=GENERATIONS)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument(
        "--checkpoint", type=Path, help="saves each generation, and goes on from it"
    )
    parser.add_argument(
        "--from", dest="part", choices=PARTS, default="first", help="keeps the weights before these"
    )
    args = parser.parse_args()
    if args.part == "first":
        has_begun = args.checkpoint and args.checkpoint.exists()
        train(pickle.loads(args.checkpoint.read_bytes()) if has_begun else Progress(), args)
    if args.part != "duel":
        train_refinement(args.jobs)
    train_duels(args.jobs)


if __name__ == "__main__":
    main()
