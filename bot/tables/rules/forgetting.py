"""`/forgetme`: erases a person's id and name, and keeps their games playable and verifiable."""

import logging
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Protocol

from bot.tables.model.change import Change
from bot.tables.model.game import Game
from bot.tables.model.messages import BoardDue
from bot.tables.model.objections import Objection
from bot.tables.model.personal import FORGOTTEN, erased
from bot.tables.model.table import Status
from bot.tables.rules import ending, line_up, moves
from engine import actions
from engine.refusal import Refusal

log = logging.getLogger(__name__)


class _Store(Protocol):
    async def game_ids_of(self, user_id: int) -> list[int]: ...
    async def game(self, game_id: int) -> Game: ...
    async def replace_name(self, game_id: int, old: str, new: str) -> None: ...
    async def delete_game(self, game_id: int) -> None: ...
    async def delete_person(self, user_id: int) -> None: ...


class _Tables(Protocol):
    @property
    def store(self) -> _Store: ...
    async def change(self, game_id: int, edit: Callable[[Change], None]) -> Change: ...


class _Database(Protocol):
    async def empty_journal(self) -> None: ...


async def forget(tables: _Tables, database: _Database, user_id: int) -> None:
    """Erases the user everywhere. Safe to repeat if it was interrupted."""
    store = tables.store
    for game_id in await store.game_ids_of(user_id):
        try:
            for name in _names_of(await store.game(game_id), user_id):
                await store.replace_name(game_id, name, FORGOTTEN)
            await tables.change(game_id, partial(_erase, user_id=user_id))
        except Refusal as refusal:
            if refusal.reason is not Objection.UNREADABLE:
                raise
            log.warning("game %d is unreadable, and is deleted for a player's /forgetme", game_id)
            await store.delete_game(game_id)
    await store.delete_person(user_id)
    await database.empty_journal()


def _names_of(game: Game, user_id: int) -> set[str]:
    people = (*game.table.entrants, *game.table.former)
    return {each.name for each in people if each.user_id == user_id}


def _erase(change: Change, user_id: int) -> None:
    _leave(change, user_id)
    game, state = change.game, change.game.state
    if state and (seat := game.seat_of(user_id)) is not None:
        seats = list(state.seats)
        seats[seat] = replace(seats[seat], name=FORGOTTEN)
        state.seats = tuple(seats)
    # A motion has no id for its mover, who may have taken back their own vote.
    for motion in game.table.motions:
        if motion.newcomer is None and motion.mover_name in _names_of(game, user_id):
            motion.mover_name = FORGOTTEN
    game.table = erased(game.table, user_id)


def _leave(change: Change, user_id: int) -> None:
    """Gives up the user's seat, and makes the next person the host."""
    game, seat = change.game, change.game.seat_of(user_id)
    if game.status is Status.PLAYING and seat is not None and user_id in game.people():
        moves.unseat(change, seat, actions.Resign())
    elif game.status is Status.LOBBY:
        if seat is not None:
            line_up.remove(game.table, game.table.entrants[seat])
        line_up.release(game.table, user_id)
        change.owe(BoardDue())
    table = game.table
    if table.host_id == user_id and game.is_open:
        for each in table.entrants:
            if each.user_id is not None and each.user_id != user_id:
                table.host_id, table.host_name = each.user_id, each.name
                return
        if game.status is Status.LOBBY:
            ending.close(change)
