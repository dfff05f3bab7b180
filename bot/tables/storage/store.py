"""Games and their events, in SQL."""

import asyncio
import sqlite3
from collections.abc import Mapping
from contextlib import suppress
from time import perf_counter
from typing import NoReturn

import orjson
from cachetools import LRUCache

from bot.tables.model.change import Change
from bot.tables.model.game import Game, Reading
from bot.tables.model.limits import Limits
from bot.tables.model.messages import Owed
from bot.tables.model.objections import Objection
from bot.tables.model.preferences import Preferences
from bot.tables.model.table import Status
from bot.tables.storage import damage, outages, outbox, quarantine, ratings, team_messages
from bot.tables.storage.connection import Connection
from bot.tables.storage.database import IS_OPEN, Database
from bot.tables.storage.last_writes import LastWrites
from bot.tables.storage.parsed_games import ParsedGames
from engine.events import Event, event_to_json
from engine.refusal import Refusal
from maps import GameMap, MapError

DAMAGE = (ValueError, LookupError, TypeError, AttributeError, MapError)
"""What reading a damaged row can raise. So can a bug, which `damage` tells apart."""
IDS_SKIPPED_BY_RESTORE = 100_000
MAPS_IN_MEMORY = 16
_BY_USER = (
    "owed",
    "results",
    "ratings",
    "season_standings",
    "people",
    "dm_channels",
    "web_keys",
    "team_messages",
    "seats",
)
_GAME = (
    "id, guild_id, channel_id, status, map_digest, table_json, state_json, board_message_id,"
    " cpu_due_at, wake_at, pinged_turn, ping_message_id, version,"
    f" down_seconds + {outages.UNSETTLED} AS downtime"
)
_EVENTS = "SELECT json_group_array(json_array(number, event_json)) FROM events"
"""Aggregated into one value, since the thread would wait for the GIL at every row."""
_TABLE = "iif(json_valid(table_json), table_json, '{}')"
_RECENT = f"({_EVENTS} WHERE game_id = games.id AND number >= json_extract({_TABLE}, '$.recent'))"
_AWAITED = (
    "(SELECT preferences_json FROM people"
    f" WHERE user_id = json_extract({_TABLE}, '$.wait.user_id'))"
)
_READING = (
    f"SELECT {_GAME}, {outbox.OF_GAME} AS owed, {_RECENT} AS recent, {_AWAITED} AS awaited"
    " FROM games"
)


def _compact(data: object) -> str:
    return orjson.dumps(data).decode()


class Unreadable(Refusal):
    def __init__(self) -> None:
        super().__init__(Objection.UNREADABLE)


class Outdated(Refusal):
    """Another writer has saved the game since this copy was read."""

    def __init__(self) -> None:
        super().__init__(Objection.DATABASE_BUSY)


