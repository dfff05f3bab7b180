"""Finds room for labels: on their own territory if they fit, else on the nearest open water.

Every position is scored at once, as a coarse greyscale picture, so that this is quick enough for
close-ups during play and needs nothing but Pillow.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from maps.layout import Box, Line, Point, box_around

EDGE_MARGIN = 6
CALLOUT_REACH = 420
"""At this distance from its territory, open water is no better than anywhere else."""
CALLOUT_LAND_WEIGHT = 0.6
CENTRING_WEIGHT = 0.25
FOOTPRINT, FIRM_SHARE = (44, 44), 0.85
"""A badge counts as on a territory if this share of a box around its number is."""


@dataclass(frozen=True, slots=True)
class Spot:
    middle: Point
    fit: float
    """The share of the label that lies on its own territory."""


class Placer:
    """Places labels one at a time, without overlaps."""

    def __init__(self, size: tuple[int, int], land: Iterable[Line], cell: int) -> None:
        self._size = size
        self._cell = cell
        self._grid = (size[0] // cell, size[1] // cell)
        self._land = self.area(land)
        self._taken = Image.new("L", self._grid)

    def area(self, rings: Iterable[Line]) -> Image.Image:
        """The cells that these outlines cover."""
        cells = Image.new("L", self._grid)
        draw = ImageDraw.Draw(cells)
        for ring in rings:
            draw.polygon([(x / self._cell, y / self._cell) for x, y in ring], fill=255)
        return cells

    def take(self, box: Box) -> None:
        ImageDraw.Draw(self._taken).rectangle([edge / self._cell for edge in box], fill=255)

    def take_line(self, line: Line) -> None:
        points = [(x / self._cell, y / self._cell) for x, y in line]
        ImageDraw.Draw(self._taken).line(points, fill=255, width=2)

    def inside(self, area: Image.Image, size: Point, foot: float | None = None) -> Spot | None:
        """The free place where a label lies most on the area, and nearest to its middle.

        `foot` says how far below the label's middle its badge is, which must then be on the area.
        """
        cover = self._cover(area, size)
        depth = area.filter(ImageFilter.GaussianBlur(max(size) / 2 / self._cell))
        score = Image.blend(cover, depth, CENTRING_WEIGHT)
        if foot is not None:
            drop = round(foot / self._cell)
            footing = self._cover(area, FOOTPRINT)
            firm = footing.point(lambda share: 255 if share > 255 * FIRM_SHARE else 0)
            score = ImageChops.darker(score, firm.crop((0, drop, area.width, area.height + drop)))
        best = self._best(score, size)
        if best is None:
            return None
        cell = (int(best[0] / self._cell), int(best[1] / self._cell))
        return Spot(best, cover.tobytes()[cell[1] * cover.width + cell[0]] / 255)

    def beside(self, point: Point, size: Point) -> Point | None:
        """The free place nearest to a point, on water if there is some in reach."""
        reach = round(CALLOUT_REACH / self._cell)
        glow = ImageChops.invert(Image.radial_gradient("L")).resize((2 * reach, 2 * reach))
        nearness = Image.new("L", self._grid)
        x, y = (round(each / self._cell) - reach for each in point)
        nearness.paste(glow, (x, y))
        dry = self._cover(self._land, size).point(lambda value: value * CALLOUT_LAND_WEIGHT)
        # At least 1, so that any free place beats none.
        return self._best(ImageChops.subtract(nearness, dry).point([1, *range(1, 256)]), size)

    def _cover(self, area: Image.Image, size: Point) -> Image.Image:
        width, height = (max(0.0, (side / self._cell - 1) / 2) for side in size)
        return area.filter(ImageFilter.BoxBlur((width, height)))

    def _best(self, score: Image.Image, size: Point) -> Point | None:
        # One axis at a time, or a single taken cell would be averaged away.
        blocked = self._taken
        across, down = (math.ceil(side / 2 / self._cell) for side in size)
        for radius in ((across, 0), (0, down)):
            blocked = blocked.filter(ImageFilter.BoxBlur(radius)).point([0] + [255] * 255)
        middle = (self._size[0] / 2, self._size[1] / 2)
        room = (
            self._size[0] - size[0] - 2 * EDGE_MARGIN,
            self._size[1] - size[1] - 2 * EDGE_MARGIN,
        )
        left, top, right, bottom = (round(edge / self._cell) for edge in box_around(middle, room))
        if left >= right or top >= bottom:
            return None
        free = ImageChops.subtract(score, blocked).crop((left, top, right, bottom))
        scores = free.tobytes()
        top_score = next((each for each in range(255, 0, -1) if each in scores), 0)
        if top_score == 0:
            return None
        ties = _cells_scoring(top_score, scores, free.width)
        centre = (sum(x for x, _ in ties) / len(ties), sum(y for _, y in ties) / len(ties))
        x, y = min(ties, key=lambda cell: math.dist(cell, centre))
        return (left + x + 0.5) * self._cell, (top + y + 0.5) * self._cell


def _cells_scoring(score: int, scores: bytes, width: int) -> list[Point]:
    cells: list[Point] = []
    at = scores.find(score)
    while at >= 0:
        cells.append((at % width, at // width))
        at = scores.find(score, at + 1)
    return cells
