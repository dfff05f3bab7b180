"""Removing a person's ids and names, while the games that they played stay whole."""

import logging
from dataclasses import replace
from functools import partial

from bot.tables.model.change import Change
from bot.tables.model.messages import BoardDue
from bot.tables.model.table import Entrant, Status, Table
from bot.tables.rules import ending, moves
from bot.tables.storage.connection import Connection
from bot.tables.storage.database import Database
from bot.tables.storage.store import Unreadable, replace_name
from bot.tables.tables import Tables
from engine import actions

log = logging.getLogger(__name__)

NOBODY = 0
FORGOTTEN = "Former player"


async def forget(tables: Tables, database: Database, user_id: int) -> None:
    """Safe to repeat, if it was cut short."""

    async def delete_rows(connection: Connection) -> None:
        for table in ("owed", "results", "ratings", "people", "dm_channels", "seats"):
            await connection.execute(f"DELETE FROM {table} WHERE user_id = ?", (user_id,))

    for (game_id,) in await database.fetch(
        "SELECT game_id FROM seats WHERE user_id = ?", (user_id,)
    ):
        try:
            await _forget_in(tables, database, game_id, user_id)
        except Unreadable:
            # What cannot be read cannot be cleaned either.
            log.warning("game %d is unreadable, and is deleted for a player's /forgetme", game_id)
            await database.execute("DELETE FROM games WHERE id = ?", (game_id,))
    await database.write(delete_rows)
    await database.empty_journal()


async def _forget_in(tables: Tables, database: Database, game_id: int, user_id: int) -> None:
    def erase(change: Change) -> None:
        _leave(change, user_id)
        _unname(change, user_id)
        _erase_traces(change.game.table, user_id)

    table = (await tables.store.game(game_id)).table
    for name in {each.name for each in (*table.entrants, *table.former) if each.user_id == user_id}:
        await database.write(partial(replace_name, game_id, name, FORGOTTEN))
    await tables.change(game_id, erase)


def _leave(change: Change, user_id: int) -> None:
    game, seat = change.game, change.game.seat_of(user_id)
    if game.status is Status.PLAYING and seat is not None and user_id in game.people():
        moves.unseat(change, seat, actions.Resign())
    elif game.status is Status.LOBBY:
        if seat is not None:
            del game.table.entrants[seat]
        change.owe(BoardDue())
    table = game.table
    if table.host_id == user_id:
        heirs = (each for each in table.entrants if each.user_id not in (None, user_id))
        heir = next(heirs, Entrant(name=FORGOTTEN)) if game.is_open else Entrant(name=FORGOTTEN)
        table.host_id, table.host_name = heir.user_id or NOBODY, heir.name
        if game.status is Status.LOBBY and heir.user_id is None:
            ending.close(change)


def _unname(change: Change, user_id: int) -> None:
    game, state = change.game, change.game.state
    if state and (seat := game.seat_of(user_id)) is not None:
        seats = list(state.seats)
        seats[seat] = replace(seats[seat], name=FORGOTTEN)
        state.seats = tuple(seats)
    for each in (*game.table.entrants, *game.table.former):
        if each.user_id == user_id:
            each.user_id, each.name = None, FORGOTTEN


def _erase_traces(table: Table, user_id: int) -> None:
    for by_user in (
        table.moved_at,
        table.end_votes,
        table.away_until,
        table.away_booked,
        table.plans,
        table.picks,
    ):
        by_user.pop(user_id, None)
    table.moved_in_setup.discard(user_id)
    table.told_dms_closed = [each for each in table.told_dms_closed if each != user_id]
    table.line_up = [each for each in table.line_up if each != user_id]
    table.followers = [each for each in table.followers if each != user_id]
    table.motions = [each for each in table.motions if user_id not in (each.newcomer, *each.ayes)]
