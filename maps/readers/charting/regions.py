"""Computes the regions' shallows, colours and name plates."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw

from engine.board import Board
from maps.layout import REGION_TINTS, Lane, Line, Point, plate_scale, plate_size
from maps.readers.charting.chart import as_line, signed_area
from maps.readers.charting.labelling import Labeller
from maps.readers.charting.outlines import arcs_of, rings_of
from maps.readers.charting.raster import Index, closed, grown, interior, values_at
from maps.readers.charting.survey import CELL, Survey

WATER_CELL = 2 * CELL
SHALLOWS_WIDTH, SHALLOWS_BRIDGE = 3, 6
"""In water cells: the width of the shallows, and half the widest strait that they span."""
LONGEST_SHOAL = 220
"""Pixels. Shallows extend along lanes within a region up to this length."""
PLATE_REACH = 100
PLATE_STEP = 12
PLATE_CLEARANCE = (44, 4)
"""Mostly room for the holder's emblem, which sticks out at the left."""


def waters(board: Board, survey: Survey, lanes: Sequence[Lane]) -> Index:
    """An index picture of each region's land and the water near it."""
    places = {region: at for at, region in enumerate(board.regions, start=1)}
    regions = np.array([0, *(places[each.region] for each in board.territories.values())])
    land = regions[survey.index[::2, ::2]].astype(np.uint16)
    along_lanes = Image.new("I", land.shape[::-1])
    for lane in lanes:
        one, other = (board.territories[end].region for end in lane.ends)
        if (
            one == other
            and not lane.faint
            and np.hypot(*np.subtract(lane.path[0], lane.path[-1])) < LONGEST_SHOAL
        ):
            path = [(x / WATER_CELL, y / WATER_CELL) for x, y in lane.path]
            ImageDraw.Draw(along_lanes).line(path, fill=places[one], width=2)
    land = np.where(land, land, np.asarray(along_lanes)).astype(np.uint16)
    framed = np.pad(grown(land, SHALLOWS_WIDTH), SHALLOWS_BRIDGE + 1)
    frame = slice(SHALLOWS_BRIDGE + 1, -SHALLOWS_BRIDGE - 1)
    return closed(framed, SHALLOWS_BRIDGE)[frame, frame]


def shallows(board: Board, water: Index) -> tuple[tuple[str, Line], ...]:
    """Outlines the shallows, largest first, so that an enclosed region is drawn on top."""
    ids = list(board.regions)
    parted = np.where(interior(water), water, 0).astype(np.uint16)
    rings = [
        (signed_area(ring), ids[number - 1], as_line(ring * WATER_CELL))
        for number, found in rings_of(arcs_of(parted, 12, 0.08)).items()
        for ring in found
    ]
    return tuple((region, ring) for area, region, ring in sorted(rings, reverse=True) if area > 12)


def tints(board: Board, water: Index) -> dict[str, int]:
    """Picks a colour for each region, different from its neighbours' where possible."""
    ids = list(board.regions)
    near: dict[str, Counter[str]] = defaultdict(Counter)
    for one, other in ((water[1:], water[:-1]), (water[:, 1:], water[:, :-1])):
        meet = (one != other) & (one > 0) & (other > 0)
        for here, there in zip(one[meet].tolist(), other[meet].tolist(), strict=True):
            near[ids[here - 1]][ids[there - 1]] += 1
    for source, targets in board.borders.items():
        near[board.territories[source].region].update(board.region_of(t).id for t in targets)
    chosen: dict[str, int] = {}
    for region in sorted(ids, key=lambda each: -len(near[each])):
        clashes, uses = [0] * REGION_TINTS, Counter(chosen.values())
        for other_region, tint in chosen.items():
            clashes[tint] += near[region][other_region] + near[other_region][region]
        chosen[region] = min((clashes[tint], uses[tint], tint) for tint in range(REGION_TINTS))[2]
    return {region: chosen[region] for region in ids}


def plates(board: Board, survey: Survey, water: Index, labeller: Labeller) -> dict[str, Point]:
    """Places name plates at sea or on the region's land. Skips those with no room or bonus."""
    axes = (np.arange(PLATE_STEP, side, PLATE_STEP) for side in survey.size)
    grid = np.stack(np.meshgrid(*axes), axis=-1).reshape(-1, 2).astype(float)
    whose = values_at(water, grid, WATER_CELL)
    placed = {}
    by_worth = sorted(enumerate(board.regions.values(), start=1), key=lambda item: -item[1].bonus)
    for number, region in by_worth:
        size = np.array(plate_size(region.name)) * plate_scale(labeller.scale) + PLATE_CLEARANCE
        own = grid[whose == number]
        if not len(own) or not region.bonus:
            continue
        reach = size / 2 + PLATE_REACH
        around = ((grid > own.min(axis=0) - reach) & (grid < own.max(axis=0) + reach)).all(axis=1)
        middles = grid[around & ((whose == 0) | (whose == number))]
        middles = middles[labeller.is_free(middles, size)]
        if not len(middles):
            continue
        owners, on_lanes = labeller.beneath(middles, size)
        members = [board.order[each] + 1 for each in board.members[region.id]]
        on_own = np.isin(owners, members).mean(axis=1)
        on_others = (owners > 0).mean(axis=1) - on_own
        shore = own[:: 1 + len(own) // 150]
        gaps = np.hypot(
            *((np.abs(middles[:, None, n] - shore[:, n]) - size[n] / 2).clip(0) for n in (0, 1))
        ).min(axis=1)
        costs = gaps + 150 * on_own + 2000 * on_others
        costs += 0.1 * np.hypot(*(middles - own.mean(axis=0)).T)
        costs[(gaps > PLATE_REACH) | (on_others > 0.06) | (on_lanes > 0.02)] = np.inf
        if np.isfinite(costs.min()):
            middle = middles[costs.argmin()]
            labeller.take(middle, size)
            placed[region.id] = (float(middle[0]) + PLATE_CLEARANCE[0] / 4, float(middle[1]))
    return placed
