"""The secrets that open the touch board: short-lived links, and the sessions that they start."""

import secrets
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from hashlib import sha256

import orjson

from bot.tables.model.durations import DAY, MINUTE
from bot.tables.storage.connection import Connection
from bot.tables.storage.database import Database

LINK_LIFE = 15 * MINUTE
"""A link works more than once, since people move it from Discord's browser to their own."""
SESSION_LIFE = 30 * DAY
KEYS_A_PERSON = 100
"""Beyond this, the ones that would expire first are deleted."""


@dataclass(frozen=True, slots=True)
class WebKey:
    digest: str
    user_id: int
    game_id: int | None


class WebKeys:
    def __init__(self, database: Database, now: Callable[[], float]) -> None:
        self._database, self._now = database, now

    async def issue(self, user_id: int, game_id: int | None, *, is_link: bool) -> str:
        """Returns the secret. Only its digest is stored, so a backup opens no board."""
        secret, now = secrets.token_urlsafe(24), self._now()
        expires_at = now + (LINK_LIFE if is_link else SESSION_LIFE)

        async def insert(connection: Connection) -> None:
            await connection.execute(
                "DELETE FROM web_keys WHERE expires_at <= ? OR digest IN (SELECT digest FROM"
                " web_keys WHERE user_id = ? ORDER BY expires_at DESC LIMIT -1 OFFSET ?)",
                (now, user_id, KEYS_A_PERSON - 1),
            )
            await connection.execute(
                "INSERT INTO web_keys VALUES (?, ?, ?, ?, ?)",
                (_digest(secret), user_id, game_id, is_link, expires_at),
            )

        await self._database.write(insert)
        return secret

    async def find(self, secret: str, *, is_link: bool) -> WebKey | None:
        rows = await self._database.fetch(
            "SELECT digest, user_id, game_id FROM web_keys"
            " WHERE digest = ? AND is_link = ? AND expires_at > ?",
            (_digest(secret), is_link, self._now()),
        )
        return WebKey(*rows[0]) if rows else None

    async def still_valid(self, keys: Iterable[WebKey]) -> set[str]:
        """The digests of those that have neither expired nor been deleted."""
        [(listed,)] = await self._database.fetch(
            "SELECT json_group_array(digest) FROM web_keys"
            " WHERE digest IN (SELECT value FROM json_each(?)) AND expires_at > ?",
            (orjson.dumps([key.digest for key in keys]).decode(), self._now()),
        )
        return set(orjson.loads(listed))


def _digest(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()
