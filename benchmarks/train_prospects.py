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

GAMES = 5000
TURNS_KEPT, MOVES_KEPT = 0.25, 0.02
HELD_BACK = 10
"""One game in so many is not fitted, to show whether the model has learnt games by heart."""
UNITS = 16
STEPS, BATCH, LEARNING_RATE = 4000, 512, 0.01
PENALTY = 1e-3
"""On the squares of the weights. A game's positions share one result, so data is scarce."""
HEADER = '''"""The network's weights. Written by benchmarks/train_prospects.py: do not edit."""

# ruff: noqa: E501
# fmt: off
'''


def examples(games: Iterable[Game]) -> tuple[np.ndarray, ...]:
    """By position: each side's features, which sides are in, which won, and the game's number."""
    tables, sides, winners, numbers = [], [], [], []
    for number, game in enumerate(games):
        for position in game.positions:
            rows = features(position)
            table = np.array(list(rows.values()), np.float32)
            tables.append(np.pad(table, ((0, MAX_SEATS - len(rows)), (0, 0))))
            sides.append(np.arange(MAX_SEATS) < len(rows))
            winners.append(list(rows).index(position.team_of(game.winner)))
            numbers.append(number)
    return tuple(map(np.array, (tables, sides, winners, numbers)))


def log_loss(model: dict, rows: jax.Array, is_in: jax.Array, winners: jax.Array) -> jax.Array:
    units = jax.nn.relu(rows @ model["hidden"].T)
    scores = jnp.concatenate([rows, units], axis=-1) @ model["output"]
    scores = jnp.where(is_in, scores, -1e9)
    return optax.softmax_cross_entropy_with_integer_labels(scores, winners).mean()


def fit(rows: np.ndarray, is_in: np.ndarray, winners: np.ndarray) -> dict:
    """Fits on standardised features, and returns weights for the raw ones."""
    mean, spread = rows[is_in].mean(axis=0), rows[is_in].std(axis=0)
    is_bias = spread == 0
    mean[is_bias], spread[is_bias] = 0, 1
    rng, width = np.random.default_rng(0), len(mean)
    model = {"hidden": rng.normal(0, 0.1, (UNITS, width)), "output": np.zeros(width + UNITS)}
    optimiser = optax.chain(
        optax.add_decayed_weights(PENALTY),
        optax.adam(optax.cosine_decay_schedule(LEARNING_RATE, STEPS)),
    )

    @jax.jit
    def step(model: dict, state: optax.OptState, rows: jax.Array, *results: jax.Array) -> tuple:
        slopes = jax.grad(log_loss)(model, (rows - mean) / spread, *results)
        updates, state = optimiser.update(slopes, state, model)
        return optax.apply_updates(model, updates), state

    state = optimiser.init(model)
    for _ in range(STEPS):
        batch = rng.integers(len(rows), size=BATCH)
        model, state = step(model, state, rows[batch], is_in[batch], winners[batch])

    hidden, output = np.array(model["hidden"]) / spread, np.array(model["output"])
    hidden[:, is_bias.argmax()] -= hidden @ mean
    # The means would add the same to every side's score, which changes no chance.
    output[:width] /= spread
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
    if args.games < 2 * HELD_BACK or args.jobs < 1:
        parser.error(f"it takes at least {2 * HELD_BACK} games and one job")

    game = partial(play_game, maps=TRAINING_MAPS, turns_kept=TURNS_KEPT, moves_kept=MOVES_KEPT)
    seeds = [f"training/{number}" for number in range(args.games)]
    *data, numbers = examples(play_games(game, seeds, args.jobs, args.cache))
    is_fitted = numbers % HELD_BACK > 0
    model = fit(*(each[is_fitted] for each in data))
    Path(weights.__file__).write_text(source_of(model), encoding="utf-8")
    for name, chosen in ("fitted", is_fitted), ("held back", ~is_fitted):
        loss = log_loss(model, *(each[chosen] for each in data))
        even = np.log(data[1][chosen].sum(axis=1)).mean()
        print(f"{name}: {chosen.sum():,} positions, log loss {loss:.3f} (even chances {even:.3f})")


if __name__ == "__main__":
    main()
