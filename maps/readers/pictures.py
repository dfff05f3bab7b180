"""Makes an index picture from Domination's map image, or by flood-filling Conquest's."""

import warnings
from collections import Counter, defaultdict
from collections.abc import Sequence
from io import BytesIO

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from engine.translation import _
from maps.errors import MapError
from maps.layout import Point
from maps.readers.bundle import File
from maps.readers.charting.raster import Index, interior, patches
from maps.readers.domination import NO_TERRITORY
from maps.readers.limits import MOST_PIXELS

FORMATS = ("BMP", "GIF", "PNG", "JPEG")
LEAST_BODY = 0.15
"""A filled area with a smaller share of interior pixels is a drawn line, not land."""
LEAST_ISLET, SHORTEST_LINE = 2, 40
"""Pixels. A filled area between these sizes is an islet, however thin."""
NUDGE = 3
"""How many pixels to search around a territory's point if it lies on a drawn line."""
SEA_SHARE = 0.2
"""An area that covers this share of the picture and most of its edge is the sea."""
JPEG_WHITE = 190


class UnreadablePictureError(Exception):
    """The picture cannot be decoded. The map can still be drawn as a diagram."""


def open_picture(file: File) -> Image.Image:
    most = MOST_PIXELS // 10**6
    try:
        with warnings.catch_warnings(action="ignore"):
            picture = Image.open(BytesIO(file.data), formats=FORMATS)
            if picture.width * picture.height > MOST_PIXELS:
                raise MapError(
                    _("{file}: {width} × {height} is over the limit of {limit} megapixels.").format(
                        file=file.name, width=picture.width, height=picture.height, limit=most
                    )
                )
            colours = picture.convert("RGB")
    except (MapError, MemoryError):
        raise
    except Image.DecompressionBombError as error:
        raise MapError(
            _("{file}: it is over the limit of {limit} megapixels.").format(
                file=file.name, limit=most
            )
        ) from error
    except Exception as error:  # Each of Pillow's decoders has errors of its own.
        raise UnreadablePictureError from error
    if picture.format == "JPEG":
        colours.info["lossy"] = True
    return colours


def index_by_blue(picture: Image.Image, numbers: Sequence[int]) -> Index:
    places = np.zeros(256, np.uint16)
    for place, number in enumerate(numbers, start=1):
        if 0 <= number < NO_TERRITORY:
            places[number] = place
    return places.take(np.asarray(picture.getchannel("B"), np.uint8))


def index_by_filling(picture: Image.Image, points: Sequence[Point | None]) -> Index:
    """Flood-fills from each point. Points in one area split it by distance."""
    colours = _colours(picture)
    areas = patches(colours)
    sizes = np.bincount(areas.ravel())
    is_land = np.bincount(areas[interior(areas)], minlength=len(sizes)) >= LEAST_BODY * sizes
    is_land |= (sizes >= LEAST_ISLET) & (sizes < SHORTEST_LINE)
    rim = np.concatenate((areas[0], areas[-1], areas[:, 0], areas[:, -1]))
    widest, on_rim = Counter(rim.tolist()).most_common(1)[0]
    if on_rim > len(rim) / 2 and sizes[widest] > SEA_SHARE * areas.size:
        is_land[widest] = False
    seeds = {
        place: (int(point[1]), int(point[0]))
        for place, point in enumerate(points, start=1)
        if point and 0 <= point[0] < picture.width and 0 <= point[1] < picture.height
    }
    usual = Counter(colours[seed] for seed in seeds.values()).most_common(1)
    holders: dict[int, list[int]] = defaultdict(list)
    for place, seed in sorted(seeds.items(), key=lambda item: not is_land[areas[item[1]]]):
        for y, x in _around(seed, areas.shape):
            area = int(areas[y, x])
            if is_land[area] and (
                (y, x) == seed or (colours[y, x] == usual[0][0] and area not in holders)
            ):
                holders[area].append(place)
                break
    owners = np.zeros(len(sizes), np.uint16)
    owners[list(holders)] = [places[0] for places in holders.values()]
    index = owners[areas]
    for area, places in holders.items():
        if len(places) > 1:
            _share_out(index, areas == area, {place: seeds[place] for place in places})
    return index


def _colours(picture: Image.Image) -> NDArray[np.uint32]:
    if picture.info.get("lossy"):
        # JPEG noise makes all pixels differ, so only tell white from the rest.
        return np.array(np.asarray(picture).min(axis=2) > JPEG_WHITE, np.uint32)
    packed = np.frombuffer(picture.tobytes("raw", "RGBX"), np.uint32)
    return packed.reshape(picture.height, picture.width)


def _around(seed: tuple[int, int], shape: tuple[int, ...]) -> list[tuple[int, int]]:
    """The pixels around the seed, nearest first."""
    rows, columns = (
        range(max(0, at - NUDGE), min(side, at + NUDGE + 1))
        for at, side in zip(seed, shape, strict=True)
    )
    pixels = ((y, x) for y in rows for x in columns)
    return sorted(pixels, key=lambda at: (at[0] - seed[0]) ** 2 + (at[1] - seed[1]) ** 2)


def _share_out(index: Index, area: NDArray[np.bool_], seeds: dict[int, tuple[int, int]]) -> None:
    ys, xs = (each.astype(np.float32) for each in np.nonzero(area))
    nearest = np.full(len(ys), np.inf, np.float32)
    owners = np.zeros(len(ys), np.uint16)
    for place, (y, x) in seeds.items():
        distance = (ys - y) ** 2 + (xs - x) ** 2
        owners[distance < nearest] = place
        np.minimum(nearest, distance, out=nearest)
    index[area] = owners
