"""Close-ups, regions and the list of maps."""

from collections import Counter
from collections.abc import Sequence

from bot.words import variants
from bot.words.colours import style_in
from bot.words.constants import translate_constants
from bot.words.plain import (
    Names,
    capitalised,
    commas,
    escape,
    joined,
    labelled,
    listing,
    semicolons,
    territories_figure,
)
from engine.board import NEUTRAL, Board
from engine.translation import N_, _, ngettext
from engine.view import View
from maps import GameMap
from maps.translated import translated

ZOOM_PROMPT = N_("### Zoom\nPick a region to see it close up, with full names and borders.")
REGIONS_HEADING = N_("### Regions\nHold all of a region when your turn starts to get its bonus.")
MAPS_HEADING = N_("### Maps\nChoose one with `/new map:`. Tap a picture to see all of it.")
_BORDERS = (
    (N_("**Borders** {territories}"), N_("borders {territories}")),
    (N_("**Can attack, one way,** {territories}"), N_("can attack, one way, {territories}")),
    (
        N_("**Can be attacked, one way, from** {territories}"),
        N_("can be attacked, one way, from {territories}"),
    ),
)


def _held(view: View, names: Names, territory: str) -> str:
    owner = view.owner[territory]
    if owner is None:
        return f"{names.territory(territory)} ({_no_owner(view, territory)})"
    return f"{style_in(view, owner).emoji} {names.garrisoned(territory)}"


def territory_lines(view: View, territory: str) -> list[str]:
    names, board = Names(view), view.board
    owner, region, armies = (
        view.owner[territory],
        board.region_of(territory),
        view.armies[territory],
    )
    holder = (
        f"{capitalised(_no_owner(view, territory))}."
        if owner is None
        else ngettext(
            "Neutral: its {count} army only defends.",
            "Neutral: its {count} armies only defend.",
            armies,
        ).format(count=armies)
        if owner == NEUTRAL
        else ngettext(
            "{name} has {count} army here.", "{name} has {count} armies here.", armies
        ).format(name=names.actor(owner), count=armies)
    )
    borders = [
        said.format(territories=commas(_held(view, names, each) for each in beside))
        for (said, _in_a_list), beside in zip(_BORDERS, _neighbours(board, territory), strict=True)
        if beside
    ]
    return [
        f"### {names.coded(territory)}",
        joined(
            holder,
            _("Part of {region} (+{bonus}).").format(
                region=names.region(region.id), bonus=region.bonus
            ),
        ),
        *([_("👑 A capital.")] if territory in view.capitals else []),
        *(borders or [_("**Borders nothing**")]),
    ]


def _no_owner(view: View, territory: str) -> str:
    return variants.IN_THE_FOG if territory in view.hidden else _("unclaimed")


def _neighbours(board: Board, territory: str) -> tuple[list[str], ...]:
    """In the order of `_BORDERS`."""
    out, into = board.borders[territory], board.approaches[territory]
    return (
        [each for each in out if each in into],
        [each for each in out if each not in into],
        [each for each in into if each not in out],
    )


def _borders(board: Board, names: Names, territory: str) -> str:
    return semicolons(
        said.format(territories=listing(map(names.territory, beside), most=10))
        for (_as_a_line, said), beside in zip(_BORDERS, _neighbours(board, territory), strict=True)
        if beside
    ) or _("borders nothing")


def region_lines(view: View, region: str) -> list[str]:
    names, board = Names(view), view.board
    return [f"### {names.region(region)} (+{board.regions[region].bonus})"] + [
        f"**{_held(view, names, each)}** {_borders(board, names, each)}"
        for each in board.members[region]
    ]


def region_progress(view: View) -> list[str]:
    names, lines = Names(view), []
    for region in view.board.regions.values():
        members = view.board.members[region.id]
        shares = Counter(seat for each in members if (seat := view.owner[each]) is not None)
        holder = view.holder_of(region.id)
        progress = " · ".join(
            f"{style_in(view, seat).emoji}\N{NO-BREAK SPACE}{held}/{len(members)}"
            for seat, held in shares.most_common()
        )
        if progress and (hidden := len(view.hidden.intersection(members))):
            progress += " · " + _("{number} in the fog").format(number=hidden)
        told = (
            progress or _no_owner(view, members[0])
            if holder is None
            else _("held by {name}").format(name=names.actor(holder))
        )
        lines.append(f"**{names.region(region.id)} +{region.bonus}** · {told}")
    return lines


def close_up_alt(view: View, focus: Sequence[str]) -> str:
    names = Names(view, markdown=False)
    return (
        _("Close-up.")
        + " "
        + " ".join(
            labelled(names.territory(each), f"{variants.IN_THE_FOG}.")
            if each in view.hidden
            else labelled(
                names.territory(each), f"{names.seat(view.owner[each])}, {view.armies[each]}."
            )
            for each in focus
        )
    )


def regions_alt(game_map: GameMap) -> str:
    regions = ", ".join(
        f"{each.name} +{each.bonus}" for each in translated(game_map).board.regions.values()
    )
    return _("Map: {map}, coloured by region. {regions}.").format(
        map=translated(game_map).name, regions=regions
    )


def map_size(game_map: GameMap) -> str:
    territories, regions = len(game_map.board.territories), len(game_map.board.regions)
    # Translators: {territories} is such as "42 territories".
    return ngettext(
        "{territories} in {count} region", "{territories} in {count} regions", regions
    ).format(territories=territories_figure(territories), count=regions)


def map_entry(game_map: GameMap) -> str:
    return (
        f"**{escape(translated(game_map).name)}** (`{game_map.id}`) · {map_size(game_map)}\n"
        f"-# {escape(translated(game_map).description)}"
    )


translate_constants(__name__)
