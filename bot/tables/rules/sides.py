"""Choosing a side in a lobby of teams."""

from bot.tables.model.change import Change
from bot.tables.model.game_facts import GameFacts
from bot.tables.model.messages import BoardDue
from bot.tables.model.objections import Objection
from bot.tables.model.table import Caller, Entrant, Status, Table
from bot.tables.rules import line_up, lobby
from engine.refusal import Refusal

Side = list[Entrant | None]
"""A team's places, with None for an open one."""


def sides(table: Table) -> list[Side]:
    teams = table.options.teams
    if teams is None:
        return []
    placed, size = [*line_up.places(table), *[None] * teams.seats], teams.seats // teams.number
    return [placed[start : start + size] for start in range(0, teams.seats, size)]


def on_offer(game: GameFacts) -> dict[int, list[Entrant]]:
    """The sides that have a place for a person, with who is on each. Empty ones count as one."""
    offered: dict[int, list[Entrant]] = {}
    for number, side in enumerate(sides(game.table) if game.status is Status.LOBBY else ()):
        seated = [each for each in side if each]
        if _place_in(side) is not None and seated not in offered.values():
            offered[number] = seated
    return offered


def choose(change: Change, caller: Caller, side: int) -> None:
    """Moves the caller to that side, after seating them if need be. A CPU there gives way."""
    game, table = change.game, change.game.table
    lobby.require_lobby(game)
    if not 0 <= side < len(sides(table)):
        raise Refusal(Objection.SEAT_GONE)
    if game.seat_of(caller.user_id) is None:
        lobby.join(change, caller)
    elif any(each and each.user_id == caller.user_id for each in sides(table)[side]):
        raise Refusal(Objection.ON_THAT_SIDE)
    entrant, wanted = lobby.entrant_for(game, str(caller.user_id)), sides(table)[side]
    if entrant not in wanted:
        if (place := _place_in(wanted)) is None:
            raise Refusal(Objection.SIDE_FULL)
        line_up.move(table, entrant, side * len(wanted) + place)
    table.note_activity(change.now)
    change.owe(BoardDue())


def switch(change: Change, caller: Caller, side: int) -> None:
    """As `choose`, but seats nobody."""
    if change.game.seat_of(caller.user_id) is None:
        raise Refusal(Objection.NOT_IN_LOBBY)
    choose(change, caller, side)


def _place_in(side: Side) -> int | None:
    if None in side:
        return side.index(None)
    return next((place for place, each in enumerate(side) if each and each.cpu), None)
