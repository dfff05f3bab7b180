"""Close-ups, regions and the list of maps."""

from collections import Counter
from collections.abc import Sequence

from bot.words.plain import Names, count, escape, listing
from bot.words.variants import IN_THE_FOG
from engine.board import Board
from engine.view import View
from maps import GameMap
from render import SEAT_STYLES

ZOOM_PROMPT = "### Zoom\nPick a region to see it close up, with full names and borders."
REGIONS_HEADING = "### Regions\nHold all of a region when your turn starts to get its bonus."
MAPS_HEADING = "### Maps\nChoose one with `/new map:`. Tap a picture to see all of it."


def _held(view: View, names: Names, territory: str) -> str:
    owner = view.owner[territory]
    if owner is None:
        return f"{names.territory(territory)} ({_no_owner(view, territory)})"
    return f"{SEAT_STYLES[owner].emoji} {names.garrisoned(territory)}"


def territory_lines(view: View, territory: str) -> list[str]:
    names, board = Names(view), view.board
    owner, region = view.owner[territory], board.region_of(territory)
    holder = (
        _no_owner(view, territory).capitalize()
        if owner is None
        else f"{names.actor(owner)} has {count(view.armies[territory], 'army')} here"
    )
    return [
        f"### {names.coded(territory)}",
        f"{holder}. Part of {names.region(region.id)} (+{region.bonus}).",
        *(["👑 A capital."] if territory in view.capitals else []),
        *(
            f"**{kind.capitalize()}** " + ", ".join(_held(view, names, each) for each in beside)
            for kind, beside in _neighbours(board, territory).items()
        ),
    ]


def _no_owner(view: View, territory: str) -> str:
    return IN_THE_FOG if territory in view.hidden else "unclaimed"


def _neighbours(board: Board, territory: str) -> dict[str, list[str]]:
    out, into = board.borders[territory], board.approaches[territory]
    kinds = {
        "borders": [each for each in out if each in into],
        "can attack, one way,": [each for each in out if each not in into],
        "can be attacked, one way, from": [each for each in into if each not in out],
    }
    return {kind: beside for kind, beside in kinds.items() if beside} or {"borders nothing": []}


def region_lines(view: View, region: str) -> list[str]:
    names, board = Names(view), view.board
    return [f"### {names.region(region)} (+{board.regions[region].bonus})"] + [
        f"**{_held(view, names, each)}** "
        + "; ".join(
            f"{kind} {listing(map(names.territory, beside), most=10)}"
            for kind, beside in _neighbours(board, each).items()
        )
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
        if progress and (hidden := len(view.hidden.intersection(members))):
            progress += f" · {hidden} {IN_THE_FOG}"
        told = (
            progress or _no_owner(view, members[0])
            if holder is None
            else f"held by {names.actor(holder)}"
        )
        lines.append(f"**{names.region(region.id)} +{region.bonus}** · {told}")
    return lines


def close_up_alt(view: View, focus: Sequence[str]) -> str:
    names = Names(view, markdown=False)
    return "Close-up. " + " ".join(
        f"{names.territory(each)}: {IN_THE_FOG}."
        if each in view.hidden
        else f"{names.territory(each)}: {names.seat(view.owner[each])}, {view.armies[each]}."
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
