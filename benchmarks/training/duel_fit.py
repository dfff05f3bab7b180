"""Fits the duel weights: to what happened, and to how a turn's alternatives differ.

A search is too hopeful about its own plan, so only the differences of its chances are learned.
"""

import jax
import numpy as np
import optax

from engine.cpu.planner.network import WEIGHT_BITS
from training.descent import Model, Sample, descend
from training.look_ahead import COMPARED
from training.refinement_fit import INPUTS, new_model, played_sample, scores_of, surprise_loss
from training.self_play import Examples, Weights

PLAYED_BATCH, TURNS_BATCH = 128, 96
COMPARISON_WEIGHT = 500
USUAL_ERROR = 0.03
"""A larger one is often a plan that the search missed, and counts for less."""


def model_from(layers: Weights, examples: Examples) -> tuple[Model, Model]:
    """As `new_model`, but it starts by judging as these weights do."""
    model, scales = new_model(examples)
    for name, rows in layers.items():
        plain = np.array(rows, np.float32) / 2**WEIGHT_BITS
        model[name] = np.linalg.solve(scales[name], plain) if name in scales else plain
    return model, scales


def _loss(
    model: Model, scales: Model, played: list[jax.Array], turns: list[jax.Array]
) -> jax.Array:
    *inputs, chances = (each.reshape(-1, *each.shape[2:]) for each in turns)
    errors = (jax.nn.sigmoid(scores_of(model, scales, *inputs)) - chances).reshape(-1, COMPARED)
    compared = optax.huber_loss(errors - errors.mean(1, keepdims=True), delta=USUAL_ERROR).mean()
    return surprise_loss(model, scales, played) + COMPARISON_WEIGHT * compared


def fit(
    model: Model, scales: Model, played: Examples, compared: Examples, steps: int, rate: float
) -> Model:
    columns = [compared[name] for name in (*INPUTS, "chances")]
    by_turn = [each.reshape(-1, COMPARED, *each.shape[1:]) for each in columns]
    turns = Sample(by_turn, np.arange(len(by_turn[0])), TURNS_BATCH)
    samples = [played_sample(model, scales, played, PLAYED_BATCH), turns]
    return descend(_loss, model, scales, samples, steps, rate)
