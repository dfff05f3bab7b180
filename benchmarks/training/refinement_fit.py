"""Fits the second network by TD(λ), with JAX. What the dice added to each result is taken out."""

import jax
import jax.numpy as jnp
import numpy as np
import optax

from engine.cpu.planner.network import WEIGHT_BITS
from training.descent import Model, Sample, descend, judge_all
from training.fit import DELAY_COST, LEAST_SPREAD
from training.refinement_play import LEAGUES, LOST, MOST_REGIONS, WON
from training.self_play import GOES_ON, IS_CUT, Examples, Weights

LAND_UNITS, REGION_UNITS, RIVAL_UNITS, UNITS, DEEP_UNITS = 12, 32, 32, 48, 16
BATCH = 512
LATER_SHARE = 0.65
"""λ, for a round."""
INPUTS = ("whole", "rivals", "regions", "land", "league")


def new_model(examples: Examples) -> tuple[Model, Model]:
    """The weights, and for each layer with inputs of the game a matrix that standardises them."""
    rivals, regions, land = (examples[it][examples[it][..., 0] > 0] for it in INPUTS[1:4])
    scales = {
        "OWN_LAND": _standardiser(land[:, :-2], 0),
        "RIVAL_LAND": _standardiser(land[:, :-2], 0),
        "REGION": _standardiser(regions[:, :-2], LAND_UNITS),
        "RIVAL": _standardiser(rivals, 0),
        "WHOLE": _standardiser(examples["whole"], REGION_UNITS + RIVAL_UNITS),
    }
    units = (LAND_UNITS, LAND_UNITS, REGION_UNITS, RIVAL_UNITS, UNITS)
    shapes = {name: (len(scales[name]), count) for name, count in zip(scales, units, strict=True)}
    shapes |= {"DEEP": (UNITS, DEEP_UNITS), "CORRECTION": (DEEP_UNITS, 1)}
    rng = np.random.default_rng(0)
    model = {name: rng.normal(0, 0.5 / it[0] ** 0.5, it) for name, it in shapes.items()}
    # It starts by correcting next to nothing.
    model["WHOLE"][:, 0] = 0
    model["leagues"] = np.zeros(len(LEAGUES))
    return {name: it.astype(np.float32) for name, it in model.items()}, scales


def _standardiser(rows: np.ndarray, learned_inputs: int) -> np.ndarray:
    """Turns weights for standardised inputs into weights for plain ones. The first is the bias."""
    rows = rows.astype(np.float64)
    spreads = np.r_[1, rows.std(0).clip(LEAST_SPREAD)[1:], np.ones(learned_inputs)]
    matrix = np.diag(1 / spreads)
    matrix[0, 1 : rows.shape[1]] = -(rows.mean(0) / spreads[: rows.shape[1]])[1:]
    return matrix.astype(np.float32)


def _plain(model: Model, scales: Model) -> Model:
    return {name: scales[name] @ it if name in scales else it for name, it in model.items()}


def scores_of(model: Model, scales: Model, *inputs: jax.Array) -> jax.Array:
    """As `engine.cpu.planner.refinement` does it. Padding has no bias, and so adds nothing."""
    layers = _plain(model, scales)
    whole, rivals, regions, land = (each.astype(jnp.float32) for each in inputs[:-1])
    rows, is_own = land[..., :-2], land[..., -1:]
    units = jnp.where(is_own > 0, rows @ layers["OWN_LAND"], rows @ layers["RIVAL_LAND"])
    members = jax.nn.one_hot(land[..., -2].astype(int), MOST_REGIONS, axis=1)
    by_region = jnp.concatenate([regions[..., :-2], members @ jax.nn.relu(units)], -1)
    shares = jnp.repeat(regions[..., -2:], REGION_UNITS // 2, -1)
    totals = (jax.nn.relu(by_region @ layers["REGION"]) * shares).sum(1)
    pooled = jax.nn.relu(rivals @ layers["RIVAL"]).sum(1)
    first = jnp.concatenate([whole, totals, pooled], -1) @ layers["WHOLE"]
    deep = jax.nn.relu(jnp.where(jnp.arange(UNITS) == 0, 1, first)) @ layers["DEEP"]
    # As in `fit`, who the opponents are is known only here.
    handicap = 5 * layers["leagues"][inputs[-1]] * (inputs[-1] > 0)
    return whole[:, -1] + first[:, 0] + (jax.nn.relu(deep) @ layers["CORRECTION"])[:, 0] + handicap


@jax.jit
def _judge(model: Model, scales: Model, *inputs: jax.Array) -> jax.Array:
    return jax.nn.sigmoid(scores_of(model, scales, *inputs))


def surprise_loss(model: Model, scales: Model, batch: list[jax.Array]) -> jax.Array:
    scores = scores_of(model, scales, *batch[:-1])
    return optax.sigmoid_binary_cross_entropy(scores, batch[-1]).mean()


def _aims(judged: np.ndarray, examples: Examples) -> np.ndarray:
    """Positions come in pairs: before and after fortifying."""
    links, ends_turn = examples["links"], np.arange(len(judged)) % 2 == 1
    after = np.select([links == WON, links == LOST], [1, 0], np.roll(judged, -1))
    surprise = ((1 - DELAY_COST * ends_turn) * after - judged) * (links != IS_CUT)
    luck = examples["luck"] * judged * (1 - judged) * (links != IS_CUT)
    # Luck is 0 on average, so any multiple of it may go. This one takes away the most noise.
    surprise -= luck * (surprise @ luck) / (luck @ luck)
    at = np.flatnonzero(links != GOES_ON)
    while len(at := at[(at > 0) & (links[at - 1] == GOES_ON)] - 1):
        surprise[at] += np.where(ends_turn[at], LATER_SHARE, 1) * surprise[at + 1]
    return judged + surprise


def played_sample(model: Model, scales: Model, examples: Examples, batch_size: int) -> Sample:
    inputs = [examples[name] for name in INPUTS]
    aims = _aims(judge_all(_judge, model, scales, inputs), examples)
    return Sample([*inputs, aims], np.flatnonzero(examples["links"] != IS_CUT), batch_size)


def fit(model: Model, scales: Model, examples: Examples, steps: int, rate: float) -> Model:
    sample = played_sample(model, scales, examples, BATCH)
    return descend(surprise_loss, model, scales, [sample], steps, rate)


def whole_weights(model: Model, scales: Model) -> Weights:
    return {
        name: np.rint(np.array(it, float) * 2**WEIGHT_BITS).astype(int).tolist()
        for name, it in _plain(model, scales).items()
        if name.isupper()
    }
