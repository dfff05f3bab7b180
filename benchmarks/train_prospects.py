"""Plays the league, fits the model of each side's chance, and rewrites its weights.

uv run --group train python benchmarks/train_prospects.py [--games N] [--jobs N] [--cache FILE]
"""

import argparse
from collections.abc import Iterable
from functools import partial
from pathlib import Path

import jax
import jax.numpy as jnp
import numpy as np
import optax
from league import TRAINING_MAPS, Game, play_game, play_games

from engine.options import MAX_SEATS
from engine.prospects import weights
from engine.prospects.features import features

GAMES = 4500
TURNS_KEPT, MOVES_KEPT = 0.25, 0.02
UNITS = 16
STEPS, BATCH, LEARNING_RATE = 2000, 512, 0.01
FIRST_PENALTY, PENALTY = 0.03, 0.001
"""On the squares of the weights. A game's positions share one result, which is easily memorised."""
REFITS, LATER_SHARE = 5, 0.5
"""Later fits aim at the last fit's judgement of the positions that followed: TD(λ), with this λ."""
HEADER = '''"""The network's weights. Written by benchmarks/train_prospects.py: do not edit."""

# ruff: noqa: E501
# fmt: off
'''
OPTIMISER = optax.adam(optax.cosine_decay_schedule(LEARNING_RATE, STEPS))


def examples(games: Iterable[Game]) -> tuple[np.ndarray, ...]:
    """By position and side: features, whether it is in, and whether it won. Last, its game."""
    tables, sides, results, numbers = [], [], [], []
    for number, game in enumerate(games):
        for position in game.positions:
            rows = {side[0]: row for side, row in features(position).items()}
            blank = [0.0] * len(rows[min(rows)])
            tables.append(np.array([rows.get(at, blank) for at in range(MAX_SEATS)], np.float32))
            sides.append([at in rows for at in range(MAX_SEATS)])
            results.append(np.eye(MAX_SEATS)[position.team_of(game.winner)[0]])
            numbers.append(number)
    return tuple(map(np.array, (tables, sides, results, numbers)))


def scores(model: dict, rows: jax.Array, is_in: jax.Array) -> jax.Array:
    units = jax.nn.relu(rows @ model["hidden"].T)
    return jnp.where(is_in, jnp.concatenate([rows, units], axis=-1) @ model["output"], -1e9)


def loss(model: dict, penalty: float, rows: jax.Array, is_in: jax.Array, aims: jax.Array) -> float:
    size = sum((each**2).sum() for each in model.values())
    return optax.softmax_cross_entropy(scores(model, rows, is_in), aims).mean() + penalty / 2 * size


@jax.jit
def step(model: dict, state: optax.OptState, penalty: float, *batch: jax.Array) -> tuple:
    updates, state = OPTIMISER.update(jax.grad(loss)(model, penalty, *batch), state)
    return optax.apply_updates(model, updates), state


def fit(penalty: float, rows: np.ndarray, is_in: np.ndarray, aims: np.ndarray) -> dict:
    rng, width = np.random.default_rng(0), rows.shape[-1]
    model = {"hidden": rng.normal(0, 0.1, (UNITS, width)), "output": np.zeros(width + UNITS)}
    state = OPTIMISER.init(model)
    for _ in range(STEPS):
        batch = rng.integers(len(rows), size=BATCH)
        model, state = step(model, state, penalty, rows[batch], is_in[batch], aims[batch])
    return model


def train(rows: np.ndarray, is_in: np.ndarray, results: np.ndarray, games: np.ndarray) -> dict:
    """Fits on standardised features, and returns weights for the raw ones."""
    mean, spread = rows[is_in].mean(axis=0), rows[is_in].std(axis=0)
    is_bias = spread == 0
    mean[is_bias], spread[is_bias] = 0, 1
    rows = (rows - mean) / spread
    model = fit(FIRST_PENALTY, rows, is_in, results)
    for _ in range(REFITS):
        judged, aims = np.array(jax.nn.softmax(scores(model, rows, is_in))), results.copy()
        for at in np.flatnonzero(games[:-1] == games[1:])[::-1]:
            aims[at] = LATER_SHARE * aims[at + 1] + (1 - LATER_SHARE) * judged[at + 1]
        model = fit(PENALTY, rows, is_in, aims)

    hidden, output = np.array(model["hidden"]) / spread, np.array(model["output"])
    hidden[:, is_bias.argmax()] -= hidden @ mean
    # The means would add the same to every side's score, which changes no chance.
    output[: len(mean)] /= spread
    return {"hidden": hidden, "output": output}


def source_of(model: dict) -> str:
    def line(row: np.ndarray) -> str:
        return f"({', '.join(f'{each:.4f}' for each in row)})"

    units = "".join(f"    {line(each)},\n" for each in model["hidden"])
    return f"{HEADER}HIDDEN = (\n{units})\nOUTPUT = {line(model['output'])}\n"


def main() -> None:
    parser = argparse.ArgumentParser(description="Rebuilds engine/prospects/weights.py.")
    parser.add_argument("--games", type=int, default=GAMES)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--cache", type=Path, help="keeps the games, to try other features on")
    args = parser.parse_args()
    if args.games < 1 or args.jobs < 1:
        parser.error("--games and --jobs must be 1 or more")

    game = partial(play_game, maps=TRAINING_MAPS, turns_kept=TURNS_KEPT, moves_kept=MOVES_KEPT)
    seeds = [f"training/{number}" for number in range(args.games)]
    *data, numbers = examples(play_games(game, seeds, args.jobs, args.cache))
    model = train(*data, numbers)
    Path(weights.__file__).write_text(source_of(model), encoding="utf-8")
    print(f"Fitted {len(numbers):,} positions, with a log loss of {loss(model, 0, *data):.3f}")


if __name__ == "__main__":
    main()
