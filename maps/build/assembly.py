"""Builds one map from its source."""

from collections.abc import Mapping
from itertools import combinations

import shapely
from shapely import MultiPolygon
from shapely.geometry.base import BaseGeometry

from engine.board import Board, BoardError, Region, Territory
from maps.bonus import entries, region_bonus
from maps.build.labels import place_labels
from maps.build.land import draw_up
from maps.build.pieces import as_line
from maps.build.proof import proofread
from maps.build.source import MapSource
from maps.build.waters import lay_lanes, shallows
from maps.errors import MapError
from maps.game_map import GameMap
from maps.layout import Layout, Line

LEAST_BORDER = 3
"""Pixels. Territories that share less than this only meet at a corner."""


def assemble(source: MapSource) -> GameMap:
    lands = draw_up(source)
    lanes = lay_lanes(source, lands)
    land_borders = _land_borders(lands)
    board = _board(source, [*land_borders, *(lane.ends for lane in lanes)])
    regions = {
        region: shapely.union_all([lands[member] for member in members])
        for region, members in board.members.items()
    }
    waters = shallows(regions)
    shapes, plates = place_labels(source, lands, lanes, waters)
    layout = Layout(
        size=source.size,
        shapes=shapes,
        plates=plates,
        lanes=lanes,
        frontiers=_frontiers(board, land_borders),
        shallows=waters,
        wraps=any(lane.across_edge for lane in source.lanes),
    )
    built = GameMap(source.name, source.description, board, layout, source.rules)
    proofread(built)
    return built


def _land_borders(lands: Mapping[str, MultiPolygon]) -> dict[tuple[str, str], BaseGeometry]:
    outlines = {territory: land.boundary for territory, land in lands.items()}
    shared = {
        (one, other): outlines[one].intersection(outlines[other])
        for one, other in combinations(lands, 2)
    }
    return {pair: line for pair, line in shared.items() if line.length >= LEAST_BORDER}


def _board(source: MapSource, pairs: list[tuple[str, str]]) -> Board:
    borders: dict[str, list[str]] = {territory.id: [] for territory in source.territories}
    for one, other in pairs:
        borders[one].append(other)
        borders[other].append(one)
    regions, territories = [], []
    for region in source.regions:
        members = [territory.id for territory in region.territories]
        bonus = region.bonus or region_bonus(len(members), entries(members, borders))
        regions.append(Region(region.id, region.name, bonus))
        territories += [
            Territory(each.id, each.name, region.id, tuple(borders[each.id]), each.code)
            for each in region.territories
        ]
    try:
        return Board(source.id, regions, territories)
    except BoardError as error:
        raise MapError(f"{source.id}: {error}.") from error


def _frontiers(board: Board, borders: Mapping[tuple[str, str], BaseGeometry]) -> tuple[Line, ...]:
    between_regions = [
        line
        for (one, other), line in borders.items()
        if board.region_of(one) != board.region_of(other)
    ]
    joined = shapely.line_merge(shapely.union_all(between_regions))
    return tuple(as_line(line) for line in shapely.get_parts(joined))
