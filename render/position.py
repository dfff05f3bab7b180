"""Paints a position onto a ground: owners, the last move, armies and the panels."""

from collections.abc import Collection, Mapping

from PIL import Image

from maps import GameMap
from render import palette
from render.arrows import arrow
from render.badges import Mark, badge
from render.ground import Ground
from render.palette import Family
from render.panels import FOOTER_HEIGHT, HEADER_HEIGHT
from render.routes import routes
from render.scene import Scene

MAP_CORNER = (0, HEADER_HEIGHT)


def owner_colours(scene: Scene, lit: Collection[str] = ()) -> dict[str, Family]:
    return {
        territory: palette.bright_of(owner) if territory in lit else palette.land_of(owner)
        for territory, owner in scene.view.owner.items()
    }


def paint_land(ground: Ground, colours: Mapping[str, Family], footer: bool = True) -> Image.Image:
    """A new picture, with room for the panels."""
    width, height = ground.viewport.size
    size = (width, HEADER_HEIGHT + height + FOOTER_HEIGHT * footer)
    picture = ground.sea.crop((0, -HEADER_HEIGHT, size[0], size[1] - HEADER_HEIGHT))
    for territory, tile in ground.tiles.items():
        tile.coloured(colours[territory]).stamp(picture, MAP_CORNER)
    return picture


def paint_armies(
    picture: Image.Image,
    game_map: GameMap,
    ground: Ground,
    scene: Scene,
    colours: Mapping[str, Family],
) -> None:
    view = scene.view
    if scene.arrow:
        for path in routes(game_map, ground, scene.arrow.source, scene.arrow.target):
            colour = palette.bright_of(view.owner[scene.arrow.source])
            arrow(path, scene.arrow.kind, colour).stamp(picture, MAP_CORNER)
    lit = scene.changed | scene.selected
    # Those of the last move come last, in case a long number runs into a neighbour's.
    for territory in sorted(ground.labels, key=lit.__contains__):
        label, owner = ground.labels[territory], view.owner[territory]
        if owner is not None:
            beneath = palette.SEA if label.pin else colours[territory]
            sprite = badge(owner, view.armies[territory], beneath, _mark(scene, territory))
            half = sprite.entries.width / 2
            x = min(max(label.badge[0], half), picture.width - half)
            sprite.stamp(picture, (x, label.badge[1] + HEADER_HEIGHT))


def _mark(scene: Scene, territory: str) -> Mark:
    if territory in scene.selected:
        return Mark.SELECTED
    return Mark.CHANGED if territory in scene.changed else Mark.NONE
