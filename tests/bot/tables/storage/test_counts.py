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
