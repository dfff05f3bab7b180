"""Places the labels on their territories all together, so that neighbours make room."""

import math
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass

from PIL import Image, ImageDraw, ImageFilter

from maps.layout import BADGE_SIZE, Box, Line, Point, bounds, box_around, code_size

CELL = 3
EDGE_MARGIN = 6
LEAST_FIT = 0.58
"""A badge with less of itself than this on its own land becomes a call-out."""
NUMBER_SIZE, LEAST_NUMBER_FIT = (14, 14), 0.99
"""The centre of a badge must lie on its own territory."""
BADGE_ROOM = (BADGE_SIZE[0] + 2, BADGE_SIZE[1] + 4)
WIDE_ROOM, WIDE_SHIFT = (94, 52), 25
"""Room for a four-digit badge, which is shifted away from a code beside it."""
FARTHEST_CLASH = WIDE_ROOM[0] + 2 * WIDE_SHIFT
CODE_GAP = 10
"""Keeps a code nearer to its own badge than to any other."""
MOST_SPOTS = 250
"""Large territories are sampled more coarsely, to keep about this many candidates."""
CODE_WEIGHT = 0.45
CENTRING_WEIGHT = 0.35
SIDE_COSTS = {(0, -1): 0, (-1, 0): 0.14, (1, 0): 0.2, (0, 1): 0.26}
"""The cost of each side of the badge for the code. Above is preferred."""
OVERLAP_COSTS = tuple(0.0005 * 1.25**step for step in range(40))
"""The cost per pixel of overlap in each pass. It rises slowly, to avoid local minima."""


@dataclass(frozen=True, slots=True)
class LabelSpot:
    cost: float
    badge: Point
    code: Point
    boxes: tuple[Box, Box]
    wide: Box


def spot_at(badge: Point, side: tuple[int, int], code: str, cost: float = 0) -> LabelSpot:
    """A label with its badge at this point. `side` points from the badge to the code."""
    (x, y), (across, down), (width, height) = badge, _code_offset(side, code), code_size(code)
    at = (x + across, y + down)
    boxes = box_around(badge, BADGE_ROOM), box_around(at, (width + CODE_GAP, height + CODE_GAP))
    return LabelSpot(cost, badge, at, boxes, box_around((x - side[0] * WIDE_SHIFT, y), WIDE_ROOM))


def _code_offset(side: tuple[int, int], code: str) -> Point:
    width, height = code_size(code)
    return side[0] * (BADGE_SIZE[0] + width) / 2, side[1] * (BADGE_SIZE[1] + height) / 2


