"""A whole game as a looping GIF."""

import math
from collections.abc import Sequence
from dataclasses import replace

from PIL import Image

from engine.record import Record, moment_count, moments
from engine.translation import number
from engine.view import View
from maps import GameMap
from render import words
from render.drawing import gif, palette
from render.layers.panels import HEADER_HEIGHT, draw_panels
from render.layers.position import owner_colours
from render.layers.standings import standings_height
from render.pictures.board import paint_board
from render.scene import Scene

MOST_BYTES = 9_500_000
"""Below Discord's 10 MiB, to leave room for the rest of the message."""
WIDTH = 800
"""A map is shrunk by the integer factor that comes nearest. Discord shows 550 px at most."""
LEAST_WIDTH = 640
"""The standings need this much for six seats, however narrow the map."""
TALLEST_MAP = 900
PROGRESS_HEIGHT = 8

LEAST_FRAMES, MOST_FRAMES = 30, 120
MOST_WORK = 280_000_000
"""A budget in pixels drawn, about 2.5 s. A large map or a long record gets fewer frames."""
TERRITORY_WORK, EVENT_WORK = 4000, 600
"""The cost, in pixels, of drawing one badge and of replaying one event."""
RUNNING_MS = 40_000
QUICKEST_MS, SLOWEST_MS = 330, 900
"""Limits on a frame's duration. Three a second is the usual safety limit for flashing."""
FIRST_MS, LAST_MS = 1200, 4000


def draw_timelapse(
    game_map: GameMap,
    record: Record,
    names: Sequence[str] | None = None,
    most_bytes: int = MOST_BYTES,
    *,
    team_colours: bool = True,
) -> bytes:
    """Draws the setup, each turn with its conquests highlighted, and the final position.

    The first and last frames' worst-case size is reserved. Any other frame is skipped if it
    exceeds its share of the rest, so the result never exceeds `most_bytes`.
    """
    labels = tuple(names or (player.name for player in record.seats))
    remaining = moments(record)
    view = shown = next(remaining).view
    turns = moment_count(record) - 1
    first = Scene(view, labels, str(words.SETUP), team_colours=team_colours)
    picture = _picture(game_map, first, 0)
    output = bytearray(gif.opening(picture.size, first.coloured_teams))
    last_frame = gif.largest_frame(picture.size)
    if (least := len(output) + 2 * last_frame + len(gif.TRAILER)) > most_bytes:
        raise ValueError(f"a time-lapse of this map needs room for {least:,} bytes")
    output += gif.frame(picture, None, FIRST_MS)
    spent, spare = len(output), most_bytes - len(output) - last_frame - len(gif.TRAILER)

    chosen = _spread(turns, _affordable_frames(game_map, record))
    pause = min(max(RUNNING_MS // max(1, len(chosen)), QUICKEST_MS), SLOWEST_MS)
    for moment in remaining:
        view, progress = moment.view, moment.number / turns
        if moment.number in chosen:
            following = _picture(game_map, _scene(first, shown, view), progress, shown)
            frame = gif.frame(following, picture, pause)
            if len(output) + len(frame) <= spent + spare * progress:
                output += frame
                shown, picture = view, following
    ending = _picture(game_map, replace(first, view=view, caption=_caption(view)), 1)
    return bytes(output + gif.frame(ending, picture, LAST_MS) + gif.TRAILER)


def _affordable_frames(game_map: GameMap, record: Record) -> int:
    frame = math.prod(game_map.layout.size) + TERRITORY_WORK * len(game_map.board.territories)
    frames = (MOST_WORK - EVENT_WORK * len(record.events)) // frame
    return min(max(frames, LEAST_FRAMES), MOST_FRAMES)


def _spread(turns: int, most: int) -> set[int]:
    """Evenly spaced turns, the last among them."""
    count = min(turns, most)
    return {step * turns // count for step in range(1, count + 1)}


def _caption(view: View) -> str:
    if not view.round:
        return str(words.SETUP)
    return (words.ROUND if view.winner is None else words.WON).format(round=number(view.round))


def _scene(first: Scene, before: View, view: View) -> Scene:
    changed = frozenset(
        each
        for each, owner in view.owner.items()
        if (owner, view.armies[each]) != (before.owner[each], before.armies[each])
    )
    return replace(first, view=view, caption=_caption(view), changed=changed)


def _picture(
    game_map: GameMap, scene: Scene, progress: float, before: View | None = None
) -> Image.Image:
    """Draws one frame. The panels are added after shrinking the map, so they stay readable."""
    held = (before or scene.view).owner
    taken = {each for each, owner in scene.view.owner.items() if owner != held[each]}
    board = paint_board(game_map, scene, owner_colours(scene, lit=taken))
    width, height = game_map.layout.size
    factor = max(round(width / WIDTH), math.ceil(height / TALLEST_MAP))
    land = board.crop((0, HEADER_HEIGHT, width, HEADER_HEIGHT + height))
    land = gif.shrunk(land, factor, scene.coloured_teams)

    width = max(land.width, LEAST_WIDTH)
    top = HEADER_HEIGHT + PROGRESS_HEIGHT
    below = standings_height(width, len(scene.names))
    picture = Image.new("L", (width, top + land.height + below))
    draw_panels(picture, scene)
    bar = (0, HEADER_HEIGHT, round(width * progress), top)
    picture.paste(palette.entry(palette.UNCLAIMED, palette.FLAT + 2 * palette.STEP), bar)
    picture.paste(land, ((width - land.width) // 2, top))
    return picture
