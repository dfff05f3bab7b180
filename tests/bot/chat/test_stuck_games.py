"""Due work that fails again and again, for a cause that nobody foresaw."""

import pytest

from bot.tables.concurrency.scheduler import SET_BACK_SECONDS
from bot.tables.model.table import Status
from bot.tables.rules import cpu_turns
from bot.tables.rules.expiry import GAME_LIFE
from bot.tables.storage import backups


@pytest.fixture
async def stuck(club, monkeypatch):
    """The CPU's turn has failed five times."""
    await club.start(club.ada, cpus=1)
    monkeypatch.setattr(cpu_turns, "play_step", lambda *_: 1 / 0)
    await club.pass_turn(club.ada)
    for _ in range(5):
        await club.wait(SET_BACK_SECONDS)
    return club


async def test_the_players_and_the_operator_are_told_once(stuck, caplog):
    assert len(stuck.said("A fault of mine")) == 1
    assert sum("is stuck" in each.message for each in caplog.get_records("setup")) == 1
    assert backups.inspect(stuck.database).stuck == [(await stuck.game()).id]


async def test_it_expires_and_frees_its_channel(stuck, caplog):
    await stuck.wait(GAME_LIFE)
    assert (await stuck.game()).status is Status.ABANDONED
    assert stuck.said("ended with no winner")
    assert await stuck.bot.tables.store.due_games(float("inf")) == []
    assert "Join" in (await stuck.type(stuck.ada, "new")).buttons
    caplog.clear()


async def test_it_goes_on_once_the_fault_is_mended(club, monkeypatch, caplog):
    await club.start(club.ada, cpus=1)
    with monkeypatch.context() as broken:
        broken.setattr(cpu_turns, "play_step", lambda *_: 1 / 0)
        await club.pass_turn(club.ada)
        for _ in range(4):
            await club.wait(SET_BACK_SECONDS)
    caplog.clear()
    await club.let_cpus_play()
    assert await club.on_turn() is club.ada
    assert backups.inspect(club.database).stuck == []
