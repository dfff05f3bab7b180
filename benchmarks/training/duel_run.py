"""Trains the second network's weights for duels, starting from those for more seats."""

from collections import deque
from functools import partial
from importlib import reload

from engine.cpu.planner import duel_weights, refinement, refinement_weights
from training.compiled import use_weights
from training.duel_play import play_duel
from training.self_play import Examples, Weights, joined
from training.weights_file import write
from training.workers import play_generation, workers

GENERATIONS, GAMES = 18, 1500
GENERATIONS_KEPT = 9
STEPS, FIRST_RATE = 3000, 4e-3
LAST_STEPS, LAST_RATE = 12000, 2e-3
"""Of a longer fit at the end."""


def play_duels(layers: Weights, seeds: list[str]) -> tuple[Examples, Examples]:
    use_weights(refinement, layers)
    played, compared = zip(*map(play_duel, seeds), strict=True)
    return joined(played), joined(compared)


def train_duels(jobs: int) -> None:
    # Not at the top: the workers import this file, and have no use for JAX.
    from training.duel_fit import fit, model_from
    from training.refinement_fit import whole_weights

    reload(refinement_weights)
    layers = {name: getattr(refinement_weights, name) for name in refinement.LAYER_NAMES}
    kept = deque(maxlen=GENERATIONS_KEPT)
    with workers(jobs) as pool:
        for generation in range(GENERATIONS):
            kept.append(play_generation(pool, partial(play_duels, layers), generation, GAMES))
            played, compared = (joined([it[at] for each in kept for it in each]) for at in (0, 1))
            if not generation:
                model, scales = model_from(layers, played)
            rate = FIRST_RATE / (1 + generation / 10)
            model = fit(model, scales, played, compared, STEPS, rate)
            write(duel_weights, layers := whole_weights(model, scales))
    model = fit(model, scales, played, compared, LAST_STEPS, LAST_RATE)
    write(duel_weights, whole_weights(model, scales))
