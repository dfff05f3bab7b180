"""A second network, which corrects the first one's chance by a closer look at the map.

It sums up the territories by region, the regions over the map, and the rivals over the table.
"""

from math import sqrt

from engine.cpu.planner import refinement_weights
from engine.cpu.planner.features import Features
from engine.cpu.planner.layers import Layer
from engine.cpu.planner.map_features import RegionFeatures, regions_of
from engine.cpu.planner.network import INPUT_SCALE, WEIGHT_BITS, odds_of, quantise, score_from

OWN_LAND_LAYER = Layer(refinement_weights.OWN_LAND)
RIVAL_LAND_LAYER = Layer(refinement_weights.RIVAL_LAND)
REGION_LAYER = Layer(refinement_weights.REGION)
RIVAL_LAYER = Layer(refinement_weights.RIVAL)
WHOLE_LAYER = Layer(refinement_weights.WHOLE)
DEEP_LAYER = Layer(refinement_weights.DEEP)
CORRECTION_LAYER = Layer(refinement_weights.CORRECTION)
REGION_UNITS = 32
"""The first half count by the region's bonus, and the others by its size."""


def refined_chance(features: Features, chance: float) -> float:
    totals, half = [0.0] * REGION_UNITS, REGION_UNITS // 2
    for region in regions_of(features):
        units = _region_units(region)
        for unit in range(REGION_UNITS):
            if units[unit] > 0:
                share = region.bonus_share if unit < half else region.size_share
                totals[unit] += share * units[unit]
    whole = whole_inputs(features, chance)
    inputs = quantise(whole) + [int(each) >> WEIGHT_BITS for each in totals]
    inputs += [each >> WEIGHT_BITS for each in RIVAL_LAYER.pool(rival_rows(features), INPUT_SCALE)]
    first = [each >> WEIGHT_BITS for each in WHOLE_LAYER.apply(inputs)]
    odds = odds_of(whole[-1] + score_from(first, DEEP_LAYER, CORRECTION_LAYER))
    return odds / (1 + odds)


def whole_inputs(features: Features, chance: float) -> list[float]:
    """The table's, our seat's, and last the first network's chance, as close to log-odds."""
    root = sqrt(sqrt(sqrt(sqrt((chance + 1e-4) / (1 - chance + 1e-4)))))
    return features.table + features.rows[-1] + [8 * (root - 1 / root)]


def rival_rows(features: Features) -> list[list[float]]:
    return [[1.0] + row for row in features.rows[: len(features.rows) - 1]]


def _region_units(region: RegionFeatures) -> list[int]:
    own = OWN_LAND_LAYER.pool(region.own_land, INPUT_SCALE)
    rival = RIVAL_LAND_LAYER.pool(region.rival_land, INPUT_SCALE)
    land = [(own[unit] + rival[unit]) >> WEIGHT_BITS for unit in range(len(own))]
    return REGION_LAYER.apply([int(each * INPUT_SCALE) for each in region.row] + land)
