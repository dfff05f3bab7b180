"""A second network, which corrects the first one's chance by a closer look at the map.

It sums up the territories by region, the regions over the map, and the rivals over the table.
It has one set of weights for duels, and one for more seats.
"""

from math import sqrt

from engine.cpu.planner import duel_weights, refinement_weights
from engine.cpu.planner.features import Features
from engine.cpu.planner.layers import Layer
from engine.cpu.planner.map_features import RegionFeatures, regions_of
from engine.cpu.planner.network import INPUT_SCALE, WEIGHT_BITS, odds_of, quantise, score_from

LAYER_NAMES = ("OWN_LAND", "RIVAL_LAND", "REGION", "RIVAL", "WHOLE", "DEEP", "CORRECTION")
OWN_LAND, RIVAL_LAND, REGION, RIVAL, WHOLE, DEEP, CORRECTION = range(len(LAYER_NAMES))
CROWD_LAYERS = [Layer(getattr(refinement_weights, name)) for name in LAYER_NAMES]
DUEL_LAYERS = [Layer(getattr(duel_weights, name)) for name in LAYER_NAMES]


def refined_chance(features: Features, chance: float) -> float:
    layers = DUEL_LAYERS if features.survey.scenario.terms.is_refined_duel() else CROWD_LAYERS
    count = layers[REGION].units
    # The first half of a region's units count by its bonus, and the others by its size.
    totals, half = [0.0] * count, count // 2
    for region in regions_of(features):
        units = _region_units(region, layers)
        for unit in range(count):
            if units[unit] > 0:
                share = region.bonus_share if unit < half else region.size_share
                totals[unit] += share * units[unit]
    whole = whole_inputs(features, chance)
    inputs = quantise(whole) + [int(each) >> WEIGHT_BITS for each in totals]
    rivals = layers[RIVAL].pool(rival_rows(features), INPUT_SCALE)
    inputs += [each >> WEIGHT_BITS for each in rivals]
    first = [each >> WEIGHT_BITS for each in layers[WHOLE].apply(inputs)]
    odds = odds_of(whole[-1] + score_from(first, layers[DEEP], layers[CORRECTION]))
    return odds / (1 + odds)


def whole_inputs(features: Features, chance: float) -> list[float]:
    """The table's, our seat's, and last the first network's chance, as close to log-odds."""
    root = sqrt(sqrt(sqrt(sqrt((chance + 1e-4) / (1 - chance + 1e-4)))))
    return features.table + features.rows[-1] + [8 * (root - 1 / root)]


def rival_rows(features: Features) -> list[list[float]]:
    return [[1.0] + row for row in features.rows[: len(features.rows) - 1]]


def _region_units(region: RegionFeatures, layers: list[Layer]) -> list[int]:
    own = layers[OWN_LAND].pool(region.own_land, INPUT_SCALE)
    rival = layers[RIVAL_LAND].pool(region.rival_land, INPUT_SCALE)
    land = [(own[unit] + rival[unit]) >> WEIGHT_BITS for unit in range(len(own))]
    return layers[REGION].apply([int(each * INPUT_SCALE) for each in region.row] + land)
