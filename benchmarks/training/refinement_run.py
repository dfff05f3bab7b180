"""Trains the second network: generations of games, and a fit to the recent ones after each."""

import multiprocessing
import time

from engine.cpu.planner import refinement, refinement_weights
from training.compiled import use_weights
from training.refinement_play import play_game
from training.self_play import Examples, Weights, joined
from training.weights_file import write

GENERATIONS = 21
GAMES, GAMES_IN_TASK = 2000, 20
GENERATIONS_KEPT = 16
POSITIONS_A_STEP = 450
"""So that a fit sees each position about once."""
FIRST_FITS = 3
FIRST_RATE = 2e-3
LAST_STEPS, LAST_RATE = 7000, 1e-3
"""Of a longer fit at the end."""


def play_games(layers: Weights, generation: int, first: int) -> Examples:
    use_weights(refinement, layers)
    numbers = range(first, first + GAMES_IN_TASK)
    return joined([play_game(f"{generation}/{each}", bool(generation)) for each in numbers])


def train_refinement(jobs: int) -> None:
    # Not at the top: the workers import this file, and have no use for JAX.
    from training.refinement_fit import fit, new_model, whole_weights

    layers: Weights = {}
    generations: list[Examples] = []
    with multiprocessing.get_context("spawn").Pool(jobs) as pool:
        for generation in range(GENERATIONS):
            began = time.monotonic()
            tasks = [(layers, generation, first) for first in range(0, GAMES, GAMES_IN_TASK)]
            generations.append(joined(pool.starmap(play_games, tasks, 1)))
            del generations[: -min(GENERATIONS_KEPT, generation * 2 // 3 + 3)]
            examples, played_until = joined(generations), time.monotonic()
            if not generation:
                model, scales = new_model(examples)
            steps, rate = (
                len(examples["links"]) // POSITIONS_A_STEP,
                FIRST_RATE / (1 + generation / 20),
            )
            for _ in range(max(1, FIRST_FITS - generation // 3)):
                model = fit(model, scales, examples, steps, rate)
            write(refinement_weights, layers := whole_weights(model, scales))
            print(
                f"refinement {generation}: {len(examples['links'])} positions,"
                f" {played_until - began:.0f} s to play,"
                f" {time.monotonic() - played_until:.0f} s to fit",
                flush=True,
            )
    model = fit(model, scales, examples, LAST_STEPS, LAST_RATE)
    write(refinement_weights, whole_weights(model, scales))
