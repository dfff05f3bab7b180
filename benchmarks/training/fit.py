"""Fits the first network to the games by TD(λ), with JAX."""

import jax
import jax.numpy as jnp
import numpy as np

from engine.cpu.planner.network import WEIGHT_BITS
from engine.options import MAX_SEATS
from training.descent import Model, Sample, descend, judge_all
from training.self_play import ENDS, GOES_ON, IS_CUT, KINDS, NOBODY, Examples, Weights

UNITS, SECOND_UNITS = 48, 16
BATCH = 1024
LATER_SHARE = 0.75
"""λ: how much of a position's aim is the next one's aim, and not the network's judgement of it."""
DELAY_COST = 0.004
"""The share of every chance that goes to nobody at each step, so that quicker wins are better."""
LEAST_SPREAD = 0.03
INPUTS = ("table", "rows", "sides", "kinds")


def new_model(examples: Examples) -> tuple[Model, Model]:
    """The weights, and the means and spreads by which the inputs are standardised."""
    rng = np.random.default_rng(0)
    table = examples["table"].astype(np.float32)
    rows = examples["rows"][examples["sides"] >= 0].astype(np.float32)
    scales = {"table_mean": table.mean(0), "table_spread": table.std(0).clip(LEAST_SPREAD)}
    scales |= {"rows_mean": rows.mean(0), "rows_spread": rows.std(0).clip(LEAST_SPREAD)}
    scales["table_mean"][0], scales["table_spread"][0] = 0, 1  # The bias.
    shapes = {"table": (table.shape[1], UNITS), "rows": (rows.shape[1], UNITS)}
    shapes |= {"second": (UNITS, SECOND_UNITS), "output": (SECOND_UNITS, 1), "kinds": len(KINDS)}
    return {name: rng.normal(0, 0.08, it).astype(np.float32) for name, it in shapes.items()}, scales


def _log_chances(model: Model, scales: Model, *inputs: jax.Array) -> jax.Array:
    """By side, and last for nobody. As `engine.cpu.planner.network` does it."""
    table, rows, sides, kinds = inputs
    table = (table - scales["table_mean"]) / scales["table_spread"]
    rows = (rows - scales["rows_mean"]) / scales["rows_spread"]
    first = rows @ model["rows"] + (table @ model["table"])[:, None]
    second = jax.nn.relu(jnp.where(jnp.arange(UNITS) == 0, 1, first)) @ model["second"]
    scores = first[..., 0] + (jax.nn.relu(second) @ model["output"])[..., 0]
    # Who plays a seat is known only here. Else the network would take signs of a weak player for
    # the causes of losing.
    scores += (jax.nn.one_hot(kinds, len(KINDS)) @ model["kinds"]) * 3 * (kinds > 0)
    members = jax.nn.one_hot(sides, MAX_SEATS)
    counts = members.sum(1)
    means = jnp.where(counts > 0, (scores[..., None] * members).sum(1) / counts.clip(1), -1e4)
    return jax.nn.log_softmax(jnp.pad(means, ((0, 0), (0, 1))))


_judge = jax.jit(_log_chances)


def _loss(model: Model, scales: Model, batch: list[jax.Array]) -> jax.Array:
    return -(batch[-1] * _log_chances(model, scales, *batch[:-1])).sum(1).mean()


def _aims(judged: np.ndarray, examples: Examples) -> np.ndarray:
    links, outcomes = examples["links"], np.eye(NOBODY + 1, dtype=np.float32)
    aims = np.where((links == ENDS)[:, None], outcomes[examples["winner"]], judged)
    # Backwards through all games at once.
    at = np.flatnonzero(links != GOES_ON)
    while len(at := at[(at > 0) & (links[at - 1] == GOES_ON)] - 1):
        later = LATER_SHARE * aims[at + 1] + (1 - LATER_SHARE) * judged[at + 1]
        aims[at] = (1 - DELAY_COST) * later + DELAY_COST * outcomes[NOBODY]
    return aims


def fit(model: Model, scales: Model, examples: Examples, steps: int, rate: float) -> Model:
    inputs = [examples[name] for name in INPUTS]
    aims = _aims(np.exp(judge_all(_judge, model, scales, inputs)), examples)
    sample = Sample([*inputs, aims], np.flatnonzero(examples["links"] != IS_CUT), BATCH)
    return descend(_loss, model, scales, [sample], steps, rate)


def whole_weights(model: Model, scales: Model) -> Weights:
    """For the engine, which does not standardise its inputs."""
    table = np.array(model["table"], float) / scales["table_spread"][:, None]
    rows = np.array(model["rows"], float) / scales["rows_spread"][:, None]
    table[0] -= scales["table_mean"] @ table + scales["rows_mean"] @ rows
    layers = {"TABLE": table, "SEAT": rows, "SECOND": model["second"], "OUTPUT": model["output"]}
    return {
        name: np.rint(np.array(it) * 2**WEIGHT_BITS).astype(int).tolist()
        for name, it in layers.items()
    }
