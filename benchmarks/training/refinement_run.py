"""Trains the second network: generations of games, and a fit to the recent ones after each."""

from functools import partial

from engine.cpu.planner import refinement, refinement_weights
from training.compiled import use_weights
from training.refinement_play import play_game
from training.self_play import Examples, Weights, joined
from training.weights_file import write
from training.workers import play_generation, workers

GENERATIONS = 21
GAMES = 2000
GENERATIONS_KEPT = 16
POSITIONS_A_STEP = 450
"""So that a fit sees each position about once."""
FIRST_FITS = 3
FIRST_RATE = 2e-3
LAST_STEPS, LAST_RATE = 7000, 1e-3
"""Of a longer fit at the end."""


def play_games(layers: Weights, seeds: list[str]) -> Examples:
    use_weights(refinement, layers)
    return joined([play_game(each, bool(layers)) for each in seeds])


def train_refinement(jobs: int) -> None:
    # Not at the top: the workers import this file, and have no use for JAX.
    from training.refinement_fit import fit, new_model, whole_weights

    layers: Weights = {}
    generations: list[Examples] = []
    with workers(jobs) as pool:
        for generation in range(GENERATIONS):
            played = play_generation(pool, partial(play_games, layers), generation, GAMES)
            generations.append(joined(played))
            del generations[: -min(GENERATIONS_KEPT, generation * 2 // 3 + 3)]
            examples = joined(generations)
            if not generation:
                model, scales = new_model(examples)
            steps, rate = (
                len(examples["links"]) // POSITIONS_A_STEP,
                FIRST_RATE / (1 + generation / 20),
            )
            for _ in range(max(1, FIRST_FITS - generation // 3)):
                model = fit(model, scales, examples, steps, rate)
            write(refinement_weights, layers := whole_weights(model, scales))
    model = fit(model, scales, examples, LAST_STEPS, LAST_RATE)
    write(refinement_weights, whole_weights(model, scales))