def spots_on(
    rings: Sequence[Line], code: str, picture: tuple[int, int], taken: Image.Image
) -> list[LabelSpot]:
    """Candidate places for a territory's label, best first. `taken` masks the blocked cells."""
    margin = 2 * max(BADGE_SIZE)
    left, top, right, bottom = bounds(point for ring in rings for point in ring)
    window = [
        int(at // CELL) for at in (left - margin, top - margin, right + margin, bottom + margin)
    ]
    land = Image.new("L", (window[2] - window[0], window[3] - window[1]))
    for ring in rings:
        outline = [(x / CELL - window[0], y / CELL - window[1]) for x, y in ring]
        ImageDraw.Draw(land).polygon(outline, fill=255)
    blocked = taken.crop((window[0], window[1], window[2], window[3]))
    number, badge, letters = (
        _cover(land, size) for size in (NUMBER_SIZE, BADGE_SIZE, code_size(code))
    )
    depth = land.filter(ImageFilter.GaussianBlur(BADGE_SIZE[0] / 2 / CELL)).tobytes()
    no_badge, no_code = (_reach(blocked, size) for size in (BADGE_SIZE, code_size(code)))

    fitting = [
        at
        for at, fit in enumerate(badge)
        if fit >= 255 * LEAST_FIT and number[at] >= 255 * LEAST_NUMBER_FIT and not no_badge[at]
    ]
    stride = 1 + math.isqrt(len(fitting) // MOST_SPOTS)
    places = []
    for at in fitting:
        row, column = divmod(at, land.width)
        if row % stride or column % stride:
            continue
        middle = ((window[0] + column + 0.5) * CELL, (window[1] + row + 0.5) * CELL)
        for side, side_cost in SIDE_COSTS.items():
            across, down = (round(each / CELL) for each in _code_offset(side, code))
            cell = at + down * land.width + across
            score = badge[at] + CODE_WEIGHT * letters[cell] + CENTRING_WEIGHT * depth[at]
            place = spot_at(middle, side, code, side_cost - score / 255)
            if not no_code[cell] and all(_within(box, picture) for box in place.boxes):
                places.append(place)
    return _best_first(places) if places else []


def _best_first(places: Sequence[LabelSpot]) -> list[LabelSpot]:
    """Sorts by cost. Ties go to the most central place, which looks best."""
    best = min(place.cost for place in places)
    left, top, right, bottom = bounds(place.badge for place in places if place.cost == best)
    centre = ((left + right) / 2, (top + bottom) / 2)
    return sorted(places, key=lambda place: (place.cost, round(math.dist(place.badge, centre), 3)))


def settle(
    choices: Mapping[str, Sequence[LabelSpot]], given: Container[str]
) -> dict[str, LabelSpot]:
    """Picks a place for each label. Drops those that still overlap, unless they are `given`."""
    reach = {
        name: bounds(
            corner
            for place in places
            for box in (*place.boxes, place.wide)
            for corner in (box[:2], box[2:])
        )
        for name, places in choices.items()
        if places
    }
    while True:
        nearby = {
            name: [other for other in reach if other != name and _overlap(box, reach[other])]
            for name, box in reach.items()
        }
        chosen = {name: choices[name][0] for name in reach}
        for weight in OVERLAP_COSTS:
            for name in reach:
                chosen[name] = _best(choices[name], [chosen[each] for each in nearby[name]], weight)
        crowded = [
            name
            for name in reach
            if name not in given and any(clash(chosen[name], chosen[each]) for each in nearby[name])
        ]
        if not crowded:
            return chosen
        del reach[min(crowded, key=lambda name: len(choices[name]))]


def clash(one: LabelSpot, other: LabelSpot) -> float:
    """About how many pixels the two must move apart."""
    return _overlap(one.wide, other.wide) + sum(
        _overlap(box, other_box) for box in one.boxes for other_box in other.boxes
    )


def _best(places: Sequence[LabelSpot], nearby: Sequence[LabelSpot], weight: float) -> LabelSpot:
    least, best = math.inf, places[0]
    for place in places:
        if (cost := place.cost) >= least:
            break
        x, y = place.badge
        for near in nearby:
            if abs(near.badge[0] - x) < FARTHEST_CLASH > abs(near.badge[1] - y):
                cost += weight * clash(place, near)
                if cost >= least:
                    break
        else:
            least, best = cost, place
    return best


def _overlap(one: Box, other: Box) -> float:
    return max(0, min(one[2] - other[0], other[2] - one[0], one[3] - other[1], other[3] - one[1]))


def _within(box: Box, picture: tuple[int, int]) -> bool:
    return min(box[0], box[1], picture[0] - box[2], picture[1] - box[3]) >= EDGE_MARGIN


def _cover(cells: Image.Image, size: Point) -> bytes:
    """For each cell, how much of a box around it is set."""
    return cells.filter(ImageFilter.BoxBlur([(side / CELL - 1) / 2 for side in size])).tobytes()


def _reach(cells: Image.Image, size: Point) -> bytes:
    """For each cell, whether any of a box around it is set."""
    across, down = (round(side / 2 / CELL) for side in size)
    for radius in ((across, 0), (0, down)):
        cells = cells.filter(ImageFilter.BoxBlur(radius)).point([0] + [255] * 255)
    return cells.tobytes()
