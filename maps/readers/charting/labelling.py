"""Places every badge and code, as large as there is room for and without overlaps.

Each label starts as a small badge without its code. All then grow a size at a time, moving within
their territories. One that stays much smaller than the rest becomes a call-out at sea.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from statistics import median_low

import numpy as np
from PIL import Image, ImageDraw

from maps.layout import BADGE_SIZE, Lane, Point, code_scale, code_size
from maps.readers.charting.raster import Index, Mask, Points
from maps.readers.charting.survey import CELL, Survey

SCALES = (0.36, 0.44, 0.52, 0.62, 0.72, 0.85, 1.0)
LEAST_SHARE_GROWN = 0.25
"""A size that a smaller share of labels reach is not used: those few would look more important."""
MOST_HARM = 0.3
"""The share of a label that may lie on other territories, if they are small."""
SMALL_NEIGHBOUR, LEAST_HARM = 2.5, 0.3
"""Covering a territory over this many times the label's area counts less, down to this share."""
FULL_DISC = 44
"""The radius of a disc that holds a full-size label."""
LEAST_DISC_SCALE = 0.3
LANE_COST = 1.2
OFF_HEART_COST = 0.002
ABREAST_COST = 0.06
CALLOUT_BELOW = 0.65
CALLOUT_REACH = 130
EDGE_MARGIN = 4

PROBE_ROWS = 6


@dataclass(frozen=True, slots=True)
class Form:
    """A label's size, and where its badge and code lie from its middle."""

    scale: float
    size: Points
    badge: Points
    code: Points | None


@dataclass(frozen=True, slots=True)
class Placed:
    form: Form
    middle: Points
    callout: bool = False

    @property
    def badge(self) -> Point:
        return _rounded(self.middle + self.form.badge)

    @property
    def code(self) -> Point | None:
        return None if self.form.code is None else _rounded(self.middle + self.form.code)


def _rounded(point: Points) -> Point:
    return round(float(point[0]), 1), round(float(point[1]), 1)


def spiral(reach: float, step: float) -> Points:
    """Offsets that cover a disc evenly, the shortest first."""
    turns = np.arange(int(np.pi * (reach / step) ** 2))
    radii = step * np.sqrt(turns / np.pi)
    return np.column_stack((radii * np.cos(2.4 * turns), radii * np.sin(2.4 * turns)))


@cache
def _probes(count: int) -> Points:
    """Sample offsets along one side of a label, as shares of that side."""
    return np.linspace(-0.45, 0.45, count)


def _bare(scale: float) -> Form:
    return Form(scale, np.array(BADGE_SIZE) * scale, np.zeros(2), None)


def _coded(scale: float, code: str, side: int = 0) -> Form:
    """A badge with its code above it (side 0), at its left (-1) or at its right (1)."""
    badge, text = np.array(BADGE_SIZE) * scale, np.array(code_size(code)) * code_scale(scale)
    way = np.array([side, 0] if side else [0, -1])
    size = np.where(way, badge + text, np.maximum(badge, text))
    return Form(scale, size, -way * text / 2, way * badge / 2)


