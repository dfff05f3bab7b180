"""Each person's language. It is kept in memory too, since every interaction needs it."""

from typing import NamedTuple

from cachetools import LRUCache

from bot.tables.storage.database import Database
from engine.translation import ENGLISH

PEOPLE_KEPT = 50_000


class _Known(NamedTuple):
    chosen: str | None
    in_discord: str
    is_stored: bool = True


class PeopleLanguages:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._known: LRUCache[int, _Known] = LRUCache(PEOPLE_KEPT)

    async def of(self, user_id: int) -> str:
        """The one that they chose, else that of their Discord when they were last seen."""
        known = await self._read(user_id)
        return known.chosen or known.in_discord

    async def meet(self, user_id: int, in_discord: str) -> str:
        """As `of`, given the language of their Discord now. `store` makes that last."""
        known = await self._read(user_id)
        if known.in_discord != in_discord:
            self._known[user_id] = _Known(known.chosen, in_discord, is_stored=False)
        return known.chosen or in_discord

    async def store(self, user_id: int) -> None:
        """Writes only after a change, so someone who uses Discord in English gets no row."""
        known = self._known.get(user_id)
        if known and not known.is_stored:
            await self._database.execute(
                "INSERT INTO people VALUES (?1, json_object('discord_language', ?2)) ON CONFLICT"
                " (user_id) DO UPDATE SET"
                " preferences_json = json_set(preferences_json, '$.discord_language', ?2)",
                (user_id, known.in_discord),
                synced=False,
            )
            if self._known.get(user_id) is known:
                self._known[user_id] = known._replace(is_stored=True)

    def note_choice(self, user_id: int, chosen: str | None) -> None:
        if known := self._known.get(user_id):
            self._known[user_id] = known._replace(chosen=chosen)

    def forget(self, user_id: int) -> None:
        self._known.pop(user_id, None)

    async def _read(self, user_id: int) -> _Known:
        if known := self._known.get(user_id):
            return known
        rows = await self._database.fetch(
            "SELECT json_extract(preferences_json, '$.language'),"
            " json_extract(preferences_json, '$.discord_language') FROM people WHERE user_id = ?",
            (user_id,),
        )
        chosen, in_discord = rows[0] if rows else (None, None)
        return self._known.setdefault(user_id, _Known(chosen, in_discord or ENGLISH.language))
