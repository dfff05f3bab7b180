"""Looking at the map: zooming in, the regions, and the list of maps."""

import asyncio
from collections.abc import Mapping
from dataclasses import replace

from discord import MediaGalleryItem, ui

from bot.chat.messages.controls import Control, Verb
from bot.chat.messages.post import ALT_TEXT_LIMIT, Item, Post, Upload
from bot.chat.messages.widgets import Option, menu, paged, panel, text, unframed
from bot.chat.screens.recent import plain_scene
from bot.parsing.lookup import REGION_PREFIX
from bot.tables.view import TableView
from bot.words import labels
from bot.words import places as words
from bot.words.own_maps import on_the_shelf
from bot.words.plain import clip
from engine.view import View
from maps import GameMap, builtin_ids, load_builtin
from render import draw_closeup, draw_map, draw_regions

PAGE_MARK = "@"
"""Precedes a page number in a zoom menu's value."""
BUILTIN_TEXT_LIMIT, OWN_TEXT_LIMIT = 1200, 2800
"""These add up to a message's limit of 4,000 characters."""


async def map_picture(game_map: GameMap) -> Upload:
    picture = await asyncio.to_thread(draw_map, game_map)
    return Upload(f"{game_map.id}.png", picture, words.regions_alt(game_map))


async def all_maps(own: Mapping[str, str] | None = None) -> Post:
    """The built-in maps as one gallery, and a server's `own` by id and name alone."""
    game_maps = await asyncio.to_thread(lambda: [load_builtin(each) for each in builtin_ids()])
    pictures = [await map_picture(each) for each in game_maps]
    tiles = [
        MediaGalleryItem(f"attachment://{each.name}", description=clip(each.alt, ALT_TEXT_LIMIT))
        for each in pictures
    ]
    listed = words.MAPS_HEADING, *map(words.map_entry, game_maps)
    items = [text(*listed, limit=BUILTIN_TEXT_LIMIT), ui.MediaGallery(*tiles)]
    if own:
        items.append(text(*on_the_shelf(own), limit=OWN_TEXT_LIMIT))
    return unframed(*items, uploads=pictures)


async def regions(game: TableView, view: View) -> Post:
    drawn = await asyncio.to_thread(draw_regions, game.map, plain_scene(view))
    picture = Upload("regions.png", drawn, words.regions_alt(game.map))
    return unframed(
        text(words.REGIONS_HEADING),
        picture.gallery(),
        text(*words.region_progress(view)),
        *_region_menu(game, view, None, 0),
        uploads=[picture],
    )


async def zoom(game: TableView, view: View, place: str, page: int = 0) -> Post:
    """`place` is a territory's id, a region's after REGION_PREFIX, or empty to ask for one."""
    if not place:
        return panel(text(words.ZOOM_PROMPT), *_region_menu(game, view, None, page))
    scene = plain_scene(view)
    if place.startswith(REGION_PREFIX):
        region = place.removeprefix(REGION_PREFIX)
        focus = shown = view.board.members[region]
        heading, *lines = words.region_lines(view, region)
    else:
        region = view.board.territories[place].region
        focus, shown = (place,), (place, *view.board.borders[place])
        heading, *lines = words.territory_lines(view, place)
        scene = replace(scene, selected=frozenset(focus))
    drawn = await asyncio.to_thread(draw_closeup, game.map, scene, focus)
    picture = Upload("zoom.png", drawn, words.close_up_alt(view, shown))
    territories = [
        Option(
            labels.territory(view, each), each, labels.owned_by(view, each), chosen=each == place
        )
        for each in view.board.members[region]
    ]
    turned = paged(territories, page, lambda to: f"{REGION_PREFIX}{region}{PAGE_MARK}{to}")
    return unframed(
        text(heading),
        picture.gallery(),
        text(*lines),
        *_region_menu(game, view, region if place not in view.owner else None, 0),
        *menu(labels.PICK_TERRITORY, Control(Verb.ZOOM, game.id, argument="territory"), turned),
        uploads=[picture],
    )


def _region_menu(game: TableView, view: View, chosen: str | None, page: int) -> list[Item]:
    options = [
        Option(labels.region(view, each), REGION_PREFIX + each, chosen=each == chosen)
        for each in view.board.regions
    ]
    turned = paged(options, page, lambda to: f"{PAGE_MARK}{to}")
    return menu(labels.PICK_REGION, Control(Verb.ZOOM, game.id, argument="region"), turned)