class Labeller:
    def __init__(self, survey: Survey, lanes: Sequence[Lane], codes: Sequence[str]) -> None:
        self._survey = survey
        self._codes = codes
        self._lanes = _lane_cells(survey, lanes)
        self._boxes = np.full((len(codes), 4), -1000.0)
        """The box of each territory's label, followed by those of anything else placed."""
        self.labels: dict[int, Placed] = {}
        self.scale = 1.0
        """The scale of a typical label."""
        self._areas = np.array([np.inf, *(max(1, each.area) for each in survey.lands)])

    def fill_discs(self, discs: Sequence[Sequence[Points]]) -> None:
        """Centres each label on its disc in a diagram, so that it hides no lane."""
        radius = float(np.ptp(discs[0][0][:, 0])) / 2
        self.scale = round(min(1.0, max(LEAST_DISC_SCALE, radius / FULL_DISC)), 2)
        for at, (disc, *_) in enumerate(discs):
            self._put(at, Placed(_coded(self.scale, self._codes[at]), disc.mean(axis=0)))

    def label_land(self) -> None:
        # The smallest territories have the fewest options, so they go first.
        order = sorted(range(len(self._codes)), key=lambda at: self._survey.lands[at].area)
        for at in order:
            if not self._place_on_land(at, [_bare(SCALES[0])], most_harm=1):
                self._place_nearby(at)
        self._grow(order)
        self.scale = median_low(each.form.scale for each in self.labels.values())
        for at in order:
            form = self.labels[at].form
            if form.code is None or form.scale < CALLOUT_BELOW * self.scale:
                self._call_out(at)

    def is_free(self, middles: Points, size: Points, but: int | None = None) -> Mask:
        """Which of these places leave a label of that size in the picture and clear of others."""
        (left, top), (right, bottom) = (middles - size / 2).T, (middles + size / 2).T
        lefts, tops, rights, bottoms = self._boxes.T
        near = (lefts < right.max()) & (rights > left.min())
        near &= (tops < bottom.max()) & (bottoms > top.min())
        if but is not None:
            near[but] = False
        lefts, tops, rights, bottoms = self._boxes[near].T[:, :, None]
        hit = (left < rights) & (right > lefts) & (top < bottoms) & (bottom > tops)
        width, height = self._survey.size
        margins = np.minimum(np.minimum(left, top), np.minimum(width - right, height - bottom))
        free: Mask = (margins >= EDGE_MARGIN) & ~hit.any(axis=0)
        return free

    def beneath(self, middles: Points, size: Points) -> tuple[Index, Points]:
        """Samples under a label at each place. Returns the owners, and the share on lanes."""
        across = _probes(max(PROBE_ROWS, int(size[0] / 10))) * size[0]
        height, width = self._survey.index.shape
        columns = np.minimum((middles[:, :1] + across) / CELL, width - 1).astype(np.intp)
        down = _probes(PROBE_ROWS) * size[1]
        rows = np.minimum((middles[:, 1:] + down) / CELL, height - 1).astype(np.intp)
        cells = (rows[:, :, None] * width + columns[:, None]).reshape(-1, len(across) * len(down))
        return self._survey.index.take(cells), self._lanes.take(cells).mean(axis=1)

    def take(self, middle: Points, size: Points) -> None:
        self._boxes = np.vstack((self._boxes, [*(middle - size / 2), *(middle + size / 2)]))

    def _put(self, at: int, placed: Placed) -> None:
        self.labels[at] = placed
        half = placed.form.size / 2
        self._boxes[at] = *(placed.middle - half), *(placed.middle + half)

    def _grow(self, order: Sequence[int]) -> None:
        for scale in SCALES:
            before = dict(self.labels)
            grown = sum(
                self._place_on_land(
                    at, [_coded(scale, self._codes[at], side) for side in (0, -1, 1)]
                )
                for at in order
            )
            if grown < LEAST_SHARE_GROWN * len(order) and scale > SCALES[0]:
                for at, placed in before.items():
                    self._put(at, placed)
                return

    def _place_on_land(self, at: int, forms: Sequence[Form], most_harm: float = MOST_HARM) -> bool:
        """Puts the badge on its own land, in the best of these forms, if there is room."""
        land = self._survey.lands[at]
        least, best = np.inf, None
        for number, form in enumerate(forms):
            if least < ABREAST_COST:
                break
            spots = land.spots[self.is_free(land.spots - form.badge, form.size, at)]
            if not len(spots):
                continue
            owners, on_lanes = self.beneath(spots - form.badge, form.size)
            at_sea = owners == 0
            foreign = ~at_sea & (owners != at + 1)
            costs = (2 * foreign + at_sea).mean(axis=1) + LANE_COST * on_lanes
            side_cost = ABREAST_COST if number else 0
            costs += OFF_HEART_COST * np.hypot(*(spots - land.heart).T) + side_cost
            harm = (SMALL_NEIGHBOUR * form.size.prod() / self._areas).clip(LEAST_HARM, 1)
            costs[(harm.take(owners) * foreign).mean(axis=1) > most_harm] = np.inf
            if costs.min() < least:
                least, best = costs.min(), Placed(form, spots[costs.argmin()] - form.badge)
        if best:
            self._put(at, best)
        return best is not None

    def _place_nearby(self, at: int) -> None:
        form, heart = _bare(SCALES[0]), self._survey.lands[at].heart
        for reach in (60, 240, 2 * max(self._survey.size)):
            middles = heart + spiral(reach, max(4, reach / 60))
            if (free := self.is_free(middles, form.size)).any():
                break
        self._put(at, Placed(form, middles[free.argmax()], callout=True))

    def _call_out(self, at: int) -> None:
        heart, present = self._survey.lands[at].heart, self.labels[at].form
        steps = spiral(CALLOUT_REACH * self.scale, 7)
        for scale in sorted({min(self.scale, SCALES[-2]), max(SCALES[0], self.scale * 0.7)})[::-1]:
            if scale <= present.scale and present.code is not None:
                return
            # The code stands on the far side, clear of the line that leads to the badge.
            right, left = (_coded(scale, self._codes[at], side) for side in (1, -1))
            middles = heart + steps[(np.abs(steps) > right.size / 2 + 6).any(axis=1)]
            if len(middles):
                middles = middles[self.is_free(middles, right.size, at)]
            owners, on_lanes = self.beneath(middles, right.size)
            fits = ((owners == 0).mean(axis=1) > 0.9) & (on_lanes < 0.1)
            for middle in middles[fits][:40]:
                form = right if middle[0] >= heart[0] else left
                leader = np.linspace(heart, middle + form.badge, 12)
                if self.is_free(leader, np.full(2, 2.0), at).all():
                    self._put(at, Placed(form, middle, callout=True))
                    for point in leader[:-3]:
                        self.take(point, np.full(2, 6.0))
                    return


def _lane_cells(survey: Survey, lanes: Sequence[Lane]) -> Mask:
    cells = Image.new("1", survey.index.shape[::-1])
    draw = ImageDraw.Draw(cells)
    for lane in lanes:
        for shift in (0, -survey.size[0], survey.size[0]) if not lane.faint else ():
            draw.line([((x + shift) / CELL, y / CELL) for x, y in lane.path], fill=1, width=6)
    return np.asarray(cells)
