import logging

import pytest
import simcord
from simcord.http import router

from bot.app import create_bot
from bot.chat.sending import rate_limit, reply
from bot.settings import Settings
from bot.tables.rules import lobby
from engine import setup
from tests.bot.harness.club import Club
from tests.bot.harness.wire import Wire


@pytest.fixture
def fixed_chance(monkeypatch):
    """The same dice in every run."""
    monkeypatch.setattr(lobby, "new_seed", lambda: "5eed" * 8)


@pytest.fixture
def seated_as_joined(monkeypatch):
    """People first, in the order of joining, so that a test knows who moves."""
    monkeypatch.setattr(
        setup, "draw_seat_order", lambda entrants, _: sorted(entrants, key=lambda e: bool(e.cpu))
    )


@pytest.fixture
async def bare_club(tmp_path, monkeypatch, caplog):
    """Fails the test on a request that Discord would refuse, and on any error in the log."""
    wire = Wire(router.dispatch)
    monkeypatch.setattr(router, "dispatch", wire)
    # A busy test machine must not turn direct answers into deferred ones.
    monkeypatch.setattr(reply, "DEFER_AFTER_SECONDS", 100)
    # Days pass here in a second of the time by which requests are paced.
    monkeypatch.setattr(rate_limit, "REQUESTS_A_SECOND", 10**6)
    database = tmp_path / "games.db"
    env = simcord.Env(create_bot(Settings(database=database)), settle_timeout=60)
    await env.start()
    try:
        yield Club(env, database, wire)
    finally:
        await env.bot.close()
        await env.shutdown()
    env.raise_errors()
    assert wire.faults == []
    assert [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR] == []


@pytest.fixture
def club(bare_club, fixed_chance, seated_as_joined):
    return bare_club
