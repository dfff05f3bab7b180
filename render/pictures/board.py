"""Pictures of a whole map."""

from functools import lru_cache

from PIL import Image

from maps import GameMap
from maps.translated import translated
from render.drawing import png
from render.drawing.palette import Family
from render.drawing.viewport import Viewport
from render.layers.ground import Ground, lay_ground
from render.layers.labels import bare_labels, board_labels
from render.layers.panels import HEADER_HEIGHT, draw_panels, title
from render.layers.plates import mark_holders
from render.layers.position import land_canvas, owner_colours, paint_armies, paint_land
from render.layers.regions import colour_of
from render.scene import Scene

MOST_LIT = 4
"""If more territories changed, only their badges are highlighted, to avoid glare."""
COMPACT_WIDTH = 1000
"""Sharp enough for the 310 to 400 points that a phone gives a picture, and faster to draw."""
LEAST_BADGE_SCALE = 0.625
GROUNDS_KEPT = 32
"""A map has one for each language that it is played in."""
LOBBY_PICTURES_KEPT = 64


def draw_board(game_map: GameMap, scene: Scene, *, compact: bool = False) -> bytes:
    """Draws the board, with changed and selected territories in a brighter colour.

    The map has the size of its layout or, if `compact`, only the pixels that a phone needs.
    """
    few = len(scene.changed) <= MOST_LIT
    colours = owner_colours(scene, lit=scene.selected | scene.changed if few else scene.selected)
    zoom = compact_zoom(game_map) if compact else 1
    return _board_canvas(game_map, scene, colours, zoom).encode(scene.coloured_teams)


def draw_regions(game_map: GameMap, scene: Scene) -> bytes:
    """Draws the board with the land coloured by region. Only the badges show the owners."""
    canvas = _board_canvas(game_map, scene, _region_colours(game_map), 1)
    return canvas.encode(scene.coloured_teams)


def draw_map(game_map: GameMap) -> bytes:
    """Draws the map without a game."""
    return _bare_map(translated(game_map))


@lru_cache(maxsize=LOBBY_PICTURES_KEPT)
def _bare_map(game_map: GameMap) -> bytes:
    ground = lay_ground(
        game_map, Viewport.whole(game_map.layout), bare_labels(game_map), plates=True
    )
    picture = paint_land(ground, _region_colours(game_map), footer=False)
    title(game_map.name, game_map.description, picture.width).stamp(picture)
    return png.encode(picture)


def paint_board(
    game_map: GameMap, scene: Scene, colours: dict[str, Family], zoom: float = 1
) -> Image.Image:
    """Draws the board as palette indexes, without encoding it."""
    return _board_canvas(game_map, scene, colours, zoom).picture


def _board_canvas(
    game_map: GameMap, scene: Scene, colours: dict[str, Family], zoom: float
) -> png.Canvas:
    game_map = translated(game_map)
    ground = board_ground(game_map, zoom)
    canvas = land_canvas(ground, colours, len(scene.names))
    picture = canvas.picture
    mark_holders(picture, game_map, scene.view, zoom, HEADER_HEIGHT)
    paint_armies(picture, game_map, ground, scene, colours)
    draw_panels(picture, scene)
    return canvas


def compact_zoom(game_map: GameMap) -> float:
    """The zoom of a compact board: below 1, unless the map is narrow or its badges are small."""
    layout = game_map.layout
    return min(1, max(COMPACT_WIDTH / layout.size[0], LEAST_BADGE_SCALE / layout.scale))


@lru_cache(maxsize=GROUNDS_KEPT)
def board_ground(game_map: GameMap, zoom: float = 1) -> Ground:
    viewport = Viewport.whole(game_map.layout, zoom)
    return lay_ground(game_map, viewport, board_labels(game_map, zoom), plates=True)


def _region_colours(game_map: GameMap) -> dict[str, Family]:
    return {each: colour_of(game_map, each) for each in game_map.board.territories}
