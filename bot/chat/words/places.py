"""Close-ups, regions and the list of maps."""

from collections import Counter
from collections.abc import Sequence

from bot.chat.words.plain import Names, count, escape, listing, tidy
from engine.view import View
from maps import GameMap
from render import SEAT_STYLES

ZOOM_PROMPT = "### Zoom\nPick a region to see it close up, with full names and borders."
REGIONS_HEADING = "### Regions\nHold all of a region when your turn starts to get its bonus."
MAPS_HEADING = "### Maps\nChoose one with `/new map:`. Tap a picture to see all of it."
OWN_MAPS_HEADING = "### This server's maps"


def _held(view: View, names: Names, territory: str) -> str:
    owner = view.owner[territory]
    if owner is None:
        return f"{names.territory(territory)} (unclaimed)"
    return f"{SEAT_STYLES[owner].emoji} {names.territory(territory)} {view.armies[territory]}"


def territory_lines(view: View, territory: str) -> list[str]:
    names, board = Names(view), view.board
    owner, region = view.owner[territory], board.region_of(territory)
    holder = (
        "Unclaimed"
        if owner is None
        else f"{names.actor(owner)} has {count(view.armies[territory], 'army')} here"
    )
    return [
        f"### {names.coded(territory)}",
        f"{holder}. Part of {names.region(region.id)} (+{region.bonus}).",
        "**Borders** " + ", ".join(_held(view, names, each) for each in board.borders[territory]),
    ]


def region_lines(view: View, region: str) -> list[str]:
    names, board = Names(view), view.board
    return [f"### {names.region(region)} (+{board.regions[region].bonus})"] + [
        f"**{_held(view, names, each)}** borders "
        + listing(map(names.territory, board.borders[each]), most=10)
        for each in board.members[region]
    ]


def region_progress(view: View) -> list[str]:
    names, lines = Names(view), []
    for region in view.board.regions.values():
        members = view.board.members[region.id]
        shares = Counter(seat for each in members if (seat := view.owner[each]) is not None)
        holder = view.holder_of(region.id)
        progress = " · ".join(
            f"{SEAT_STYLES[seat].emoji}\N{NO-BREAK SPACE}{held}/{len(members)}"
            for seat, held in shares.most_common()
        )
        told = progress or "unclaimed" if holder is None else f"held by {names.actor(holder)}"
        lines.append(f"**{names.region(region.id)} +{region.bonus}** · {told}")
    return lines


def close_up_alt(view: View, focus: Sequence[str]) -> str:
    names = Names(view, markdown=False)
    return "Close-up. " + " ".join(
        f"{names.territory(each)}: {names.seat(view.owner[each])}, {view.armies[each]}."
        for each in focus
    )


def regions_alt(game_map: GameMap) -> str:
    regions = ", ".join(f"{each.name} +{each.bonus}" for each in game_map.board.regions.values())
    return f"Map: {game_map.name}, coloured by region. {regions}."


def map_size(game_map: GameMap) -> str:
    board = game_map.board
    return f"{count(len(board.territories), 'territory')} in {count(len(board.regions), 'region')}"


def map_entry(game_map: GameMap) -> str:
    return (
        f"**{escape(game_map.name)}** (`{game_map.id}`) · {map_size(game_map)}\n"
        f"-# {escape(game_map.description)}"
    )


def own_maps(game_maps: Sequence[GameMap]) -> list[str]:
    """Short enough for twenty-five to fit in a message, however they are named."""
    return [OWN_MAPS_HEADING] + [
        f"**{escape(tidy(each.name))}** · {count(len(each.board.territories), 'territory')}"
        for each in game_maps
    ]
