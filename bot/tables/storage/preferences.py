"""Stores each person's preferences and each server's defaults."""

from pydantic import BaseModel

from bot.tables.model.preferences import Preferences
from bot.tables.model.server_defaults import ServerDefaults
from bot.tables.storage.database import Database


class PreferenceStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of_person(self, user_id: int) -> Preferences:
        query = "SELECT preferences_json FROM people WHERE user_id = ?"
        return Preferences.model_validate_json(await self._read(query, user_id))

    async def of_server(self, guild_id: int) -> ServerDefaults:
        query = "SELECT defaults_json FROM servers WHERE guild_id = ?"
        return ServerDefaults.model_validate_json(await self._read(query, guild_id))

    async def save_person(self, user_id: int, preferences: Preferences) -> None:
        await self._write("REPLACE INTO people VALUES (?, ?)", user_id, preferences)

    async def save_server(self, guild_id: int, defaults: ServerDefaults) -> None:
        await self._write("REPLACE INTO servers VALUES (?, ?)", guild_id, defaults)

    async def _read(self, query: str, key: int) -> str:
        rows = await self._database.fetch(query, (key,))
        return next((str(row[0]) for row in rows), "{}")

    async def _write(self, statement: str, key: int, model: BaseModel) -> None:
        await self._database.execute(statement, (key, model.model_dump_json()))
