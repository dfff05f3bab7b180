"""Stores each person's preferences and each server's defaults."""

from pydantic import BaseModel

from bot.tables.model.preferences import Preferences
from bot.tables.model.server_defaults import ServerDefaults
from bot.tables.storage.database import Database
from bot.tables.storage.people_languages import PeopleLanguages


class PreferenceStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.languages = PeopleLanguages(database)

    async def of_person(self, user_id: int) -> Preferences:
        query = "SELECT preferences_json FROM people WHERE user_id = ?"
        return Preferences.model_validate_json(await self._read(query, user_id))

    async def of_server(self, guild_id: int) -> ServerDefaults:
        query = "SELECT defaults_json FROM servers WHERE guild_id = ?"
        return ServerDefaults.model_validate_json(await self._read(query, guild_id))

    async def save_person(self, user_id: int, preferences: Preferences) -> None:
        await self._write("REPLACE INTO people VALUES (?, ?)", user_id, preferences)
        self.languages.note_choice(user_id, preferences.language)

    async def language_in(self, guild_id: int, user_id: int) -> str:
        """For what the user opens or shows in a channel: the server's language, else theirs."""
        return (await self.of_server(guild_id)).language or await self.languages.of(user_id)

    async def save_server(self, guild_id: int, defaults: ServerDefaults) -> None:
        await self._write("REPLACE INTO servers VALUES (?, ?)", guild_id, defaults)

    async def _read(self, query: str, key: int) -> str:
        rows = await self._database.fetch(query, (key,))
        return next((str(row[0]) for row in rows), "{}")

    async def _write(self, statement: str, key: int, model: BaseModel) -> None:
        await self._database.execute(statement, (key, model.model_dump_json()))
