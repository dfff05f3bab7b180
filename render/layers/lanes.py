"""Lanes: a line where armies go both ways, and an arrow where they go only one."""

from collections.abc import Collection, Mapping

from maps import GameMap, Lane
from maps.curves import arrowhead, dashes, length, stretch
from maps.layout import BADGE_SIZE, Line, Origin, box_around, in_box
from render.drawing.palette import DARK, STEP, WHITE
from render.drawing.sheet import Sheet
from render.drawing.stencils import dot, filled, stroked
from render.drawing.viewport import Viewport
from render.layers.labels import Label

LANE_WIDTH = 4.5
LANE_DASH, LANE_GAP = 8, 12
LINK_WIDTH = 3.4
"""A diagram's lanes are solid, since dashes for every border would flicker."""
RIM = 3
FAINT_WIDTH = 1.8
FAINT = WHITE - 2 * STEP
HEAD_LENGTH, HEAD_WIDTH = 19, 20
LEAST_HEAD = 0.75
HEAD_SPACING = 320
"""A long arrow has further heads on the way, since a close-up may not show its end."""
FEW_LANES = 60
"""Beyond this many in a picture, drawing them all at once is the quicker way."""


def lanes_shown(game_map: GameMap, focus: Collection[str] = ()) -> list[Lane]:
    """A close-up leaves out the faint lanes that have nothing to do with its focus."""
    return [
        lane
        for lane in game_map.lanes
        if not (lane.faint and focus) or any(end in focus for end in lane.ends)
    ]


def draw_lanes(
    sheet: Sheet,
    game_map: GameMap,
    viewport: Viewport,
    labels: Mapping[str, Label],
    weight: float,
    focus: Collection[str] = (),
) -> None:
    # In a close-up of one or two territories, their lanes stand out and all others recede.
    singled_out = 0 < len(focus) <= 2 and game_map.layout.origin is not Origin.BUILT
    paths: dict[tuple[bool, bool], list[Line]] = {}
    for lane in lanes_shown(game_map, focus):
        one_way = game_map.is_one_way(*lane.ends)
        faint = not any(end in focus for end in lane.ends) if singled_out else lane.faint
        for path in viewport.lines(lane.path):
            seen = _short_of(labels.get(lane.ends[1]), path) if one_way else path
            if length(seen):
                paths.setdefault((faint, one_way), []).append(seen)
    _draw_faint(sheet, paths.get((True, False), []), weight, viewport)
    _draw_arrows(sheet, paths.get((True, True), []), FAINT_WIDTH, weight, viewport)
    dashed = paths.get((False, False), [])
    if game_map.layout.origin is Origin.DIAGRAM:
        sheet.shade(stroked(dashed, LINK_WIDTH * weight + RIM, viewport.box), DARK)
        sheet.shade(stroked(dashed, LINK_WIDTH * weight, viewport.box), WHITE - STEP)
    else:
        for batch in [dashed] if len(dashed) > FEW_LANES else ([path] for path in dashed):
            _draw_dashed(sheet, batch, weight, viewport)
    _draw_arrows(sheet, paths.get((False, True), []), LANE_WIDTH * weight, weight, viewport)


def _draw_dashed(sheet: Sheet, paths: list[Line], weight: float, viewport: Viewport) -> None:
    pieces = [
        piece for path in paths for piece in dashes(path, LANE_DASH * weight, LANE_GAP * weight)
    ]
    for light, extra in ((DARK, RIM), (WHITE, 0)):
        sheet.shade(stroked(pieces, LANE_WIDTH * weight + extra, viewport.box), light)
        for end in (path[at] for path in paths for at in (0, -1)):
            sheet.shade(dot(end, LANE_WIDTH * weight + extra / 2), light)


def _draw_faint(sheet: Sheet, paths: list[Line], weight: float, viewport: Viewport) -> None:
    pieces = [piece for path in paths for piece in dashes(path, LANE_DASH, LANE_GAP / 2)]
    sheet.shade(stroked(pieces, FAINT_WIDTH, viewport.box), FAINT)
    for end in (path[at] for path in paths for at in (0, -1)):
        sheet.shade(dot(end, FAINT_WIDTH + 1.5 * weight), FAINT)


def _draw_arrows(
    sheet: Sheet, paths: list[Line], width: float, weight: float, viewport: Viewport
) -> None:
    faint = width == FAINT_WIDTH
    scale = max(LEAST_HEAD, weight) * (0.7 if faint else 1)
    shafts, heads = [], []
    for path in paths:
        total = length(path)
        head = min(HEAD_LENGTH * scale, total * 0.8)
        shafts.append(stretch(path, 0, total - head / 2))
        count = 1 if faint else 1 + int(total / HEAD_SPACING)
        for end in (total * (at + 1) / count for at in range(count)):
            base, *_, tip = stretch(path, end - head, end)
            heads.append(arrowhead(base, tip, HEAD_WIDTH * scale))
    for light, extra in ((FAINT, 0),) if faint else ((DARK, RIM), (WHITE, 0)):
        sheet.shade(stroked(shafts, width + extra, viewport.box), light)
        sheet.shade(filled(heads, extra * 0.7, viewport.box), light)


def _short_of(label: Label | None, path: Line) -> Line:
    """An arrow stops before its head would lie under its target's badge or name."""
    if label is None:
        return path
    badge = box_around(label.badge, (BADGE_SIZE[0] * label.scale, BADGE_SIZE[1] * label.scale))
    for reach in range(round(length(path)), HEAD_LENGTH, -3):
        kept = stretch(path, 0, reach)
        if not any(in_box(kept[-1], box) for box in (badge, label.box())):
            return kept
    return stretch(path, 0, HEAD_LENGTH)
