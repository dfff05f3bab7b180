"""Traces smooth outlines in an index picture. Neighbours share each arc, so no gap opens."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import shapely

from maps.readers.charting.chart import signed_area
from maps.readers.charting.raster import Index, Points


@dataclass(frozen=True, slots=True)
class Arc:
    """A stretch of outline from one junction to the next."""

    left: int
    right: int
    points: Points


def edge_count(index: Index) -> int:
    return int((index[1:] != index[:-1]).sum() + (index[:, 1:] != index[:, :-1]).sum())


def arcs_of(index: Index, smoothing: int, tolerance: float) -> list[Arc]:
    framed = np.pad(index, 1)
    level = np.argwhere(framed[1:] != framed[:-1])[:, ::-1] + (0, 1)
    upright = np.argwhere(framed[:, 1:] != framed[:, :-1])[:, ::-1] + (1, 0)
    starts, ends = np.vstack((level, upright)), np.vstack((level + (1, 0), upright + (0, 1)))  # noqa: RUF005
    if not len(starts):
        return []
    edges = shapely.multilinestrings(
        np.asarray(shapely.linestrings(np.stack((starts, ends), axis=1)))
    )
    merged = shapely.get_parts(shapely.line_merge(edges))
    points, owners = shapely.get_coordinates(merged, return_index=True)
    firsts = np.flatnonzero(np.diff(owners, prepend=-1))
    middles = (points[firsts] + points[firsts + 1]) / 2
    aside = (points[firsts + 1] - points[firsts])[:, ::-1] * (-0.5, 0.5)
    left, right = (
        framed[tuple((middles + side * aside).astype(int).T[::-1])].tolist() for side in (-1, 1)
    )
    inner = np.flatnonzero(owners[:-2] == owners[2:]) + 1
    for _ in range(smoothing):
        points[inner] = (points[inner - 1] + 2 * points[inner] + points[inner + 1]) / 4
    lines = shapely.simplify(np.asarray(shapely.linestrings(points - 1, indices=owners)), tolerance)
    return [
        Arc(left[at], right[at], shapely.get_coordinates(line)) for at, line in enumerate(lines)
    ]


def rings_of(arcs: Iterable[Arc]) -> dict[int, list[Points]]:
    """Each number's outer outlines, largest first. Holes are left out."""
    leaving: dict[int, dict[bytes, list[Points]]] = defaultdict(lambda: defaultdict(list))
    for arc in arcs:
        for number, points in ((arc.right, arc.points), (arc.left, arc.points[::-1])):
            if number:
                leaving[number][points[0].tobytes()].append(points)
    rings = {}
    for number, ways in leaving.items():
        found = []
        for start, onward in list(ways.items()):
            while onward:
                pieces = [onward.pop()]
                while (end := pieces[-1][-1].tobytes()) != start:
                    pieces.append(ways[end].pop())
                found.append(np.vstack([piece[:-1] for piece in pieces]))
        measured = sorted(((signed_area(ring), at) for at, ring in enumerate(found)), reverse=True)
        rings[number] = [found[at] for area, at in measured if area > 0]
    return rings
