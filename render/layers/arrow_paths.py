"""Finds a path for an arrow that is long enough to see and hides as few labels as possible."""

import math
from collections.abc import Iterable
from itertools import product, repeat
from threading import Lock

from maps import GameMap
from maps.curves import bend, between, length, sideways, stretch
from maps.layout import Line, Point, in_box
from render.layers.arrows import HEAD_LENGTH
from render.layers.ground import ROUTES_KEPT as ROUTES_KEPT
from render.layers.ground import Ground
from render.layers.labels import Label

Obstacle = tuple[Point, float, float]
"""A point, how near an arrow may come, and the cost of each pixel nearer."""

NEARBY = 100
BADGE_REACH = 31
"""An arrow's tip stops this far from the middle of its target's badge."""
PIN_REACH = 4
TEXT_REACH = 24
LEAST_LENGTH = 70
"""The minimum visible length. Between close badges an arrow curves wide to reach it."""
LEAST_LENGTH_BEFORE_A_NAME = 56
NAME_CLEARANCE = 5
BOW = 0.1
"""How far any arrow swings aside, as a share of its length."""
EXTRA_SWINGS = (0, 14, 28, 42, 56)
SWING_COST = 0.5
SHORTNESS_COST = 3
BADGE_COST = 3
"""Hiding a number is this much worse than hiding a name."""
LEAST_SCALE = 0.7
"""Among small badges an arrow shrinks too, but stays large enough to be found on a phone."""
STEPS_TRIED, STEPS_DRAWN = 8, 14
_CACHE_LOCK = Lock()


def arrow_scale(ground: Ground, *ends: str) -> float:
    scales = (ground.labels[end].scale for end in ends if end in ground.labels)
    return max(LEAST_SCALE, min(scales, default=1))


def arrow_paths(game_map: GameMap, ground: Ground, source: str, target: str) -> list[Line]:
    """The arrow's paths: two if it wraps around the map's edge, none if it is out of sight."""
    with _CACHE_LOCK:
        found = ground.arrow_paths.get((source, target))
    if found is None:
        found = _find(game_map, ground, source, target)
        # Fortifying joins any two territories, which are too many pairs to keep.
        if target in game_map.board.borders[source]:
            with _CACHE_LOCK:
                ground.arrow_paths[source, target] = found
    return found


def _find(game_map: GameMap, ground: Ground, source: str, target: str) -> list[Line]:
    viewport = ground.viewport
    (start, leave), (end, stop) = (_anchor(game_map, ground, each) for each in (source, target))
    if turn := viewport.period * viewport.zoom:
        end = (end[0] - turn * round((end[0] - start[0]) / turn), end[1])
    via = _lane_bend(game_map, ground, {source, target})
    if via is None:
        middle, reach = between(start, end, 0.5), math.dist(start, end) / 2 + NEARBY
        obstacles = [
            obstacle
            for territory, label in ground.labels.items()
            if math.dist(label.badge, middle) < reach
            for obstacle in _obstacles(label, territory in (source, target))
        ]
        least = LEAST_LENGTH * arrow_scale(ground, source, target) + leave + stop
        via = _clearest_bend(start, end, least, obstacles)
    curve = bend(start, via, end, STEPS_DRAWN)
    path = stretch(curve, leave / 2, length(curve) - stop)
    if len(path) < 2:
        return []
    label = ground.labels.get(target)
    return [_short_of(label, each) if label else each for each in viewport.repeats(path)]


def _short_of(label: Label, path: Line) -> Line:
    """Shortens the path if its head would lie under the target's name and there is room."""
    box = label.box(margin=NAME_CLEARANCE)
    for reach in range(round(length(path)), LEAST_LENGTH_BEFORE_A_NAME, -NAME_CLEARANCE):
        head = stretch(path, reach - HEAD_LENGTH / 2, reach)
        if not any(in_box(point, box) for point in head):
            return stretch(path, 0, reach)
    return path


def _clearest_bend(start: Point, end: Point, least: float, obstacles: list[Obstacle]) -> Point:
    """The best midpoint for a curve. `least` is the length wanted, from badge to badge."""
    x, y = between(start, end, 0.5)
    least_cost, best = math.inf, (x, y)
    for extra, side in product(EXTRA_SWINGS, (1, -1)):
        cost = SWING_COST * extra
        if cost >= least_cost:
            break
        across, down = sideways(start, end, side * (BOW * math.dist(start, end) + extra))
        curve = bend(start, (x + across, y + down), end, STEPS_TRIED)
        cost += SHORTNESS_COST * max(0, least - length(curve))
        if cost < least_cost and (cost := cost + _hidden(curve, obstacles)) < least_cost:
            least_cost, best = cost, (x + across, y + down)
    return best


def _anchor(game_map: GameMap, ground: Ground, territory: str) -> tuple[Point, float]:
    """Where an arrow to a territory points, and how far short of it the arrow stops."""
    label = ground.labels.get(territory)
    if label is None:
        return ground.viewport.point(game_map.layout.shapes[territory].heart), 0
    return (label.pin, PIN_REACH) if label.pin else (label.badge, BADGE_REACH * label.scale)


def _lane_bend(game_map: GameMap, ground: Ground, ends: set[str]) -> Point | None:
    """The midpoint of a curved lane between the ends, so that the arrow follows the lane."""
    for lane in game_map.lanes:
        if set(lane.ends) == ends and len(lane.path) > 2:
            via = ground.viewport.point(lane.path[len(lane.path) // 2])
            if ground.viewport.holds(via):
                return via
    return None


def _obstacles(label: Label, is_end: bool) -> Iterable[Obstacle]:
    x, y = label.text
    letters = max(map(len, label.lines))
    for across in (0,) if letters <= 3 else (-letters / 6, 0, letters / 6):
        yield (x + across * label.size, y), TEXT_REACH * label.scale + label.size / 2, 1
    if label.pin or not is_end:
        yield label.badge, (BADGE_REACH + 12) * label.scale, BADGE_COST


def _hidden(curve: Line, obstacles: Iterable[Obstacle]) -> float:
    return sum(
        cost * max(0, reach - min(map(math.dist, repeat(point), curve)))
        for point, reach, cost in obstacles
    )
