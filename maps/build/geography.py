"""Reads and writes the atlas files: province outlines on an integer grid."""

import json
import lzma
from collections.abc import Container, Iterable, Mapping, Sequence
from itertools import accumulate, groupby, pairwise
from pathlib import Path

from maps.errors import MapError
from maps.layout import Line

ATLAS_FOLDER = Path(__file__).parent.parent / "atlases"

Outline = Sequence[Sequence[float]]


def atlas_path(name: str) -> Path:
    path = ATLAS_FOLDER / f"{name}.json.xz"
    if not path.is_file():
        raise MapError(f"There is no atlas {name!r}.")
    return path


def read_atlas(
    name: str, coarseness: int = 1, countries: Container[str] | None = None
) -> dict[str, list[Line]]:
    """Returns outlines by `country/Province`, optionally only for some `countries`."""
    atlas = json.loads(lzma.decompress(atlas_path(name).read_bytes()))
    return {
        province: [ring for steps in rings if (ring := _decode(steps, atlas["grid"], coarseness))]
        for province, rings in atlas["provinces"].items()
        if countries is None or province.partition("/")[0] in countries
    }


def write_atlas(path: Path, provinces: Mapping[str, Iterable[Outline]], grid: float) -> None:
    """Writes outlines snapped to a grid, which moves both sides of a border alike."""
    encoded = {
        province: [steps for ring in rings if (steps := _encode(ring, grid))]
        for province, rings in provinces.items()
    }
    text = json.dumps({"grid": grid, "provinces": encoded}, separators=(",", ":"), sort_keys=True)
    path.write_bytes(lzma.compress(text.encode()))


def _encode(ring: Outline, grid: float) -> list[int]:
    cells = [(round(point[0] / grid), round(point[1] / grid)) for point in ring]
    if len(set(cells)) < 3:
        return []
    moves = ((u - x, v - y) for (x, y), (u, v) in pairwise(cells))
    return [*cells[0], *(step for move in moves if move != (0, 0) for step in move)]


def _decode(steps: list[int], grid: float, coarseness: int) -> Line:
    xs, ys = ([at // coarseness for at in accumulate(steps[axis::2])] for axis in (0, 1))
    cells = [cell for cell, _ in groupby(zip(xs, ys, strict=True))]
    if len(set(cells)) < 3:
        return ()
    return tuple((x * grid * coarseness, y * grid * coarseness) for x, y in cells)
