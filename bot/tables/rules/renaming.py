"""Keeps players' names up to date in open games. Ended games keep their names."""

from dataclasses import replace

from bot.tables.model.change import Change
from bot.tables.model.game_facts import GameFacts


def is_outdated(game: GameFacts, user_id: int, name: str) -> bool:
    table = game.table
    names = [each.name for each in table.entrants if each.user_id == user_id]
    if table.host_id == user_id:
        names.append(table.host_name)
    return game.is_open and any(each != name for each in names)


def rename(change: Change, user_id: int, name: str) -> None:
    game, table = change.game, change.game.table
    if not game.is_open:
        return
    if table.host_id == user_id:
        table.host_name = name
    if (seat := game.seat_of(user_id)) is None:
        return
    table.entrants[seat].name = name
    if state := game.state:
        seats = list(state.seats)
        seats[seat] = replace(seats[seat], name=name)
        state.seats = tuple(seats)
        change.renamed[seat] = name
