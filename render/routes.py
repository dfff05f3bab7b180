"""The way that an arrow takes: long enough to be seen, and hiding as little as it can."""

import math
from collections.abc import Iterable

from maps import GameMap
from maps.curves import bend, between, length, sideways, stretch
from maps.layout import Line, Point
from render.ground import Ground
from render.labels import Label

BADGE_REACH = 31
"""An arrow's tip stops this far from the middle of its target's badge."""
PIN_REACH = 4
TEXT_REACH = 24
LEAST_LENGTH = 70
"""Of the part that shows. Between close badges an arrow swings wide to be this long."""
BOW = 0.1
"""How far any arrow swings aside, as a share of its length."""
EXTRA_SWINGS = (0, 14, 28, 42, 56)
SWING_COST = 0.5
SHORTNESS_COST = 3
BADGE_COST = 3
"""Hiding a number is this much worse than hiding a name."""
_STEPS_TRIED = slice(None, None, 2)


def routes(game_map: GameMap, ground: Ground, source: str, target: str) -> list[Line]:
    """Two lines if the arrow crosses the edge of the world, and none if it is out of sight."""
    viewport = ground.viewport
    (start, leave), (end, stop) = (_anchor(game_map, ground, each) for each in (source, target))
    if turn := viewport.period * viewport.zoom:
        end = (end[0] - turn * round((end[0] - start[0]) / turn), end[1])
    middle, least_swing = between(start, end, 0.5), BOW * math.dist(start, end)
    near = [
        (point, reach, cost)
        for territory, label in ground.labels.items()
        for point, reach, cost in _obstacles(label, territory in (source, target))
        if math.dist(point, middle) < math.dist(start, end) / 2 + 4 * BADGE_REACH
    ]
    choices = []
    for extra in EXTRA_SWINGS:
        for side in (1, -1):
            across, down = sideways(start, end, side * (least_swing + extra))
            curve = bend(start, (middle[0] + across, middle[1] + down), end)
            shown = length(curve) - leave - stop
            cost = SWING_COST * extra + SHORTNESS_COST * max(0, LEAST_LENGTH - shown)
            choices.append((cost + _hidden(curve[_STEPS_TRIED], near), curve))
    curve = _along_lane(game_map, ground, source, target, start, end) or min(choices)[1]
    path = stretch(curve, leave / 2, length(curve) - stop)
    return viewport.repeats(path) if len(path) > 1 else []


def _anchor(game_map: GameMap, ground: Ground, territory: str) -> tuple[Point, float]:
    """Where an arrow to a territory points, and how far short of it the arrow stops."""
    label = ground.labels.get(territory)
    if label is None:
        return ground.viewport.point(game_map.layout.shapes[territory].heart), 0
    return (label.pin, PIN_REACH) if label.pin else (label.badge, BADGE_REACH)


def _along_lane(
    game_map: GameMap, ground: Ground, source: str, target: str, start: Point, end: Point
) -> Line | None:
    """A lane bends in order to go round land, and its arrow must do the same."""
    for lane in game_map.lanes:
        if set(lane.ends) == {source, target} and len(lane.path) > 2:
            via = ground.viewport.point(lane.path[len(lane.path) // 2])
            if ground.viewport.holds(via):
                return bend(start, via, end)
    return None


def _obstacles(label: Label, is_end: bool) -> Iterable[tuple[Point, float, float]]:
    x, y = label.text
    letters = max(map(len, label.lines))
    for across in (0,) if letters <= 3 else (-letters / 6, 0, letters / 6):
        yield (x + across * label.size, y), TEXT_REACH + label.size / 2, 1
    if label.pin or not is_end:
        yield label.badge, BADGE_REACH + 12, BADGE_COST


def _hidden(curve: Line, obstacles: Iterable[tuple[Point, float, float]]) -> float:
    return sum(
        cost * max(0, reach - min(math.dist(point, step) for step in curve))
        for point, reach, cost in obstacles
    )
