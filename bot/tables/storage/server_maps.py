"""The maps that a server can play on: those built in, and its own."""

import asyncio

from bot.tables.model.objections import Objection
from bot.tables.storage.connection import Connection
from bot.tables.storage.database import Database
from bot.tables.storage.store import Store
from engine.refusal import Refusal
from maps import GameMap, builtin_ids, load_builtin, read_upload

MAPS_A_SERVER = 25
IMPORTS_AT_ONCE = 1
"""Each may take a core and a gigabyte."""


class ServerMaps:
    def __init__(self, database: Database, store: Store) -> None:
        self._database = database
        self._store = store
        self._importers = asyncio.Semaphore(IMPORTS_AT_ONCE)
        self._importing: set[int] = set()

    async def own_names(self, guild_id: int) -> dict[str, str]:
        """The names of the server's own maps, by id."""
        rows = await self._database.fetch(
            "SELECT id, name FROM server_maps WHERE guild_id = ? ORDER BY id", (guild_id,)
        )
        return {row["id"]: row["name"] for row in rows}

    async def get(self, guild_id: int, map_id: str) -> GameMap | None:
        """The server's own goes first, in case a later release has a map of the same id."""
        reader = self._database.reader
        if digest := await _digest(reader, guild_id, map_id):
            return await self._store.map_for(reader, digest)
        return load_builtin(map_id) if map_id in builtin_ids() else None

    async def read(self, guild_id: int, files: list[tuple[str, bytes]]) -> GameMap:
        """Imports uploaded files, or raises a MapError. A server has one import at a time."""
        if guild_id in self._importing:
            raise Refusal(Objection.STILL_IMPORTING)
        self._importing.add(guild_id)
        try:
            async with self._importers:
                imported = await asyncio.to_thread(read_upload, *files[0], *files[1:])
        finally:
            self._importing.discard(guild_id)
        return imported.game_map

    async def add(self, guild_id: int, game_map: GameMap) -> bool:
        """Stores the map. Returns whether it replaced one of the same id."""
        digest, bundle = await asyncio.to_thread(lambda: (game_map.digest, game_map.pack()))

        async def insert(connection: Connection) -> bool:
            replaced = await _digest(connection, guild_id, game_map.id)
            [(count,)] = await connection.execute_fetchall(
                "SELECT count(*) FROM server_maps WHERE guild_id = ?", (guild_id,)
            )
            if count >= MAPS_A_SERVER and not replaced:
                raise Refusal(Objection.SHELF_FULL, limit=MAPS_A_SERVER)
            await connection.execute("INSERT OR IGNORE INTO maps VALUES (?, ?)", (digest, bundle))
            await connection.execute(
                "REPLACE INTO server_maps VALUES (?, ?, ?, ?)",
                (guild_id, game_map.id, game_map.name, digest),
            )
            await _drop_if_unused(connection, replaced)
            return replaced is not None

        return await self._database.write(insert)

    async def remove(self, guild_id: int, map_id: str) -> None:
        async def delete(connection: Connection) -> None:
            digest = await _digest(connection, guild_id, map_id)
            await connection.execute(
                "DELETE FROM server_maps WHERE guild_id = ? AND id = ?", (guild_id, map_id)
            )
            await _drop_if_unused(connection, digest)

        await self._database.write(delete)


async def _digest(connection: Connection, guild_id: int, map_id: str) -> str | None:
    rows = await connection.execute_fetchall(
        "SELECT digest FROM server_maps WHERE guild_id = ? AND id = ?", (guild_id, map_id)
    )
    return next((str(row[0]) for row in rows), None)


async def _drop_if_unused(connection: Connection, digest: str | None) -> None:
    await connection.execute(
        "DELETE FROM maps WHERE digest = ?1"
        " AND NOT EXISTS (SELECT 1 FROM games WHERE map_digest = ?1)"
        " AND NOT EXISTS (SELECT 1 FROM cups WHERE map_digest = ?1)"
        " AND NOT EXISTS (SELECT 1 FROM server_maps WHERE digest = ?1)",
        (digest,),
    )
