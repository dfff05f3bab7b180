"""Cups, in SQL."""

import json
import logging
from collections.abc import Collection
from contextlib import suppress

from pydantic import ValidationError

from bot.cups.model import Cup
from bot.cups.objections import CupObjection
from bot.tables.storage.connection import Connection
from bot.tables.storage.database import Database
from engine.refusal import Refusal
from maps import GameMap

log = logging.getLogger(__name__)

CUPS_A_SERVER = 10
"""Open ones. Each may start 32 games and threads at once."""


class CupStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def create(self, cup: Cup, game_map: GameMap) -> None:
        """Gives the cup its id. It keeps its map, even if the server removes that."""

        async def insert(connection: Connection) -> None:
            [(here, in_server)] = await connection.execute_fetchall(
                "SELECT sum(channel_id = ?), count(*) FROM cups WHERE guild_id = ? AND is_open",
                (cup.channel_id, cup.guild_id),
            )
            if here:
                raise Refusal(CupObjection.CHANNEL_HAS_CUP)
            if in_server >= CUPS_A_SERVER:
                raise Refusal(CupObjection.TOO_MANY_CUPS, limit=CUPS_A_SERVER)
            await connection.execute(
                "INSERT OR IGNORE INTO maps VALUES (?, ?)", (cup.map_digest, game_map.pack())
            )
            [(cup.id,)] = await connection.execute_fetchall(
                "INSERT INTO cups (guild_id, channel_id, is_open, map_digest, cup_json)"
                " VALUES (?, ?, 1, ?, '') RETURNING id",
                (cup.guild_id, cup.channel_id, cup.map_digest),
            )
            await _update(connection, cup, cup.model_dump_json(), wake=True)

        await self._database.write(insert)

    async def save(self, cup: Cup, *, wake: bool = False) -> None:
        text = cup.model_dump_json()
        await self._database.write(lambda db: _update(db, cup, text, wake=wake))

    async def cup(self, cup_id: int) -> Cup:
        rows = await self._database.fetch("SELECT cup_json FROM cups WHERE id = ?", (cup_id,))
        if not rows:
            raise Refusal(CupObjection.NO_CUP)
        try:
            return Cup.model_validate_json(rows[0][0])
        except ValidationError:
            log.error("cup %d cannot be read, and is closed", cup_id)
            await self._database.execute(
                "UPDATE cups SET is_open = 0, due_at = NULL WHERE id = ?", (cup_id,)
            )
            raise Refusal(CupObjection.CUP_UNREADABLE) from None

    async def latest_in(self, channel_id: int) -> int | None:
        [(cup_id,)] = await self._database.fetch(
            "SELECT max(id) FROM cups WHERE channel_id = ?", (channel_id,)
        )
        return int(cup_id) if cup_id else None

    async def is_open_in(self, channel_id: int) -> bool:
        query = "SELECT 1 FROM cups WHERE channel_id = ? AND is_open"
        return bool(await self._database.fetch(query, (channel_id,)))

    async def open_in(self, guild_id: int) -> list[Cup]:
        return await self._open("guild_id = ?", guild_id)

    async def open_for(self, user_id: int) -> list[Cup]:
        """Those that the user organises or is still in."""
        cups = await self._open("id IN (SELECT cup_id FROM cup_people WHERE user_id = ?)", user_id)
        return [
            cup
            for cup in cups
            if cup.organiser.user_id == user_id
            or ((seed := cup.seed_of(user_id)) is not None and not cup.is_out(seed))
        ]

    async def _open(self, condition: str, value: int) -> list[Cup]:
        """The latest first, and without any that cannot be read."""
        query = f"SELECT id FROM cups WHERE is_open AND {condition} ORDER BY id DESC"
        cups = []
        for (cup_id,) in await self._database.fetch(query, (value,)):
            with suppress(Refusal):
                cups.append(await self.cup(cup_id))
        return cups

    async def wakes(self, cup_id: int) -> int:
        rows = await self._database.fetch("SELECT wakes FROM cups WHERE id = ?", (cup_id,))
        return int(rows[0][0]) if rows else 0

    async def rest(self, cup_id: int, until: float | None, wakes: int) -> None:
        """Sets when the cup is next due, unless it was woken after `wakes` was read."""
        await self._database.execute(
            "UPDATE cups SET due_at = ? WHERE id = ? AND wakes = ?",
            (until, cup_id, wakes),
            synced=False,
        )

    async def playing(self, game_ids: Collection[int]) -> set[int]:
        """Those of the games that are under way. None is read, since a round can have 32."""
        rows = await self._database.fetch(
            "SELECT id FROM games WHERE id IN (SELECT value FROM json_each(?))"
            " AND status = 'playing'",
            (json.dumps(list(game_ids)),),
        )
        return {game_id for (game_id,) in rows}

    async def cups_of(self, user_id: int) -> list[int]:
        rows = await self._database.fetch(
            "SELECT cup_id FROM cup_people WHERE user_id = ?", (user_id,)
        )
        return [cup_id for (cup_id,) in rows]

    async def delete_person(self, user_id: int) -> None:
        await self._database.execute("DELETE FROM cup_people WHERE user_id = ?", (user_id,))

    async def delete(self, cup_id: int) -> None:
        await self._database.execute("DELETE FROM cups WHERE id = ?", (cup_id,))


async def _update(connection: Connection, cup: Cup, text: str, *, wake: bool) -> None:
    await connection.execute(
        "UPDATE cups SET cup_json = ?1, is_open = ?2, due_at = iif(?3, 0, due_at),"
        " wakes = wakes + ?3 WHERE id = ?4",
        (text, cup.is_open, wake, cup.id),
    )
    judges = (each.ruling.by for each in cup.matches if each.ruling)
    people = (cup.organiser, *cup.players, *judges, *(each.by for each in cup.notices))
    await connection.execute(
        "INSERT OR IGNORE INTO cup_people SELECT value, ? FROM json_each(?)",
        (cup.id, json.dumps([each.user_id for each in people if each and each.user_id])),
    )
