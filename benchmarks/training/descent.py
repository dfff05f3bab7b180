"""Gradient descent with JAX, for both of the expert's networks."""

from collections.abc import Callable
from functools import partial

import jax
import numpy as np
import optax

OPTIMISER = optax.chain(optax.scale_by_adam(), optax.add_decayed_weights(0.1))
WARM_UP_STEPS = 50
JUDGED_AT_ONCE = 1024

Model = dict[str, np.ndarray]
OfBatch = Callable[..., jax.Array]
"""Takes the model, its scales, and a batch of each column."""


@partial(jax.jit, static_argnums=0)
def _step(
    loss: OfBatch, model: Model, state: optax.OptState, rate: float, *given: Model | jax.Array
) -> tuple:
    updates, state = OPTIMISER.update(jax.grad(loss)(model, *given), state, model)
    return jax.tree.map(lambda weight, update: weight - rate * update, model, updates), state


def descend(
    loss: OfBatch,
    model: Model,
    scales: Model,
    columns: list[np.ndarray],
    is_usable: np.ndarray,
    shape: tuple[int, int],
    rate: float,
) -> Model:
    """The shape is the number of steps and the size of a batch. The rate falls to 0."""
    usable, rng = np.flatnonzero(is_usable), np.random.default_rng(len(is_usable))
    state, (steps, size) = OPTIMISER.init(model), shape
    for step in range(steps):
        at = usable[rng.integers(len(usable), size=size)]
        pace = rate * min(step / WARM_UP_STEPS, 1 - step / steps)
        model, state = _step(loss, model, state, pace, scales, *(each[at] for each in columns))
    return model


def judge_all(judge: OfBatch, model: Model, scales: Model, columns: list[np.ndarray]) -> np.ndarray:
    """In batches of one size, since JAX compiles anew for each."""
    count = len(columns[0])
    batches = np.resize(np.arange(count), (-(-count // JUDGED_AT_ONCE), JUDGED_AT_ONCE))
    parts = [judge(model, scales, *(each[at] for each in columns)) for at in batches]
    return np.concatenate(parts)[:count]
