"""Places the labels in a close-up of an imported map, which may be crowded.

Every badge stays on its own territory, as on the board. Beside it stands the full name where that
fits, and otherwise the code.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from maps import GameMap
from maps.curves import between, length, stretch
from maps.layout import BADGE_SIZE, Box, Point, box_around, in_box
from maps.placing import Placer
from render.drawing.lettering import drawable, fitted, in_two_lines, width_of
from render.drawing.viewport import Viewport
from render.layers.framing import CELL, WIDEST_LINE, lane_ends, surroundings
from render.layers.labels import CODE_SIZE, Label
from render.layers.lanes import lanes_shown

NAME_SIZES = (34, 28, 23)
WIDEST_NAME = 290
CODE_SIZES = (CODE_SIZE, 20, 15)
SIDES = {
    (0, -1): 0,
    (0, 1): 2,
    (0.6, -1): 4,
    (-0.6, -1): 4,
    (1, 0): 6,
    (-1, 0): 6,
    (0.6, 1): 6,
    (-0.6, 1): 6,
}
"""The cost of each side of the badge for a name. A name at the left or right is easily misread."""
SIZE_COST = 3.5
"""The cost of each smaller font size. The unit of all costs is one hidden point of a lane."""
LANE_STEP = 14
GAP = 3


def crowded_labels(game_map: GameMap, viewport: Viewport, focus: Sequence[str]) -> dict[str, Label]:
    board = game_map.board
    wanted = sorted(
        surroundings(game_map, focus), key=lambda each: (each not in focus, board.order[each])
    )
    placed = _LabelLayout(game_map, viewport, focus)
    placed.place_badges(wanted)
    placed.place_distant_badges([each for each in wanted if each not in placed.labels])
    # Codes first, so that one territory's long name does not leave the next with nothing.
    for name in (False, True):
        for territory in wanted:
            placed.write(territory, name)
    for territory in (each for each in board.territories if each not in wanted):
        placed.place_badges([territory])
        if not placed.write(territory, name=True) and not placed.write(territory, name=False):
            placed.remove(territory)
    return placed.labels


class _LabelLayout:
    def __init__(self, game_map: GameMap, viewport: Viewport, focus: Sequence[str]) -> None:
        self.labels: dict[str, Label] = {}
        self._map, self._viewport = game_map, viewport
        self._lanes = lanes_shown(game_map, focus)
        self._wanted = surroundings(game_map, focus)
        self._boxes: dict[tuple[str, str], Box] = {}
        self._lane_points = [
            point
            for lane in self._lanes
            for path in viewport.lines(lane.path)
            for along in range(0, math.ceil(length(path)), LANE_STEP)
            if viewport.holds(point := stretch(path, along, along + 1)[0])
        ]

    def place_badges(self, territories: Sequence[str]) -> None:
        """Places badges where the board has them, or else at their territories' hearts."""
        shapes, viewport = self._map.layout.shapes, self._viewport
        for at_heart in (False, True):
            for territory in territories:
                shape = shapes[territory]
                scale = round(min(1, shape.scale * viewport.zoom), 1 if viewport.zoom > 2 else 2)
                heart = viewport.point(shape.heart)
                badge = heart if at_heart else viewport.point(shape.badge)
                pin = heart if shape.callout and not at_heart else None
                if pin is None or viewport.holds(pin):
                    self._put(territory, Label(("",), CODE_SIZE, badge, badge, pin, scale))

    def place_distant_badges(self, territories: Sequence[str]) -> None:
        """Places badges that are out of view on the visible part of their land, or by a lane."""
        if not territories:
            return
        viewport = self._viewport
        lands, ends = viewport.lands(self._map.layout), lane_ends(self._lanes, viewport)
        placer = Placer(viewport.size, (), CELL)
        for box in self._boxes.values():
            placer.take(box)
        room = (2.2 * BADGE_SIZE[0], 1.8 * BADGE_SIZE[1])
        for territory in territories:
            area = placer.area(lands.get(territory, ()))
            spot = placer.inside(area, (BADGE_SIZE[0] + 2 * GAP, BADGE_SIZE[1] + 2 * GAP), foot=0)
            pin = None if spot else ends.get(territory)
            if middle := spot.middle if spot else pin and placer.beside(pin, room):
                placer.take(box_around(middle, room))
                self._put(territory, Label(("",), CODE_SIZE, middle, middle, pin))

    def write(self, territory: str, name: bool) -> bool:
        """Puts the name or the code beside the badge, as large as there is room for."""
        if (label := self.labels.get(territory)) is None:
            return False
        near = [at for at in self._lane_points if math.dist(at, label.badge) < 300]
        if label.pin:
            near += [between(label.badge, label.pin, share / 8) for share in range(8)]
        sides = SIDES if territory in self._wanted else dict(list(SIDES.items())[:2])
        least, best = math.inf, None
        for rank, (lines, size) in enumerate(self._texts(territory, name, label.scale)):
            for side, side_cost in sides.items():
                cost = rank * SIZE_COST + side_cost
                if cost >= least:
                    continue
                option = _beside(replace(label, lines=lines, size=size), side)
                box = option.box(GAP)
                cost += sum(in_box(point, box) for point in near)
                if cost < least and self._is_free(box, territory):
                    least, best = cost, option
        if best:
            self.labels[territory], self._boxes[territory, "text"] = best, best.box(GAP)
        return best is not None

    def remove(self, territory: str) -> None:
        self.labels.pop(territory, None)
        self._boxes.pop((territory, "badge"), None)

    def _texts(
        self, territory: str, name: bool, scale: float
    ) -> Iterator[tuple[tuple[str, ...], int]]:
        named = self._map.board.territories[territory]
        code = drawable(named.code)
        if not name:
            yield from (((code,), size) for size in CODE_SIZES if size * 0.55 <= CODE_SIZE * scale)
            return
        text = drawable(named.name, otherwise=code)
        if sum(each.name == named.name for each in self._map.board.territories.values()) > 1:
            text = f"{text} ({code})"
        sizes = NAME_SIZES if territory in self._wanted else NAME_SIZES[1:]
        for size in (each for each in sizes if each * 0.9 <= NAME_SIZES[0] * scale):
            lines: tuple[str, ...] = (text,)
            if width_of(text, size) > WIDEST_LINE * size:
                lines = in_two_lines(text)
            cut = tuple(fitted(line, WIDEST_NAME, size, size)[0] for line in lines)
            if cut == lines or size == NAME_SIZES[-1]:
                yield cut, size

    def _put(self, territory: str, label: Label) -> None:
        box = box_around(label.badge, (BADGE_SIZE[0] * label.scale, BADGE_SIZE[1] * label.scale))
        # Badges that just clear each other on the board may overlap by a rounding error.
        if self._is_free((box[0] + GAP, box[1] + GAP, box[2] - GAP, box[3] - GAP), territory):
            self.labels[territory], self._boxes[territory, "badge"] = label, box

    def _is_free(self, box: Box, territory: str) -> bool:
        left, top, right, bottom = box
        return (
            self._viewport.holds((left, top))
            and self._viewport.holds((right, bottom))
            and not any(
                left < other[2] and other[0] < right and top < other[3] and other[1] < bottom
                for (owner, _), other in self._boxes.items()
                if owner != territory
            )
        )


def _beside(label: Label, side: Point) -> Label:
    left, top, right, bottom = label.box()
    across = (right - left + BADGE_SIZE[0] * label.scale) / 2 + GAP
    down = (bottom - top + BADGE_SIZE[1] * label.scale) / 2
    if side[1]:
        across = (right - left) / 2
    return replace(label, text=(label.badge[0] + side[0] * across, label.badge[1] + side[1] * down))
