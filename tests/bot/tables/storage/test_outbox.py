import pytest

from bot.tables.model.durations import HOUR, MINUTE
from bot.tables.model.messages import BoardDue
from bot.tables.rules import lobby
from engine.options import Options


async def owed(bare):
    return (await bare.tables.store.game_and_owed(bare.game_id))[1]


@pytest.fixture
async def outbox(bare):
    """With one board queued."""
    await bare.open("usa", Options(), 1)
    return bare.tables.outbox


async def test_a_message_is_retried_five_times_and_then_dropped(bare, outbox):
    waits = []
    while await outbox.retry_later(await owed(bare), bare.now):
        [row] = await owed(bare)
        waits.append(row.due_at - bare.now)
        bare.now = row.due_at
    assert waits == [5, 30, 2 * MINUTE, 10 * MINUTE, HOUR]
    assert await owed(bare) == []


async def test_a_new_message_waits_behind_a_retry_unless_both_are_hurried(bare, outbox):
    await outbox.retry_later(await owed(bare), bare.now)
    await bare.ask(2, lobby.join)
    assert [row.due_at - bare.now for row in await owed(bare)] == [5, 5]
    assert await bare.wait() == []
    await outbox.hurry(bare.game_id, bare.now)
    assert await bare.wait() == [BoardDue(), BoardDue()]


async def test_putting_off_is_not_a_failure(bare, outbox):
    await outbox.put_off(await owed(bare), bare.now + 9)
    [row] = await owed(bare)
    assert (row.due_at - bare.now, row.failures, outbox.is_in_doubt(row)) == (9, 0, False)


async def test_a_message_may_have_been_sent_if_it_failed(bare, outbox):
    await outbox.retry_later(await owed(bare), bare.now)
    assert outbox.is_in_doubt(*await owed(bare))


async def test_after_a_restart_a_message_may_have_been_sent_and_keeps_its_nonce(bare, outbox):
    [row] = await owed(bare)
    nonce = await outbox.nonce(row)
    await bare.shut_down()
    await bare.start_up()
    outbox = bare.tables.outbox
    await outbox.start_up()
    later = await outbox.owe(bare.game_id, BoardDue(), bare.now)
    assert (outbox.is_in_doubt(row), outbox.is_in_doubt(later)) == (True, False)
    assert await outbox.nonce(row) == nonce != await outbox.nonce(later)
