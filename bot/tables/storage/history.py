"""Lists of a server's games, and of one person's results there."""

from dataclasses import dataclass

from bot.tables.model.table import Status
from bot.tables.storage.database import IS_OPEN, Database

LOOKED_AT = 300
"""The latest results are sought among this many of the latest games, which bounds the work."""

_TABLE = "iif(json_valid(table_json), table_json, '{}')"
# Games from before their end was stored have the time of their last change.
_LISTED = (
    f"id, channel_id, json_extract({_TABLE}, '$.thread.parent_id'), status,"
    f" coalesce(json_extract({_TABLE}, '$.ended_at'), updated_at) AS at"
)
_NAME = (
    "SELECT json_extract(person.value, '$.name') FROM games,"
    f" json_each(json_array(json_extract({_TABLE}, '$.entrants'),"
    f" json_extract({_TABLE}, '$.former'))) AS list, json_each(list.value) AS person"
    " WHERE games.id = latest AND json_extract(person.value, '$.user_id') = rival"
)


@dataclass(frozen=True, slots=True)
class Listed:
    """Enough of a game to tell who may see it, without reading it."""

    game_id: int
    channel_id: int
    parent_id: int | None
    """Set if the channel is a thread that the bot made."""
    status: Status
    at: float
    """When it ended, or else last changed."""
    won: bool = False
    rating_change: int | None = None


@dataclass(frozen=True, slots=True)
class Rivalry:
    """The games that one of two people won and the other lost."""

    name: str
    wins: int
    losses: int


class History:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def open_in(self, guild_id: int) -> list[Listed]:
        return await self._listed(
            f"SELECT {_LISTED} FROM games WHERE guild_id = ? AND {IS_OPEN}", guild_id
        )

    async def finished_in(self, guild_id: int) -> list[Listed]:
        return await self._listed(
            f"SELECT {_LISTED} FROM games WHERE guild_id = ? AND status = 'finished'"
            " ORDER BY id DESC LIMIT ?",
            guild_id,
            LOOKED_AT,
        )

    async def of_person(self, guild_id: int, user_id: int) -> list[Listed]:
        return await self._listed(
            f"SELECT {_LISTED}, won, rating_change FROM results CROSS JOIN games ON id = game_id"
            " WHERE results.guild_id = ? AND user_id = ? AND set_aside_from IS NULL"
            " ORDER BY game_id DESC LIMIT ?",
            guild_id,
            user_id,
            LOOKED_AT,
        )

    async def rivalries(
        self, guild_id: int, user_id: int, most: int, first: int | None = None
    ) -> list[Rivalry]:
        """With the user `first`, and then with those whom the person has met most often."""
        rows = await self._database.fetch(
            f"SELECT ({_NAME}), wins, losses FROM ("
            " SELECT other.user_id AS rival, max(game_id) AS latest, sum(own.won) AS wins,"
            " sum(other.won) AS losses FROM results AS own CROSS JOIN results AS other"
            " INDEXED BY results_by_game USING (game_id)"
            " WHERE own.guild_id = ? AND own.user_id = ? AND own.won != other.won GROUP BY rival"
            " ORDER BY rival IS ? DESC, count(*) DESC, latest DESC LIMIT ?)",
            (guild_id, user_id, first, most),
        )
        return [Rivalry(*row) for row in rows if row[0]]

    async def _listed(self, query: str, *values: int) -> list[Listed]:
        """The latest first."""
        rows = await self._database.fetch(
            f"SELECT * FROM ({query}) ORDER BY at DESC, id DESC", values
        )
        return [
            Listed(game_id, channel_id, parent_id, Status(status), *rest)
            for game_id, channel_id, parent_id, status, *rest in rows
        ]
