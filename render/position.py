"""Paints a position onto a ground: owners, the last move, armies and the panels."""

from collections.abc import Mapping
from functools import lru_cache

from PIL import Image

from maps import GameMap
from maps.curves import length, shifted, stretch
from maps.layout import Line, Point
from render import palette
from render.arrows import arrow, course
from render.badges import badge
from render.ground import Ground
from render.palette import Family
from render.panels import FOOTER_HEIGHT, HEADER_HEIGHT
from render.scene import Arrow, Scene

MAP_CORNER = (0, HEADER_HEIGHT)
BADGE_CLEARANCE = 27
"""An arrow stops this far from the middle of a badge."""


def owner_colours(scene: Scene) -> dict[str, Family]:
    lit = scene.changed | scene.selected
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
        for path in _arrow_paths(game_map, ground, scene.arrow):
            colour = palette.bright_of(view.owner[scene.arrow.source])
            arrow(path, scene.arrow.kind, colour).stamp(picture, MAP_CORNER)
    lit = scene.changed | scene.selected
    # Those of the last move come last, in case a long number runs into a neighbour's.
    for territory in sorted(ground.labels, key=lit.__contains__):
        label, owner = ground.labels[territory], view.owner[territory]
        if owner is not None:
            beneath = palette.SEA if label.pin else colours[territory]
            sprite = badge(owner, view.armies[territory], beneath, territory in lit)
            sprite.stamp(picture, (label.badge[0], label.badge[1] + HEADER_HEIGHT))


def _arrow_paths(game_map: GameMap, ground: Ground, move: Arrow) -> list[Line]:
    viewport = ground.viewport

    def anchor(territory: str) -> Point:
        if label := ground.labels.get(territory):
            return label.badge
        return viewport.point(game_map.layout.shapes[territory].heart)

    start, end = anchor(move.source), anchor(move.target)
    if turn := viewport.period * viewport.zoom:
        end = (end[0] - turn * round((end[0] - start[0]) / turn), end[1])
    path = course(start, end)
    total = length(path)
    if total <= 2 * BADGE_CLEARANCE:
        return []
    return viewport.repeats(stretch(path, BADGE_CLEARANCE / 2, total - BADGE_CLEARANCE))
