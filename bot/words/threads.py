"""A game's thread: its name, and the notice that points to it from the parent channel."""

from collections.abc import Iterable

from bot.tables.view import TableView
from bot.words import board, challenges
from bot.words.plain import clip, escape, listing, person
from bot.words.table import THREAD_NAME_LIMIT, opened_in_thread
from engine.translation import _
from maps.translated import translated


def versus(sides: Iterable[Iterable[str]]) -> str:
    """Such as "Ada vs Bob". It is sorted, so that the order of seats never calls for a rename."""
    first, *others = sorted(
        (listing(sorted(side, key=str.casefold)) for side in sides), key=str.casefold
    )
    for other in others:
        first = _("{side} vs {other_side}").format(side=first, other_side=other)
    return first


def name(sides: Iterable[Iterable[str]], map_name: str) -> str:
    return clip(f"{versus(sides)} · {map_name}", THREAD_NAME_LIMIT)


def sides_of(game: TableView) -> list[list[str]]:
    """The names in a started game, team by team."""
    view, entrants = game.view(), game.table.entrants
    teams = dict.fromkeys(map(view.team_of, range(len(entrants))))
    return [[person(entrants[seat].name) for seat in team] for team in teams]


def name_of(game: TableView) -> str:
    return name(sides_of(game), translated(game.map).name)


def players(game: TableView) -> str:
    return versus([escape(each) for each in side] for side in sides_of(game))


def outcome(game: TableView) -> str:
    """How a game that was started has ended."""
    view = game.view()
    if view.winner is None:
        return _("It ended with no winner.")
    return f"🏆 {board.who_wins(view, view.winner)}"


def notice(game: TableView) -> str:
    facts = {"map": escape(translated(game.map).name), "thread": f"<#{game.channel_id}>"}
    if not game.has_started:
        if game.is_open:
            return (challenges.opened_in_thread if game.table.challenge else opened_in_thread)(game)
        said = _("The game that **{host}** opened in {thread} was called off before it began.")
        return said.format(host=escape(game.table.host_name), **facts)
    if game.is_open and game.table.guided:
        said = _("🎓 **{host}**, your guided game is in {thread}.")
        return said.format(host=escape(game.table.host_name), **facts)
    if game.is_open:
        said = _("⚔️ **{players}** is being played on {map}. Watch it in {thread}.")
        return said.format(players=players(game), **facts)
    said = _("**{players}** was played on {map}, in {thread}.")
    return f"{said.format(players=players(game), **facts)}\n{outcome(game)}"
