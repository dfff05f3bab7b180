"""`format-1.db.gz` was written by release 0.1. Later ones must open it: never remake it."""

import gzip
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from random import Random

import pytest

from bot.tables.model import clock
from bot.tables.model.durations import DAY
from bot.tables.model.table import Caller
from bot.tables.rules import expiry, lobby, moves, silence
from bot.tables.storage.database import Database
from bot.tables.tables import Tables
from engine.cpu import choose
from engine.options import Level
from engine.record import replay

STORED = {
    # By channel: status, phase, round, and the armies on the map.
    2: ("playing", "claim", 0, 10),
    3: ("playing", "setup", 0, 59),
    4: ("playing", "reinforce", 6, 83),  # A trade is forced.
    5: ("playing", "attack", 3, 95),  # A step can be undone.
    6: ("playing", "occupy", 3, 106),
    7: ("playing", "reinforce", 3, 77),  # The seat on turn has resigned.
    8: ("finished", "over", 13, 151),
    9: ("abandoned", "reinforce", 2, 101),
}


@pytest.fixture
async def tables(tmp_path):
    path = tmp_path / "games.db"
    path.write_bytes(gzip.decompress(Path(__file__).with_name("format-1.db.gz").read_bytes()))
    database = Database(path)
    await database.open()
    yield Tables(database, lambda: datetime(2026, 1, 1, 0, 5, tzinfo=UTC))
    await database.close()


async def test_the_lobby_starts(tables):
    game = await tables.store.latest_in(1)
    change = await tables.request(game.id, Caller(1, "Ada", request_id=-1), lobby.start)
    assert {each.name for each in change.game.view().seats} == {"Ada", "Bob", "Brass"}


@pytest.mark.parametrize(("channel", "stored"), STORED.items())
async def test_a_game_opens_whole_and_plays_on(tables, channel, stored):
    game, owed = await tables.store.game_and_owed((await tables.store.latest_in(channel)).id)
    state, was_open = game.state, game.is_open
    assert (game.status, state.phase, state.round, sum(state.armies.values())) == stored
    assert {row.message.kind for row in owed} >= {"opening", "board"}

    move = partial(moves.move, decide=lambda view: choose(view, Level.NORMAL, Random(1)))
    for request in range(-10, 0) if was_open else ():
        await tables.play_cpus(game.id)
        game = await tables.store.game(game.id)
        if game.is_open and game.cpu_due_at is None:
            await tables.request(game.id, Caller(game.user_at(game.state.seat), "", request), move)

    await tables.close_channel(channel)
    game = await tables.store.game(game.id)
    assert (game.state.armies != state.armies) == was_open
    assert replay(await tables.record(game)).armies == game.state.armies


async def test_old_games_get_no_clock_and_no_second_ping_and_are_listed(tables):
    await tables.uptime.start_up()
    listed = await tables.store.open_games_of(1)
    assert sorted(game.channel_id for game in listed) == [1, 2, 3, 4, 5, 6, 7]
    before, owed = await tables.store.game_and_owed((await tables.store.latest_in(5)).id)
    await tables.catch_up(before.id)
    game, still_owed = await tables.store.game_and_owed(before.id)
    assert (game.state, still_owed) == (before.state, owed)
    assert clock.deadline(game.table) is None
    assert game.wake_at == tables.now() + silence.WARNING_AFTER
    assert expiry.warning_at(game) == tables.now() + 27 * DAY
