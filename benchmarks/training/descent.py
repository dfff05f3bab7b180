"""Gradient descent with JAX, for both of the expert's networks."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import jax
import numpy as np
import optax

OPTIMISER = optax.chain(optax.scale_by_adam(), optax.add_decayed_weights(0.1))
WARM_UP_STEPS = 50
JUDGED_AT_ONCE = 1024

Model = dict[str, np.ndarray]
OfBatch = Callable[..., jax.Array]
"""Takes the model and its scales first."""


@dataclass
class Sample:
    columns: list[np.ndarray]
    usable: np.ndarray
    """The numbers of the rows to learn from."""
    batch_size: int

    def batch(self, rng: np.random.Generator) -> list[np.ndarray]:
        rows = self.usable[rng.integers(len(self.usable), size=self.batch_size)]
        return [each[rows] for each in self.columns]


@partial(jax.jit, static_argnums=0)
def _step(
    loss: OfBatch, model: Model, state: optax.OptState, rate: float, *given: Model | list
) -> tuple:
    updates, state = OPTIMISER.update(jax.grad(loss)(model, *given), state, model)
    return jax.tree.map(lambda weight, update: weight - rate * update, model, updates), state


def descend(
    loss: OfBatch, model: Model, scales: Model, samples: list[Sample], steps: int, rate: float
) -> Model:
    """The loss is given a batch of each sample. The rate falls to 0."""
    state, rng = OPTIMISER.init(model), np.random.default_rng(len(samples[0].columns[0]))
    for step in range(steps):
        pace = rate * min(step / WARM_UP_STEPS, 1 - step / steps)
        model, state = _step(loss, model, state, pace, scales, *(it.batch(rng) for it in samples))
    return model


def judge_all(judge: OfBatch, model: Model, scales: Model, columns: list[np.ndarray]) -> np.ndarray:
    """In batches of one size, since JAX compiles anew for each."""
    count = len(columns[0])
    batches = np.resize(np.arange(count), (-(-count // JUDGED_AT_ONCE), JUDGED_AT_ONCE))
    parts = [judge(model, scales, *(each[at] for each in columns)) for at in batches]
    return np.concatenate(parts)[:count]
