"""Trains the expert's network by self-play, and writes engine/cpu/planner/weights.py. Needs g++.

uv run --group train python benchmarks/train_expert.py [--jobs N] [--checkpoint FILE]
"""

import argparse
import multiprocessing
import os
import pickle
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from training.compiled import use_compiled_planner
from training.self_play import Examples, Weights, play_game

from engine.cpu.planner import network, weights
from engine.cpu.planner.layers import Layer

if TYPE_CHECKING:
    from training.fit import Model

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


def joined(parts: list[Examples]) -> Examples:
    found = [each for each in parts if each]
    return {name: np.concatenate([each[name] for each in found]) for name in found[0]}


def play_games(layers: Weights, generation: int, first: int) -> Examples:
    for name, rows in layers.items():
        setattr(network, f"{name}_LAYER", Layer(rows))
    use_compiled_planner()
    numbers = range(first, first + GAMES_IN_TASK)
    return joined([play_game(f"{generation}/{each}", not generation) for each in numbers])


def write(layers: Weights) -> None:
    lines = ['"""The network\'s weights, written by benchmarks/train_expert.py."""', ""]
    lines += ["# ruff: noqa: E501", "# fmt: off"]
    for name, rows in layers.items():
        lines += [f"{name} = [", *(f"    {row}," for row in rows), "]"]
    Path(weights.__file__).write_text("\n".join(lines) + "\n", encoding="utf-8")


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
            write(whole_weights(progress.model, progress.scales))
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
    args = parser.parse_args()
    has_begun = args.checkpoint and args.checkpoint.exists()
    train(pickle.loads(args.checkpoint.read_bytes()) if has_begun else Progress(), args)


if __name__ == "__main__":
    main()
