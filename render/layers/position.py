"""Draws a game position on the background: owners, the last move and armies."""

import math
from collections.abc import Collection, Mapping

from PIL import Image

from maps import GameMap
from maps.layout import BADGE_SIZE, Point
from render.drawing import palette
from render.drawing.palette import Family
from render.drawing.png import Canvas
from render.layers.arrow_paths import arrow_paths, arrow_scale
from render.layers.arrows import arrow
from render.layers.badges import Mark, badge, crown, unknown, vacancy
from render.layers.ground import Ground
from render.layers.labels import Label, name_sprite
from render.layers.panels import HEADER_HEIGHT
from render.layers.regions import colour_of
from render.layers.standings import standings_height
from render.scene import Scene
from render.seats import SEAT_STYLES

MAP_CORNER = (0, HEADER_HEIGHT)
CROWN_SCALE = 0.8


def owner_colours(scene: Scene, lit: Collection[str] = ()) -> dict[str, Family]:
    return {
        territory: palette.bright_of(owner) if territory in lit else palette.land_of(owner)
        for territory, owner in scene.view.owner.items()
    }


def paint_land(
    ground: Ground,
    colours: Mapping[str, Family],
    footer: bool = True,
    seats: int = len(SEAT_STYLES),
) -> Image.Image:
    """A new picture, with room for the header and for the standings of that many seats."""
    return land_canvas(ground, colours, seats if footer else None).picture


def land_canvas(ground: Ground, colours: Mapping[str, Family], seats: int | None) -> Canvas:
    below = 0 if seats is None else standings_height(ground.viewport.size[0], seats)
    return ground.mosaic.canvas(colours, HEADER_HEIGHT, below)


def paint_armies(
    picture: Image.Image,
    game_map: GameMap,
    ground: Ground,
    scene: Scene,
    colours: Mapping[str, Family],
) -> None:
    view, lit = scene.view, scene.changed | scene.selected
    for move in (*scene.plan, scene.arrow) if scene.arrow else scene.plan:
        ends = move.source, move.target
        colour = palette.bright_of(view.seat if scene.plan else view.owner[move.source])
        paths = arrow_paths(game_map, ground, *ends)
        for path in paths:
            sprite = arrow(path, move.kind, colour, arrow_scale(ground, *ends))
            sprite.stamp(picture, MAP_CORNER)
        for end in ends:
            if paths and end not in lit and (label := ground.labels.get(end)) and not label.pin:
                _repeat_name(picture, game_map, end, label)
    width, plain = picture.width, Mark.NONE
    # Highlighted badges are drawn last, so that a wide neighbour cannot cover them.
    for territory in sorted(ground.labels, key=lit.__contains__):
        label, owner = ground.labels[territory], view.owner[territory]
        beneath = palette.SEA if label.pin else colours[territory]
        if territory in view.hidden:
            sprite = unknown(beneath, label.scale)
        elif owner is None:
            sprite = vacancy(beneath, territory in lit, label.scale)
        else:
            mark = _mark(scene, territory) if territory in lit else plain
            sprite = badge(owner, view.armies[territory], beneath, mark, label.scale)
        if (place := ground.places.get(key := (territory, sprite.size[0]))) is None:
            place = ground.places[key] = badge_place(label, sprite.size[0], width)
        sprite.stamp(picture, place)
        if territory in lit:
            # A highlighted badge is larger, and would hide the bottom of the code.
            _repeat_name(picture, game_map, territory, label)
        if territory in view.capitals:
            # Beside the badge, on the side that its code leaves free.
            side = 1 if label.text[1] == label.badge[1] and label.text[0] < label.badge[0] else -1
            crown_sprite = crown(beneath, CROWN_SCALE * label.scale)
            x, y = place
            offset = (sprite.entries.width + crown_sprite.entries.width / 2) / 2
            crown_sprite.stamp(picture, (x + side * offset, y))


def badge_place(label: Label, width: int, picture_width: int) -> Point:
    """A badge's position: shifted away from a code beside it if wide, and kept in the picture."""
    x, y = label.badge
    usual = BADGE_SIZE[0] * label.scale
    if label.text[1] == y and label.text[0] != x and width > usual:
        x += math.copysign((width - usual) / 2, x - label.text[0])
    return min(max(x, width / 2), picture_width - width / 2), y + HEADER_HEIGHT


def _repeat_name(picture: Image.Image, game_map: GameMap, territory: str, label: Label) -> None:
    name_sprite(label, palette.UNCLAIMED, colour_of(game_map, territory)).stamp(picture, MAP_CORNER)


def _mark(scene: Scene, territory: str) -> Mark:
    if territory in scene.selected:
        return Mark.SELECTED
    return Mark.CHANGED if territory in scene.changed else Mark.NONE
