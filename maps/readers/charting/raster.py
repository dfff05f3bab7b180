"""Operations on index pictures, in which a pixel is 0 for sea or its territory's index plus 1."""

from collections.abc import Iterable
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

Index = NDArray[np.uint16]
Mask = NDArray[np.bool_]
Points = NDArray[np.float64]
"""An array with one (x, y) row per point."""
Value = TypeVar("Value", bound=np.generic)

_ALL, _FIRST, _LAST = slice(None), slice(None, -1), slice(1, None)
_SIDES = (
    ((_FIRST, _ALL), (_LAST, _ALL)),
    ((_LAST, _ALL), (_FIRST, _ALL)),
    ((_ALL, _FIRST), (_ALL, _LAST)),
    ((_ALL, _LAST), (_ALL, _FIRST)),
)
_CORNERS = (
    ((_FIRST, _FIRST), (_LAST, _LAST)),
    ((_LAST, _LAST), (_FIRST, _FIRST)),
    ((_FIRST, _LAST), (_LAST, _FIRST)),
    ((_LAST, _FIRST), (_FIRST, _LAST)),
)
"""Pairs of slices that line up each pixel with one of its neighbours."""


def _neighbours(step: int) -> tuple[tuple[tuple[slice, slice], tuple[slice, slice]], ...]:
    """Includes the diagonals at every other step, so that growth is roughly circular."""
    return _SIDES + _CORNERS if step % 2 else _SIDES


def patches(picture: NDArray[np.integer]) -> NDArray[np.int32]:
    """Labels the connected areas of equal value (connected-component labelling)."""
    starts = np.ones(picture.shape, bool)
    starts[:, 1:] = picture[:, 1:] != picture[:, :-1]
    runs = np.cumsum(starts, dtype=np.int32).reshape(picture.shape)
    joined = (picture[1:] == picture[:-1]) & (starts[1:] | starts[:-1])
    upper, lower = runs[:-1][joined], runs[1:][joined]
    root = np.arange(runs[-1, -1] + 1, dtype=np.int32)
    while len(upper):
        np.minimum.at(root, np.maximum(upper, lower), np.minimum(upper, lower))
        while not np.array_equal(above := root[root], root):
            root = above
        apart = root[upper] != root[lower]
        upper, lower = root[upper[apart]], root[lower[apart]]
    return root[runs]


def interior(picture: NDArray[np.integer]) -> Mask:
    """A mask of the pixels that equal their four neighbours."""
    inside = np.ones(picture.shape, bool)
    for here, there in _SIDES:
        inside[here] &= picture[here] == picture[there]
    return inside


def shrunk(mask: Mask, step: int) -> Mask:
    kept = mask.copy()
    for here, there in _neighbours(step):
        kept[here] &= mask[there]
    return kept


def depths(index: Index, deepest: int) -> NDArray[np.uint8]:
    """Each land pixel's distance from its territory's edge, up to `deepest`."""
    depth = (index > 0).astype(np.uint8)
    inside = interior(index) & (index > 0)
    for step in range(1, deepest):
        depth += inside
        inside = shrunk(inside, step)
    return depth


def grown(index: Index, steps: int) -> Index:
    """Expands the territories into the sea by `steps` pixels (dilation)."""
    for step in range(steps):
        before, index = index, index.copy()
        for here, there in _neighbours(step):
            np.copyto(index[here], before[there], where=index[here] == 0)
    return index


def closed(index: Index, steps: int) -> Index:
    """Fills gaps up to twice `steps` wide, without moving the open coast (closing)."""
    wider = grown(index, steps)
    land = wider > 0
    for step in range(steps):
        land = shrunk(land, step)
    return np.where(land | (index > 0), wider, 0).astype(np.uint16)


def painted(size: tuple[int, int], rings: Iterable[tuple[int, Points]], cell: float) -> Index:
    """Makes an index picture by filling each ring with its number, later ones on top."""
    picture = Image.new("I", (int(size[0] / cell), int(size[1] / cell)))
    draw = ImageDraw.Draw(picture)
    for number, ring in rings:
        draw.polygon((ring / cell).ravel().tolist(), fill=number)
    return np.asarray(picture).astype(np.uint16)


def values_at(picture: NDArray[Value], points: Points, cell: float) -> NDArray[Value]:
    """The pixel values at the points, which are clamped to the picture."""
    cells = (points / cell).astype(np.intp)
    height, width = picture.shape
    rows, columns = cells[..., 1].clip(0, height - 1), cells[..., 0].clip(0, width - 1)
    values: NDArray[Value] = picture.take(rows * width + columns)
    return values
