"""Close-ups: a part of the map at a larger scale, with full names."""

from collections.abc import Sequence
from functools import lru_cache

from maps import GameMap
from maps.layout import Origin
from maps.translated import translated
from render.drawing import png
from render.layers.crowding import crowded_labels
from render.layers.framing import frame, full_labels, surroundings
from render.layers.ground import Ground, lay_ground
from render.layers.panels import draw_panels
from render.layers.position import owner_colours, paint_armies, paint_land
from render.scene import Scene

GROUNDS_KEPT = 16


def draw_closeup(game_map: GameMap, scene: Scene, focus: Sequence[str]) -> bytes:
    """Draws the `focus` territories. Those that do not border the focus are dimmed."""
    if not focus:
        raise ValueError("a close-up needs a territory to show")
    game_map = translated(game_map)
    ground = closeup_ground(game_map, tuple(sorted(set(focus))))
    colours = owner_colours(scene)
    picture = paint_land(ground, colours, seats=len(scene.names))
    paint_armies(picture, game_map, ground, scene, colours)
    draw_panels(picture, scene)
    return png.encode(picture, scene.coloured_teams)


@lru_cache(maxsize=GROUNDS_KEPT)
def closeup_ground(game_map: GameMap, focus: tuple[str, ...]) -> Ground:
    viewport = frame(game_map, focus)
    dimmed = game_map.board.territories.keys() - surroundings(game_map, focus)
    label = full_labels if game_map.layout.origin is Origin.BUILT else crowded_labels
    labels = label(game_map, viewport, focus)
    return lay_ground(game_map, viewport, labels, dimmed, focus=focus)
