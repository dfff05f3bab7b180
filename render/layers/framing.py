"""Chooses what a close-up shows, and where its names go."""

import math
from collections.abc import Collection, Sequence

from maps import GameMap, Lane
from maps.curves import between, length, stretch
from maps.layout import BADGE_SIZE, Line, Origin, Point, bounds, box_around
from maps.placing import Placer
from render.drawing.lettering import LINE_HEIGHT, drawable, fitted, in_two_lines, width_of
from render.drawing.viewport import Viewport
from render.layers.labels import Label

WIDE, SQUARE = (1200, 860), (1200, 1200)
LEAST_WIDE_ZOOM = 1.3
"""What is too tall to be magnified this much gets a square picture."""
MOST_ZOOM = 4.2
PADDING = 64
"""Pixels of the close-up around what it must show."""
FARTHEST_NEIGHBOUR = 300
"""Pixels of the board. A neighbour down a longer lane is named at the edge instead."""
MOST_AT_THE_EDGE = 3
"""With more distant neighbours, their lanes would be confusing, so the frame takes them in."""
NAME_SIZE, ROOMY_NAME_SIZE = 31, 38
ROOMY_ZOOM = 2.6
LEAST_NAME_SIZE = 27
WIDEST_NAME = 7.2
WIDEST_LINE = 4.4
"""In multiples of the size. A name wider than a line is broken in two if it can be."""
CELL = 5
CALLOUT_PULL = 0.7
LEAST_FIT = 0.36
BYSTANDER_FIT = 0.7
"""A territory outside the focus and its neighbours is labelled only if this share fits on it."""


def frame(game_map: GameMap, focus: Sequence[str]) -> Viewport:
    """A viewport that shows the focus and, for a single territory, each neighbour's heart."""
    layout = game_map.layout
    period = Viewport.whole(layout).period
    first = layout.shapes[focus[0]].heart

    def near(point: Point) -> Point:
        turns = round((point[0] - first[0]) / period) if period else 0
        return point[0] - turns * period, point[1]

    points = [near(at) for each in focus for ring in layout.shapes[each].rings for at in ring]
    if len(focus) == 1:
        far = {
            end
            for lane in layout.lanes
            if length(lane.path) > FARTHEST_NEIGHBOUR and focus[0] in lane.ends
            for end in lane.ends
        }
        if layout.origin is not Origin.BUILT and len(far - {focus[0]}) > MOST_AT_THE_EDGE:
            far = set()
        points += [near(layout.shapes[each].heart) for each in surroundings(game_map, focus) - far]
    left, top, right, bottom = bounds(points)
    size = SQUARE if (bottom - top) * LEAST_WIDE_ZOOM > WIDE[1] - 2 * PADDING else WIDE
    zoom = min(
        MOST_ZOOM / layout.scale,
        (size[0] - 2 * PADDING) / max(1, right - left),
        (size[1] - 2 * PADDING) / max(1, bottom - top),
    )
    zoom = max(zoom, min(size[0] / layout.size[0], size[1] / layout.size[1]))
    x, y = (left + right - size[0] / zoom) / 2, (top + bottom - size[1] / zoom) / 2
    if not period:
        x = _kept_on_map(x, size[0] / zoom, layout.size[0])
    return Viewport(size, (x, _kept_on_map(y, size[1] / zoom, layout.size[1])), zoom, period)


def _kept_on_map(start: float, shown: float, extent: float) -> float:
    """Slides the picture along one axis, so that it shows no needless sea beyond the map."""
    if shown >= extent:
        return (extent - shown) / 2
    return min(max(start, 0), extent - shown)


def surroundings(game_map: GameMap, focus: Collection[str]) -> set[str]:
    """The focus and whatever borders it, either way."""
    board = game_map.board
    return {
        near for each in focus for near in (each, *board.borders[each], *board.approaches[each])
    }