class Store:
    def __init__(self, database: Database, limits: Limits | None = None) -> None:
        self._database = database
        self._limits = limits or Limits()
        self._maps: LRUCache[str, GameMap] = LRUCache(MAPS_IN_MEMORY)
        self._parsed = ParsedGames()
        self.last_writes = LastWrites()

    async def create(self, change: Change) -> None:
        """Stores a new lobby and gives it its id."""
        game = change.game

        async def insert(connection: Connection) -> None:
            await self._require_room(connection, game.guild_id, game.channel_id)
            await _keep_map(connection, game.map)
            [(game.id,)] = await connection.execute_fetchall(
                "INSERT INTO games (guild_id, channel_id, status, map_digest, table_json,"
                " created_at, updated_at, wake_at) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?6, ?7)"
                " RETURNING id",
                (
                    game.guild_id,
                    game.channel_id,
                    game.status,
                    game.map.digest,
                    game.table.model_dump_json(),
                    change.now,
                    game.wake_at,
                ),
            )
            await _index_users(connection, game.id, game.table.user_ids())
            await outbox.add(connection, change)

        await self._database.write(insert)

    async def save(self, change: Change, *, read_back: bool = False) -> None:
        """The new state, its events, what is due next and the messages owed: all or nothing.

        With `read_back`, the same trip renews the game's `reading`.
        """
        game = change.game
        first = game.table.event_count - len(change.events)
        events = _compact([_compact(event_to_json(event)) for event in change.events])
        columns = (
            game.status,
            game.table.model_dump_json(),
            game.state and self._parsed.serialise(game.id, game.state),
            game.cpu_due_at,
            game.wake_at,
            game.table.shut_out_at is not None,
            change.now,
        )

        async def update(connection: Connection) -> list[sqlite3.Row]:
            if change.status_before is Status.LOBBY and game.has_started and not game.people():
                await self._require_room_for_cpus(connection, game.guild_id)
            if not await connection.execute_fetchall(
                "UPDATE games SET status = ?, table_json = ?, state_json = ?, cpu_due_at = ?,"
                f" wake_at = ?, shut_out = ?, updated_at = ?, {outages.SETTLE},"
                " version = version + 1 WHERE id = ? AND version = ? RETURNING 1",
                (*columns, game.id, game.version),
            ):
                raise Outdated
            if change.events:
                await connection.execute(
                    "INSERT INTO events SELECT ?, ? + key, value FROM json_each(?)",
                    (game.id, first, events),
                )
            for seat, name in change.renamed.items():
                await _rename_newcomer(connection, game.id, seat, name)
            if change.said:
                await team_messages.add(connection, game.id, change.said)
            if game.map is not change.map_before:
                await _keep_map(connection, game.map)
                await connection.execute(
                    "UPDATE games SET map_digest = ? WHERE id = ?", (game.map.digest, game.id)
                )
            if change.was_open and game.has_started and not game.is_open:
                await ratings.count_result(connection, game)
            await _index_users(connection, game.id, game.table.user_ids() - change.seated_before)
            await outbox.add(connection, change)
            if not read_back:
                return []
            return await connection.execute_fetchall(f"{_READING} WHERE id = ?", (game.id,))

        game.reading, began_at = None, perf_counter()
        try:
            rows = await self._database.write(update)
            is_overtaken = self.last_writes.any_since(game.id, began_at)
        finally:
            self.last_writes.note(game.id)
        game.version += 1
        if rows and not is_overtaken:
            game.reading = Reading(rows[0], perf_counter())

    def share(self, game: Game) -> None:
        """Offers a game that was just saved to later readers. Nobody may change it again."""
        if game.reading:
            self._parsed.keep_table(game.id, game.reading.row["table_json"], game.table)

    async def game(self, game_id: int, *, shared: bool = False) -> Game:
        """A `shared` game is quicker to read, but must not be changed."""
        return await self._find("id", game_id, shared) or await self._refuse_missing(game_id)

    async def game_and_owed(
        self, game_id: int, *, shared: bool = False, seen: Game | None = None
    ) -> tuple[Game, list[Owed]]:
        """Reads both at once, so that the game is never older than its queued messages."""
        reading = await self._reading(game_id, seen)
        return await self._game_of(reading, shared), outbox.parse(reading.row["owed"])

    async def game_and_awaited(
        self, game_id: int, seen: Game | None = None
    ) -> tuple[Game, Preferences]:
        """The game, to be changed, and the preferences of the person on turn."""
        reading = await self._reading(game_id, seen)
        return await self._read(reading.row), reading.awaited()

    async def _reading(self, game_id: int, seen: Game | None) -> Reading:
        """That of the game as it was `seen` earlier in the request, if it still holds."""
        if seen and seen.reading and self.last_writes.is_current(game_id, seen.reading):
            return seen.reading
        return await self._read_latest("id", game_id) or await self._refuse_missing(game_id)

    async def latest_in(self, channel_id: int, *, shared: bool = False) -> Game | None:
        return await self._find("channel_id", channel_id, shared)

    async def latest_started_in(self, channel_id: int) -> Game | None:
        return await self._find("state_json NOT NULL AND channel_id", channel_id)

    async def events(self, game_id: int, start: int, stop: int) -> list[Event]:
        if start >= stop:
            return []
        [(listed,)] = await self._database.fetch(
            f"{_EVENTS} WHERE game_id = ? AND number >= ? AND number < ?", (game_id, start, stop)
        )
        return await self._read_events(game_id, listed)

    async def events_since(self, game: Game, start: int, stop: int | None = None) -> list[Event]:
        first, stop = game.table.recent, game.table.event_count if stop is None else stop
        if game.reading and first <= start <= stop <= game.table.event_count:
            recent = await self._read_events(game.id, game.reading.row["recent"])
            return recent[start - first : stop - first]
        return await self.events(game.id, start, stop)

    async def _read_events(self, game_id: int, listed: str) -> list[Event]:
        texts = [text for _, text in sorted(orjson.loads(listed))]
        try:
            events = list(map(self._parsed.event, texts))
        except DAMAGE as error:
            if damage.in_events(texts):
                await self._set_aside(game_id, error)
            raise
        known = [event for event in events if event is not None]
        if len(known) < len(events):
            # Leaving it out would falsify the log and the record, and shift every later number.
            await self._set_aside(game_id, LookupError("an event of an unknown type"))
        return known

    async def open_games_of(self, user_id: int) -> list[Game]:
        """The open games in which the user has had a part."""
        games = []
        for row in await self._database.fetch(
            f"SELECT {_GAME} FROM seats CROSS JOIN games ON games.id = game_id"
            f" WHERE user_id = ? AND {IS_OPEN}",
            (user_id,),
        ):
            with suppress(Unreadable):
                games.append(await self._read(row))
        return games

    async def knows(self, user_id: int) -> bool:
        query = "SELECT 1 FROM seats WHERE user_id = ? LIMIT 1"
        return bool(await self._database.fetch(query, (user_id,)))

    async def open_channels_in(self, guild_id: int) -> dict[int, int]:
        """The ids of a server's open games, by channel."""
        rows = await self._database.fetch(
            f"SELECT channel_id, id FROM games WHERE guild_id = ? AND {IS_OPEN}", (guild_id,)
        )
        return {row["channel_id"]: row["id"] for row in rows}

    async def shut_out_in(self, guild_id: int) -> set[int]:
        """The ids of a server's open games whose channels were last found closed to the bot."""
        rows = await self._database.fetch(
            f"SELECT id FROM games WHERE guild_id = ? AND shut_out AND {IS_OPEN}", (guild_id,)
        )
        return {row["id"] for row in rows}

    async def due_games(self, now: float, *, alarms: bool = True) -> list[int]:
        """The games with a CPU move, a message or an alarm due, longest overdue first."""
        return (await self.due_work(now, alarms=alarms))[0]

    async def due_work(self, now: float, *, alarms: bool = True) -> tuple[list[int], list[int]]:
        """`due_games`, and in the same trip the cups that are due."""
        [(listed, cups)] = await self._database.fetch(
            "SELECT json_group_array(json_array(due, id)),"
            " (SELECT json_group_array(id) FROM cups WHERE ?2 AND due_at <= ?1) FROM ("
            " SELECT id, cpu_due_at AS due FROM games WHERE cpu_due_at <= ?1"
            " UNION ALL SELECT game_id, due_at FROM owed WHERE due_at <= ?1"
            " UNION ALL SELECT id, wake_at FROM games WHERE ?2 AND wake_at <= ?1)",
            (now, alarms),
        )
        games = dict.fromkeys(game_id for _, game_id in sorted(orjson.loads(listed)))
        return list(games), orjson.loads(cups)

    async def postpone(self, game_id: int, until: float) -> None:
        """Delays all of a game's due work, without reading the game."""
        await self.postpone_each({game_id: until})

    async def postpone_each(self, until: Mapping[int, float]) -> None:
        async def update(connection: Connection) -> None:
            for statement in (
                "UPDATE games SET cpu_due_at = ?2 WHERE id = ?1 AND cpu_due_at < ?2",
                "UPDATE games SET wake_at = ?2 WHERE id = ?1 AND wake_at < ?2",
                "UPDATE owed SET due_at = ?2 WHERE game_id = ?1 AND due_at < ?2",
            ):
                await connection.executemany(statement, until.items())

        await self._database.write(update)

    async def require_room(self, guild_id: int) -> None:
        """Refuses if the server has reached its limit of open games."""
        await self._require_room(self._database.reader, guild_id, None)

    async def _require_room(
        self, connection: Connection, guild_id: int, channel_id: int | None
    ) -> None:
        [(here, in_server)] = await connection.execute_fetchall(
            f"SELECT (SELECT status FROM games WHERE channel_id = ? AND {IS_OPEN}),"
            f" (SELECT count(*) FROM games WHERE guild_id = ? AND {IS_OPEN})",
            (channel_id, guild_id),
        )
        if here:
            raise Refusal(Objection.CHANNEL_BUSY, started=here == Status.PLAYING)
        if in_server >= self._limits.games_per_server:
            raise Refusal(Objection.SERVER_FULL, limit=self._limits.games_per_server)

    async def _require_room_for_cpus(self, connection: Connection, guild_id: int) -> None:
        [(tables,)] = await connection.execute_fetchall(
            f"SELECT count(*) FROM games WHERE guild_id = ? AND {IS_OPEN} AND cpu_due_at NOT NULL"
            " AND json_valid(table_json) AND NOT EXISTS (SELECT 1"
            " FROM json_each(table_json, '$.entrants') WHERE json_extract(value, '$.cpu') IS NULL)",
            (guild_id,),
        )
        if tables >= self._limits.cpu_tables_per_server:
            raise Refusal(Objection.TOO_MANY_CPU_TABLES, limit=self._limits.cpu_tables_per_server)

    async def _read(self, row: sqlite3.Row, shared: bool = False) -> Game:
        if row["status"] == quarantine.SET_ASIDE:
            raise Unreadable
        try:
            game_map = await self.map_for(self._database.reader, row["map_digest"])
        except MapError as error:
            await self._set_aside(row["id"], error)
        try:
            return _game(row, game_map, self._parsed, shared)
        except DAMAGE as error:
            if damage.in_game(row, game_map.board):
                await self._set_aside(row["id"], error)
            raise

    async def _set_aside(self, game_id: int, error: Exception) -> NoReturn:
        await self._database.write(lambda db: quarantine.set_aside(db, game_id, error))
        raise Unreadable from None

    async def _find(self, where: str, key: int, shared: bool = False) -> Game | None:
        reading = await self._read_latest(where, key)
        return await self._game_of(reading, shared) if reading else None

    async def _read_latest(self, where: str, key: int) -> Reading | None:
        began_at = perf_counter()
        rows = await self._database.fetch(
            f"{_READING} WHERE {where} = ? ORDER BY id DESC LIMIT 1", (key,)
        )
        return Reading(rows[0], began_at) if rows else None

    async def _game_of(self, reading: Reading, shared: bool) -> Game:
        game = await self._read(reading.row, shared)
        # One that may be changed would come to differ from its reading.
        game.reading = reading if shared else None
        return game

    async def _refuse_missing(self, game_id: int) -> NoReturn:
        """A game lost in a restore has an id that was skipped, or is yet to be handed out."""
        [(latest, below, above)] = await self._database.fetch(
            "SELECT (SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'games'),"
            " (SELECT coalesce(max(id), 0) FROM games WHERE id < ?1),"
            " (SELECT min(id) FROM games WHERE id > ?1)",
            (game_id,),
        )
        is_lost = game_id > latest or (above or latest) - below >= IDS_SKIPPED_BY_RESTORE
        raise Refusal(Objection.LOST_IN_RESTORE if is_lost else Objection.ENDED)

    async def map_for(self, connection: Connection, digest: str) -> GameMap:
        if digest not in self._maps:
            [(bundle,)] = await connection.execute_fetchall(
                "SELECT bundle FROM maps WHERE digest = ?", (digest,)
            )
            unpacked = await asyncio.to_thread(GameMap.unpack, bundle)
            # Another task may have unpacked it meanwhile. One copy serves all.
            self._maps.setdefault(digest, unpacked)
        return self._maps[digest]

    async def game_ids_of(self, user_id: int) -> list[int]:
        """Every game, open or not, in which the user has had a part."""
        rows = await self._database.fetch("SELECT game_id FROM seats WHERE user_id = ?", (user_id,))
        return [game_id for (game_id,) in rows]

    async def replace_name(self, game_id: int, old: str, new: str) -> None:
        """Replaces a name in a game's events and queued messages, where takeovers put it."""

        async def update(connection: Connection) -> None:
            for table, column in (("events", "event_json"), ("owed", "message_json")):
                for key in ("$.name", "$.replaces"):
                    await connection.execute(
                        f"UPDATE {table} SET {column} = json_set({column}, ?1, ?2)"
                        f" WHERE game_id = ?3 AND json_extract({column}, ?1) = ?4",
                        (key, new, game_id, old),
                    )

        await self._database.write(update)

    async def delete_game(self, game_id: int) -> None:
        await self._database.execute("DELETE FROM games WHERE id = ?", (game_id,))

    async def delete_person(self, user_id: int) -> None:
        """Deletes the user's own rows. Games are left as they are."""

        async def delete(connection: Connection) -> None:
            for table in _BY_USER:
                await connection.execute(f"DELETE FROM {table} WHERE user_id = ?", (user_id,))

        await self._database.write(delete)


