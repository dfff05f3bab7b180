import asyncio
from time import process_time

import pytest

from bot.tables.concurrency import backpressure
from bot.tables.concurrency.scheduler import Scheduler
from bot.tables.model import clock
from bot.tables.model.durations import HOUR, MINUTE
from bot.tables.storage import counts
from engine.options import Level, Options
from tests.bot.tables.bare_tables import NEW_YEAR


async def test_a_cpu_plays_its_turn_when_it_is_due(bare):
    await bare.start(people=1, cpus=1, level=Level.EASY)
    assert (await bare.pass_turn(1)).game.cpu_due_at == bare.now
    await bare.wait(10 * MINUTE)
    game = await bare.game()
    assert (game.awaited(), game.state.round, game.cpu_due_at) == (1, 2, None)


async def test_overdue_deadlines_fire_in_order_each_as_of_its_own_time(bare):
    await bare.start(people=3)
    await bare.wait(2 * HOUR + 5 * MINUTE)
    game = await bare.game()
    assert (game.awaited(), clock.deadline(game.table)) == (3, NEW_YEAR + 3 * HOUR)


async def test_no_deadline_fires_while_the_bot_is_disconnected(bare):
    await bare.start()
    await bare.tables.uptime.lose([0])
    assert await bare.wait(3 * HOUR) == []
    assert bare.tables.uptime.trouble() == "not connected to Discord"
    await bare.tables.uptime.regain(0)
    await bare.wait()
    game = await bare.game()
    assert (game.awaited(), clock.deadline(game.table)) == (1, NEW_YEAR + 4 * HOUR)


async def test_failing_work_is_tried_every_five_minutes_and_reported_after_ten(bare, caplog):
    tries, reports = [], []

    async def deliver(_):
        tries.append((bare.now - NEW_YEAR) / MINUTE)
        if len(tries) < 5:
            raise KeyError("a bug")

    async def report(game):
        reports.append((game.game_id, (bare.now - NEW_YEAR) / MINUTE))
        return True

    await bare.open("usa", Options(), 1)
    scheduler, stuck = Scheduler(bare.tables, deliver, report), []
    for minute in range(21):
        bare.now = NEW_YEAR + minute * MINUTE
        await scheduler.run_due()
        if (await counts.read(bare.tables.database, bare.now))["games_stuck"]:
            stuck.append(minute)
    assert (tries, reports) == ([0, 5, 10, 15, 20], [(bare.game_id, 10)])
    assert stuck == list(range(10, 20))
    caplog.clear()


@pytest.mark.parametrize(("patience", "busy_passes"), [(60, 200), (0.01, 10**6)])
async def test_due_work_waits_while_the_bot_is_busy_but_not_for_ever(
    bare, monkeypatch, patience, busy_passes
):
    monkeypatch.setattr(backpressure, "PATIENCE_SECONDS", patience)
    monkeypatch.setattr(backpressure, "MOST_SAVED_SECONDS", patience)
    monkeypatch.setattr(bare.tables, "catch_up", lambda _: asyncio.sleep(0))
    delivered, passes = asyncio.Event(), 0

    async def deliver(_):
        delivered.set()

    await bare.open("usa", Options(), 1)
    running = asyncio.create_task(Scheduler(bare.tables, deliver).run_forever())
    while passes < busy_passes and not delivered.is_set():
        busy_until = process_time() + backpressure.GLANCE_SECONDS
        while process_time() < busy_until:
            pass
        passes += 1
        await asyncio.sleep(0)
    await delivered.wait()
    running.cancel()
    await asyncio.wait([running])

    assert (passes == busy_passes) == (patience == 60)
