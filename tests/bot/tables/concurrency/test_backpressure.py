from types import SimpleNamespace

import pytest

from bot.tables.concurrency import backpressure
from bot.tables.concurrency.backpressure import (
    GLANCE_SECONDS,
    MOST_SAVED_SECONDS,
    PATIENCE_SECONDS,
    Backpressure,
)


class Bot:
    """With a clock that only sleeping moves."""

    def __init__(self):
        self.now = self.lag = self.pictures = 0
        self.backpressure = Backpressure(lambda: self.pictures)

    async def sleep(self, seconds):
        self.now += seconds + self.lag

    async def wait_for(self, games):
        began = self.now
        for _ in range(games):
            await self.backpressure.wait()
        return self.now - began


@pytest.fixture
def bot(monkeypatch):
    bot = Bot()
    monkeypatch.setattr(backpressure, "perf_counter", lambda: bot.now)
    monkeypatch.setattr(backpressure, "asyncio", SimpleNamespace(sleep=bot.sleep))
    return bot


@pytest.mark.parametrize("queueing", [{"lag": 0.005}, {"pictures": 3}])
async def test_due_work_waits_out_a_burst_but_not_an_overload(bot, queueing):
    assert await bot.wait_for(1000) == pytest.approx(1000 * GLANCE_SECONDS)

    vars(bot).update(queueing)
    assert await bot.wait_for(1) == pytest.approx(MOST_SAVED_SECONDS, abs=0.01)
    assert await bot.wait_for(100) == pytest.approx(100 * PATIENCE_SECONDS, rel=0.15)

    bot.lag = bot.pictures = 0
    assert await bot.wait_for(1) == pytest.approx(GLANCE_SECONDS)