async def _rename_newcomer(connection: Connection, game_id: int, seat: int, name: str) -> None:
    """A record verifies only if a seat's last takeover names the person who holds it."""
    await connection.execute(
        "UPDATE events SET event_json = json_set(event_json, '$.name', ?3) WHERE game_id = ?1"
        " AND number = (SELECT max(number) FROM events WHERE game_id = ?1"
        " AND json_extract(event_json, '$.type') = 'took_over'"
        " AND json_extract(event_json, '$.seat') = ?2)",
        (game_id, seat, name),
    )


async def _keep_map(connection: Connection, game_map: GameMap) -> None:
    known = "SELECT 1 FROM maps WHERE digest = ?"
    if not await connection.execute_fetchall(known, (game_map.digest,)):
        await connection.execute(
            "INSERT INTO maps VALUES (?, ?)", (game_map.digest, game_map.pack())
        )


async def _index_users(connection: Connection, game_id: int, user_ids: set[int]) -> None:
    for user_id in user_ids:
        await connection.execute("INSERT OR IGNORE INTO seats VALUES (?, ?)", (user_id, game_id))


def _game(row: sqlite3.Row, game_map: GameMap, parsed: ParsedGames, shared: bool) -> Game:
    game_id, state = row["id"], row["state_json"]
    table, given_back = parsed.table(game_id, row["table_json"], row["downtime"], shared=shared)
    return Game(
        id=game_id,
        guild_id=row["guild_id"],
        channel_id=row["channel_id"],
        status=Status(row["status"]),
        map=game_map,
        table=table,
        state=parsed.state(game_id, state, game_map.board, shared=shared) if state else None,
        board_message_id=row["board_message_id"],
        cpu_due_at=row["cpu_due_at"],
        wake_at=row["wake_at"],
        pinged_turn=row["pinged_turn"],
        ping_message_id=row["ping_message_id"],
        given_back=given_back,
        version=row["version"],
    )
