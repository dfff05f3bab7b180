"""A few of the kills that benchmarks/crashes.py makes by the hundred."""

from tests.bot.harness.crashes import put_through


async def test_busy_games_lose_and_repeat_nothing_when_the_bot_is_killed(tmp_path):
    result = await put_through(tmp_path, kills=4, tables=4, seed=1)
    assert result["faults"] == []
    assert result["kills"]["in_all"] == 4
    assert result["moves"] > 0
