from bot.tables.model.durations import DAY
from bot.tables.model.table import OwnThread
from bot.tables.rules import ending
from bot.tables.storage import counts
from engine.options import Options


async def test_open_games_and_overdue_messages_are_counted(bare):
    await bare.open("usa", Options(), 2)
    assert await counts.read(bare.tables.database, bare.now + 7) == {
        "open_games": 1,
        "games_set_aside": 0,
        "games_stuck": 0,
        "owed_messages": 2,
        "owed_lag_seconds": 7,
    }


async def test_a_thread_that_waits_to_be_archived_is_no_backlog_until_its_day_is_up(bare):
    await bare.open("usa", Options(), 2, thread=OwnThread(parent_id=5))
    await bare.ask(1, ending.abandon)
    _, owed = await bare.tables.view_and_owed(bare.game_id)
    await bare.tables.outbox.strike_off(row for row in owed if row.due_at <= bare.now)
    await bare.tables.outbox.hurry(bare.game_id, bare.now)
    assert set((await counts.read(bare.tables.database, bare.now + DAY - 1)).values()) == {0}
    late = await counts.read(bare.tables.database, bare.now + DAY + 7)
    assert (late["owed_messages"], late["owed_lag_seconds"]) == (1, 7)
