"""The database that the load benchmark starts from: games under way, all of them open."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random

from bot.tables.model.change import Change
from bot.tables.model.table import Caller
from bot.tables.rules import lobby, moves
from bot.tables.storage.database import Database
from bot.tables.tables import Tables
from engine.actions import EndTurn
from engine.cpu import choose
from engine.options import Level, Options
from engine.view import view
from maps import GameMap

PEOPLE, CPUS = 2, 2
ORIGINALS = 40
"""So many games are played here. The rest are their copies, with other people in the seats."""
LATEST_ROUND = 3
MOST_MOVES_MADE = 6
"""Of the turn in hand, so that the games do not all end their turns at the same time."""
FIRST_CHANNEL, FIRST_USER = 10**15, 2 * 10**15


@dataclass(frozen=True, slots=True)
class Plot:
    """Where a stored game is played, and by whom. Its id is its `number`."""

    number: int

    @property
    def channel_id(self) -> int:
        return FIRST_CHANNEL + self.number

    @property
    def people(self) -> list[tuple[str, int]]:
        first = self.number * PEOPLE
        return [(f"Player{each:07}", FIRST_USER + each) for each in range(first, first + PEOPLE)]


async def stock(path: Path, games: int, guild_ids: Sequence[int], maps: Sequence[GameMap]) -> None:
    """Games 1 to `games`, dealt out over the servers in turn. Each waits on a person."""
    database = Database(path)
    await database.open()
    try:
        tables = Tables(database, lambda: datetime.now(UTC) - timedelta(hours=1))
        for number in range(1, min(games, ORIGINALS) + 1):
            guild_id = guild_ids[number % len(guild_ids)]
            await _play_original(tables, Plot(number), guild_id, maps[number % len(maps)])
    finally:
        await database.close()
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("DELETE FROM owed")
        for number in range(ORIGINALS + 1, games + 1):
            _copy(connection, Plot(number), guild_ids[number % len(guild_ids)])


async def _play_original(tables: Tables, plot: Plot, guild_id: int, game_map: GameMap) -> None:
    host, *guests = (Caller(user_id, name, user_id) for name, user_id in plot.people)
    game = await tables.open(
        host,
        guild_id=guild_id,
        channel_id=plot.channel_id,
        game_map=game_map,
        options=Options(rules=game_map.default_rules),
        cpus=CPUS,
    )
    assert game.id == plot.number
    async with tables.changing(game.id) as change:
        for guest in guests:
            lobby.join(change, guest)
        lobby.start(change, host, seed=f"load-{plot.number}")
        _play_some_rounds(change, Random(plot.number))


def _play_some_rounds(change: Change, random: Random) -> None:
    state, last_round = change.game.started_state(), random.randint(1, LATEST_ROUND)
    to_make = random.randint(0, MOST_MOVES_MADE)
    while True:
        action = choose(view(state, state.seat), Level.NORMAL, random)
        if state.round >= last_round and not state.in_setup and not state.cpu_of(state.seat):
            if not to_make or isinstance(action, EndTurn) or state.round > last_round:
                break
            to_make -= 1
            change.game.table.recent = change.game.table.event_count
        moves.apply(change, state.seat, action)
    moves.schedule_cpu(change)


def _copy(connection: sqlite3.Connection, plot: Plot, guild_id: int) -> None:
    original = Plot(1 + (plot.number - 1) % ORIGINALS)
    found = connection.execute("SELECT * FROM games WHERE id = ?", (original.number,))
    row = dict(zip((each[0] for each in found.description), found.fetchone(), strict=True))
    row |= {"id": plot.number, "guild_id": guild_id, "channel_id": plot.channel_id}
    for (old_name, old_id), (name, user_id) in zip(original.people, plot.people, strict=True):
        for column in ("table_json", "state_json"):
            row[column] = row[column].replace(old_name, name).replace(str(old_id), str(user_id))
    connection.execute(f"INSERT INTO games VALUES ({','.join('?' * len(row))})", [*row.values()])
    connection.executemany(
        "INSERT INTO seats VALUES (?, ?)", [(user_id, plot.number) for _, user_id in plot.people]
    )
    connection.execute(
        "INSERT INTO events SELECT ?, number, event_json FROM events WHERE game_id = ?",
        (plot.number, original.number),
    )
