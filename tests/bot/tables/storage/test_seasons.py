import sqlite3
from contextlib import closing

import pytest

from bot.running.restoring import catch_up
from bot.tables.model.objections import Objection
from bot.tables.rules import moves
from bot.tables.rules.forgetting import forget
from bot.tables.storage.removed_servers import KEPT_SECONDS
from bot.tables.storage.seasons import Season
from tests.bot.tables.bare_tables import refused


async def win(bare, loser):
    await bare.start()
    await bare.play_rounds(2)
    await bare.ask(loser, moves.resign)


@pytest.fixture
async def final_table(bare):
    await win(bare, loser=2)
    leaders = await bare.tables.ratings.leaders(1, 10)
    assert [each.user_id for each in leaders] == [1, 2]
    await bare.tables.seasons.close(1, 1, bare.now)
    return leaders


async def test_a_new_season_starts_afresh_and_leaves_the_old_table_alone(bare, final_table):
    seasons = bare.tables.seasons
    assert await seasons.of(1) == [Season(2, bare.now, None), Season(1, None, bare.now)]
    assert await seasons.of(2) == [Season(1, None, None)]
    with refused(Objection.SEASON_EMPTY):
        await seasons.close(1, 2, bare.now)
    await win(bare, loser=1)
    with refused(Objection.SEASON_CLOSED):
        await seasons.close(1, 1, bare.now)
    leaders = await bare.tables.ratings.leaders(1, 10)
    assert [each.user_id for each in leaders] == [2, 1]
    assert [each.points for each in leaders] == [each.points for each in final_table]
    assert await seasons.table(1, 1) == final_table


async def test_forgetme_leaves_the_others_their_places_also_after_a_restore(
    bare, final_table, tmp_path
):
    backup = tmp_path / "backup.db"
    with closing(sqlite3.connect(bare.path)) as live:
        live.execute("VACUUM INTO ?", (str(backup),))
    await forget(bare.tables, bare.tables.database, 1)
    assert await bare.tables.seasons.table(1, 1) == final_table[1:]
    await catch_up(backup, bare.path, lambda: bare.now)
    with closing(sqlite3.connect(backup)) as restored:
        assert list(restored.execute("SELECT user_id, place FROM season_standings")) == [(2, 2)]


async def test_a_removed_server_loses_its_seasons(bare, final_table):
    await bare.tables.removed_servers.left(1)
    bare.now += KEPT_SECONDS
    await bare.tables.removed_servers.sweep()
    assert await bare.tables.seasons.table(1, 1) == []
    assert await bare.tables.seasons.of(1) == [Season(1, None, None)]
