import asyncio

import pytest

from bot.chat.sending import rate_limit as module
from bot.chat.sending.rate_limit import RateLimit, Spare, Urgency

BUSY, QUIET = 1, 2


@pytest.fixture
def pace(monkeypatch):
    monkeypatch.setattr(module, "REQUESTS_A_SECOND", 8)
    return RateLimit()


async def test_when_requests_are_scarce_pings_go_first_and_servers_take_turns(pace):
    sent = []

    async def send(server, urgency):
        await pace.wait(server, urgency)
        sent.append((server, urgency))

    wanted = [(BUSY, Urgency.NEWS)] * 12 + [(QUIET, Urgency.NEWS), (BUSY, Urgency.PING)]
    sending = [asyncio.create_task(send(*each)) for each in wanted]
    await asyncio.wait(sending[:8])
    assert len(sent) == 8
    assert not pace.take_spare(QUIET, Spare.HAND)
    await asyncio.gather(*sending)
    assert sent[8:11] == [(BUSY, Urgency.PING), (BUSY, Urgency.NEWS), (QUIET, Urgency.NEWS)]


async def test_one_servers_cpus_cannot_use_up_what_is_spare(pace):
    assert [pace.take_spare(BUSY, Spare.CPU_STEP) for _ in range(3)] == [True, True, False]
    assert pace.take_spare(QUIET, Spare.CPU_STEP)