def full_labels(game_map: GameMap, viewport: Viewport, focus: Sequence[str]) -> dict[str, Label]:
    shapes = game_map.layout.shapes
    lands = viewport.lands(game_map.layout)
    placer = Placer(viewport.size, (ring for rings in lands.values() for ring in rings), CELL)
    for lane in game_map.lanes:
        for path in viewport.lines(lane.path):
            placer.take_line(path)
    wanted = surroundings(game_map, focus)
    labels: dict[str, Label] = {}
    pins: dict[str, Point] = {}
    for territory in sorted(lands, key=lambda each: each not in wanted):
        area = placer.area(lands[territory])
        lines, size, room = _name(game_map, territory, viewport.zoom)
        spot = placer.inside(area, room, foot=(room[1] - BADGE_SIZE[1]) / 2)
        if spot and spot.fit >= (LEAST_FIT if territory in wanted else BYSTANDER_FIT):
            labels[territory] = _label(placer, lines, size, room, spot.middle)
        elif territory in wanted and (pin := placer.inside(area, (CELL, CELL))):
            heart = viewport.point(shapes[territory].heart)
            pins[territory] = heart if viewport.holds(heart) else pin.middle
            placer.take(box_around(pins[territory], (4 * CELL, 4 * CELL)))
    far = {each: at for each, at in lane_ends(game_map.lanes, viewport).items() if each in wanted}
    for territory, pin_point in (far | pins).items():
        lines, size, room = _name(game_map, territory, viewport.zoom)
        toward = pin_point
        if territory in pins and shapes[territory].callout:
            # The board's own call-outs were placed so that their lines do not cross.
            toward = between(pin_point, viewport.point(shapes[territory].badge), CALLOUT_PULL)
        if territory not in labels and (middle := placer.beside(toward, room)):
            labels[territory] = _label(placer, lines, size, room, middle, pin_point)
            placer.take_line((pin_point, labels[territory].badge))
    return labels


def lane_ends(lanes: Sequence[Lane], viewport: Viewport) -> dict[str, Point]:
    """The last visible point of each lane, by the territory that it leads to."""
    ends = {}
    for lane in lanes:
        for path in viewport.lines(lane.path):
            for territory, outwards in ((lane.ends[1], path), (lane.ends[0], path[::-1])):
                if viewport.holds(outwards[0], 2 * CELL):
                    ends[territory] = _last_seen(outwards, viewport)
    return ends


def _last_seen(path: Line, viewport: Viewport) -> Point:
    last = path[0]
    for distance in range(CELL, math.ceil(length(path)) + CELL, CELL):
        point = stretch(path, 0, distance)[-1]
        if not viewport.holds(point, 2 * CELL):
            break
        last = point
    return last


def _name(game_map: GameMap, territory: str, zoom: float) -> tuple[tuple[str, ...], int, Point]:
    """The name's lines, their font size, and the room that they need with the badge."""
    named = game_map.board.territories[territory]
    name = drawable(named.name, otherwise=drawable(named.code))
    size = ROOMY_NAME_SIZE if zoom >= ROOMY_ZOOM else NAME_SIZE
    lines = in_two_lines(name) if width_of(name, size) > WIDEST_LINE * size else (name,)
    fits = [fitted(line, WIDEST_NAME * size, size, LEAST_NAME_SIZE) for line in lines]
    size = min(size for _, size in fits)
    width = max(BADGE_SIZE[0], *(width_of(line, size) for line, _ in fits)) + 8
    room = (width, BADGE_SIZE[1] + 4 + len(fits) * size * LINE_HEIGHT)
    return tuple(line for line, _ in fits), size, room


def _label(
    placer: Placer,
    lines: tuple[str, ...],
    size: int,
    room: Point,
    middle: Point,
    pin: Point | None = None,
) -> Label:
    placer.take(box_around(middle, room))
    x, y = middle
    text, badge = (BADGE_SIZE[1] + 4) / 2, (room[1] - BADGE_SIZE[1]) / 2
    # The line of a call-out must not run through the name.
    down = -1 if pin and pin[1] < y - room[1] / 2 else 1
    return Label(lines, size, (x, y - down * text), (x, y + down * badge), pin)
