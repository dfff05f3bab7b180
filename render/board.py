"""Pictures of a whole map."""

from functools import lru_cache

from PIL import Image

from engine.view import View
from maps import GameMap
from maps.layout import plate_scale
from render import palette, png
from render.ground import Ground, lay_ground
from render.labels import bare_labels, board_labels
from render.palette import Family
from render.panels import HEADER_HEIGHT, draw_panels, title
from render.plates import plate
from render.position import owner_colours, paint_armies, paint_land
from render.scene import Scene
from render.viewport import Viewport

MOST_LIT = 4
"""When more have changed, only their badges show it: half a map in bright colours glares."""
GROUNDS_KEPT = 16
LOBBY_PICTURES_KEPT = 16


def draw_board(game_map: GameMap, scene: Scene) -> bytes:
    """What changed or is selected is lit up in its owner's brighter colour."""
    few = len(scene.changed) <= MOST_LIT
    colours = owner_colours(scene, lit=scene.selected | scene.changed if few else scene.selected)
    return png.encode(paint_board(game_map, scene, colours))


def draw_regions(game_map: GameMap, scene: Scene) -> bytes:
    """The land is coloured by region, and only the badges tell the owners."""
    return png.encode(paint_board(game_map, scene, _region_colours(game_map)))


@lru_cache(maxsize=LOBBY_PICTURES_KEPT)
def draw_map(game_map: GameMap) -> bytes:
    """The map with no game on it."""
    ground = lay_ground(
        game_map, Viewport.whole(game_map.layout), bare_labels(game_map), plates=True
    )
    picture = paint_land(ground, _region_colours(game_map), footer=False)
    _paint_plates(picture, game_map, None)
    title(game_map.name, game_map.description, picture.width).stamp(picture)
    return png.encode(picture)


def paint_board(game_map: GameMap, scene: Scene, colours: dict[str, Family]) -> Image.Image:
    """The board as palette entries, before it is encoded."""
    ground = board_ground(game_map)
    picture = paint_land(ground, colours)
    _paint_plates(picture, game_map, scene.view)
    paint_armies(picture, game_map, ground, scene, colours)
    draw_panels(picture, scene)
    return picture


@lru_cache(maxsize=GROUNDS_KEPT)
def board_ground(game_map: GameMap) -> Ground:
    return lay_ground(
        game_map, Viewport.whole(game_map.layout), board_labels(game_map), plates=True
    )


def _region_colours(game_map: GameMap) -> dict[str, Family]:
    return {
        territory: palette.region_family(game_map.tint_of(region))
        for region, members in game_map.board.members.items()
        for territory in members
    }


def _paint_plates(picture: Image.Image, game_map: GameMap, view: View | None) -> None:
    scale = plate_scale(game_map.layout.scale)
    for region in game_map.board.regions.values():
        if at := game_map.layout.plates.get(region.id):
            holder = view.holder_of(region.id) if view else None
            colour = palette.region_family(game_map.tint_of(region.id))
            sprite = plate(region.name, region.bonus, colour, holder, scale)
            sprite.stamp(picture, (at[0], at[1] + HEADER_HEIGHT))
