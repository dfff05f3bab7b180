import asyncio
import os
import time

import pytest

from bot.tables.concurrency.workers import Worker, WorkerError, Workers


@pytest.fixture
async def workers():
    workers = Workers()
    yield workers
    workers.close()
    # The loop must outlive the processes, to collect them.
    await asyncio.sleep(0.05)


async def test_a_worker_is_reused_and_never_sees_the_token(workers, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "made up")
    assert await workers.run(os.getpid) == await workers.run(os.getpid) != os.getpid()
    assert await workers.run(os.getenv, "DISCORD_TOKEN") is None


@pytest.mark.parametrize(
    ("call", "why"), [((os._exit, 1), "ended"), ((time.sleep, 60), "timed out")]
)
async def test_a_worker_that_dies_or_hangs_is_replaced(workers, call, why):
    before = await workers.run(os.getpid)
    with pytest.raises(WorkerError, match=why):
        await workers.run(*call, patience=60 if why == "ended" else 0.05)
    assert await workers.run(os.getpid) != before


async def test_slow_work_holds_up_its_own_server_only_and_can_be_cancelled(workers):
    slow = asyncio.create_task(workers.run(time.sleep, 60, server=1))
    behind = asyncio.create_task(workers.run(abs, -1, server=1))
    await asyncio.sleep(0)
    assert await workers.run(abs, -2, server=2) == 2
    assert not behind.done()
    slow.cancel()
    assert await behind == 1


async def test_pipelined_calls_get_their_own_answers_even_if_one_is_cancelled():
    worker = await Worker.start()
    calls = [asyncio.create_task(worker.call(bytes, size)) for size in (5, 3_000_000, 0, 7)]
    await asyncio.sleep(0)
    calls.pop(0).cancel()
    assert [len(each) for each in await asyncio.gather(*calls)] == [3_000_000, 0, 7]
    worker.stop()
    await worker.exited.wait()
