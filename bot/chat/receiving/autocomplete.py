"""Suggestions while a command is typed: only legal choices, best first, from the caller's view."""

from collections.abc import Callable, Coroutine, Mapping
from contextlib import suppress
from typing import Any

from discord import Interaction
from discord.app_commands import Choice

from bot.chat.messages.widgets import MENU_OPTIONS, OPTION_TEXT_LIMIT
from bot.chat.receiving.context import services_of
from bot.parsing import language_choice, lookup, map_choice, move_arguments, times
from bot.tables.model.durations import USUAL_TURNS
from bot.tables.rules.moves import is_on_turn
from bot.tables.view import TableView
from bot.words import cards, labels, languages
from bot.words import times as time_words
from bot.words.plain import Names, clip
from engine import choices
from engine.refusal import Refusal
from engine.view import View

Suggestions = list[Choice[str]]
Filled = Callable[[str], str | None]
"""Given another option's name, returns the territory typed there, if any."""
Offer = Callable[[View, Filled], Mapping[str, str]]
"""Returns labels by territory id, best first."""


def _suggest(offered: Mapping[str, str]) -> Suggestions:
    return [
        Choice(name=clip(label, OPTION_TEXT_LIMIT), value=value)
        for value, label in offered.items()
        if len(value) <= OPTION_TEXT_LIMIT
    ][:MENU_OPTIONS]


def fixed(offered: Mapping[Any, str]) -> Suggestions:
    """The choices of an option that has a fixed list."""
    return _suggest({str(value): label for value, label in offered.items()})


async def _game(interaction: Interaction) -> TableView | None:
    try:
        tables = services_of(interaction).tables
        game = await tables.view_in(interaction.channel_id or 0, interaction.user.id)
    except Refusal:
        return None
    if game:
        languages.understand(game.table.language)
    return game


async def _view_on_turn(interaction: Interaction) -> View | None:
    game, user_id = await _game(interaction), interaction.user.id
    return game.view(user_id) if game and is_on_turn(game, user_id) else None


def _territories(offer: Offer) -> Callable[[Interaction, str], Coroutine[Any, Any, Suggestions]]:
    async def complete(interaction: Interaction, typed: str) -> Suggestions:
        view = await _view_on_turn(interaction)
        if view is None:
            return []

        def filled(option: str) -> str | None:
            try:
                return lookup.territory(view.board, getattr(interaction.namespace, option) or "")
            except Refusal:
                return None

        offered = offer(view, filled)
        entries = {entry.id: entry for entry in lookup.territory_entries(view.board)}
        found = lookup.matching(typed, [entries[each] for each in offered])
        return _suggest({entry.id: offered[entry.id] for entry in found})

    return complete


def _described(view: View, territories: list[str]) -> dict[str, str]:
    return {
        each: f"{labels.territory(view, each)} · {labels.territory_hint(view, each)}"
        for each in territories
    }


@_territories
def placements(view: View, _: Filled) -> Mapping[str, str]:
    return _described(view, choices.placements(view))


@_territories
def targets(view: View, filled: Filled) -> Mapping[str, str]:
    source = filled("from")
    # With no source typed, describe the attack that the command would make.
    return {
        each.target: labels.target(view, each)
        for each in choices.attacks(view)
        if each.source == (source or view.attackers_of(each.target, view.seat)[0])
    }


@_territories
def attackers(view: View, filled: Filled) -> Mapping[str, str]:
    target = filled("target")
    sources = [each.source for each in choices.attacks(view) if target in (None, each.target)]
    return _described(view, sources)


@_territories
def fortify_sources(view: View, filled: Filled) -> Mapping[str, str]:
    target = filled("to")
    sources = choices.fortify_sources(view)
    return _described(
        view, [each for each in sources if target is None or target in view.reachable_from(each)]
    )


@_territories
def fortify_targets(view: View, filled: Filled) -> Mapping[str, str]:
    source = filled("from")
    sources = [each for each in choices.fortify_sources(view) if source in (None, each)]
    reachable = dict.fromkeys(target for each in sources for target in view.reachable_from(each))
    return _described(view, choices.front_first(view, list(reachable)))


async def sets(interaction: Interaction, typed: str) -> Suggestions:
    view = await _view_on_turn(interaction)
    if view is None or not view.may_trade:
        return []
    names, wanted = Names(view, markdown=False), lookup.fold(typed).split()
    offered = {
        move_arguments.card_list(
            each
        ): f"{cards.cards(names, each)} · {cards.set_worth(view, names, each)}"
        for each in view.sets()
    }
    return _suggest(
        {
            value: label
            for value, label in offered.items()
            if all(word in lookup.fold(label) for word in wanted)
        }
    )


async def places(interaction: Interaction, typed: str) -> Suggestions:
    return await _anywhere(interaction, typed, regions=True)


async def territories(interaction: Interaction, typed: str) -> Suggestions:
    return await _anywhere(interaction, typed, regions=False)


async def _anywhere(interaction: Interaction, typed: str, *, regions: bool) -> Suggestions:
    game = await _game(interaction)
    if game is None or not game.has_started:
        return []
    board = game.map.board
    entries = (lookup.region_entries(board) if regions else []) + lookup.territory_entries(board)
    return _suggest({entry.id: entry.label for entry in lookup.matching(typed, entries)})


async def maps(interaction: Interaction, typed: str) -> Suggestions:
    offered = await map_choice.entries(
        services_of(interaction).tables.server_maps, interaction.guild_id or 0
    )
    return _suggest({entry.id: entry.label for entry in lookup.matching(typed, offered)})


async def own_maps(interaction: Interaction, typed: str) -> Suggestions:
    own = await map_choice.own_entries(
        services_of(interaction).tables.server_maps, interaction.guild_id or 0
    )
    return _suggest({entry.id: entry.name for entry in lookup.matching(typed, own)})


async def language_names(_: Interaction, typed: str) -> Suggestions:
    found = lookup.matching(typed, language_choice.entries())
    return _suggest({entry.id: entry.name for entry in found})


async def turn_times(_: Interaction, typed: str) -> Suggestions:
    usual = {
        time_words.OFF if each is None else time_words.length(each): time_words.turn_length(each)
        for each in USUAL_TURNS
    }
    try:
        return _suggest({typed: time_words.turn_length(times.turn_time(typed))})
    except Refusal:
        return _suggest({key: usual[key] for key in usual if key.startswith(typed)} or usual)


async def zones(interaction: Interaction, typed: str) -> Suggestions:
    found = [entry.id for entry in lookup.matching(typed, times.zone_entries())]
    with suppress(Refusal):
        found.insert(0, times.zone(typed))
    now = services_of(interaction).tables.now()
    offered = found[:MENU_OPTIONS] if typed.strip() else time_words.ZONE_NICKNAMES.values()
    return _suggest({zone: time_words.zone_now(zone, now) for zone in offered})
