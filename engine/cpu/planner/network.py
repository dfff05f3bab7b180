"""Our side's chance to win, as the network judges it."""

from engine.cpu.planner import weights
from engine.cpu.planner.battles import growth
from engine.cpu.planner.features import Features
from engine.cpu.planner.layers import Layer

INPUT_SCALE = 1 << 16
WEIGHT_BITS = 12
LARGEST_INPUT = 20.0
"""Only a freak position has more. The limit keeps every sum within 64 bits."""
TABLE_LAYER = Layer(weights.TABLE)
SEAT_LAYER = Layer(weights.SEAT)
SECOND_LAYER = Layer(weights.SECOND)
OUTPUT_LAYER = Layer(weights.OUTPUT)


def side_chance(features: Features, side: int, extra_score: float) -> float:
    """Each side's odds grow with its seats' mean score. A game that drags on goes to nobody."""
    shared = TABLE_LAYER.apply(quantise(features.table))
    count = max([each.side for each in features.seats]) + 1
    scores, seats = [0.0] * count, [0] * count
    for index in range(len(features.rows)):
        scores[features.seats[index].side] += _score(shared, features.rows[index])
        seats[features.seats[index].side] += 1
    own, total = 0.0, 1.0
    for each in range(count):
        if seats[each]:
            odds = odds_of(scores[each] / seats[each] + (extra_score if each == side else 0.0))
            total += odds
            if each == side:
                own = odds
    return own / total


def odds_of(score: float) -> float:
    return growth(min(score, 100.0)) if score > 0 else 1 / growth(min(-score, 100.0))


def quantise(inputs: list[float]) -> list[int]:
    if max(inputs) > LARGEST_INPUT or min(inputs) < -LARGEST_INPUT:
        inputs = [max(-LARGEST_INPUT, min(each, LARGEST_INPUT)) for each in inputs]
    return [int(each * INPUT_SCALE) for each in inputs]


def _score(shared: list[int], row: list[float]) -> float:
    own = SEAT_LAYER.apply(quantise(row))
    first = [(own[unit] + shared[unit]) >> WEIGHT_BITS for unit in range(len(own))]
    return score_from(first, SECOND_LAYER, OUTPUT_LAYER)


def score_from(first: list[int], second_layer: Layer, output_layer: Layer) -> float:
    # The first unit goes straight to the score, and its place carries the next layer's bias.
    direct = first[0]
    first[0] = INPUT_SCALE
    second = second_layer.apply([each if each > 0 else 0 for each in first])
    output = output_layer.apply([each >> WEIGHT_BITS if each > 0 else 0 for each in second])
    return (direct + (output[0] >> WEIGHT_BITS)) / INPUT_SCALE
