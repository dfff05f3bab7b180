"""The bot dies after every single step that it takes for a cup, and forgets all but the file."""

import asyncio
import json
import sqlite3
from contextlib import closing, suppress
from functools import partial

import pytest
from simcord.http import router

from bot.chat.sending.cup_runner import CupRunner
from bot.cups import requests
from bot.cups.cups import Cups
from bot.tables.model.table import Caller


class Killed(BaseException):
    pass


class Killer:
    def __init__(self, club, monkeypatch):
        self.club, self.kills, self._before = club, 0, None
        write = club.bot.database.write

        async def write_and_die(work, **how):
            return self._die_if_changed(await write(work, **how))

        monkeypatch.setattr(club.bot.database, "write", write_and_die)
        monkeypatch.setattr(
            router, "dispatch", lambda *a, **k: self._die_if_changed(club.wire(*a, **k))
        )

    def _lasting(self):
        with closing(sqlite3.connect(self.club.database)) as file:
            [(text,)] = file.execute("SELECT cup_json FROM cups")
            games = file.execute("SELECT id, version FROM games").fetchall()
        # Times are left out, since a repeated try stores a later one.
        cup = json.loads(text, parse_float=lambda _: 0)
        messages = [(each.id, each.text) for each in self.club.messages()]
        return cup, games, messages, len(self.club.channel.threads)

    def _die_if_changed(self, result):
        is_at_work = self._before is not None and asyncio.current_task() is self._task
        if is_at_work and self._lasting() != self._before:
            raise Killed
        return result

    async def one_life(self, work):
        """Returns whether the work was finished."""
        bot = self.club.bot
        bot.cups = Cups(bot.tables)
        bot.cup_runner = CupRunner(bot, bot.cups, bot.courier)
        # The bot stays down for longer than Discord remembers a nonce.
        self.club.wire.forget_nonces()
        self._before, self._task = self._lasting(), asyncio.current_task()
        try:
            with self.club.env.time_context(), suppress(Killed):
                await work()
                return True
        finally:
            self._before = None
        self.kills += 1
        return False

    async def serve(self):
        for _ in range(100):
            if await self.one_life(lambda: self.club.bot.cup_runner.serve(1)):
                return await self.club.wait(0)
        raise AssertionError("the cup makes no progress")

    async def ask(self, request):
        caller = Caller(self.club.ada.id, "Ada", 0)
        assert not await self.one_life(lambda: request(self.club.bot.cups, caller))
        await self.serve()


@pytest.fixture
def killer(club, monkeypatch):
    return Killer(club, monkeypatch)


def request(edit, **arguments):
    return lambda cups, caller: cups.request(1, caller, partial(edit, **arguments))


async def test_nothing_is_opened_or_said_twice_and_nothing_is_lost(club, cup, killer):
    await cup.open(4)
    await killer.ask(lambda cups, caller: cups.start(1, caller))
    running = await cup.running()
    assert list(running) == [("P1", "P4"), ("P2", "P3")]

    await killer.ask(request(requests.restart, user_id=cup.player("P4").id, thread_id=None))
    await killer.ask(request(requests.drop, user_id=cup.player("P2").id))
    await cup.conquer(cup.player("P4"), running["P1", "P4"])
    await killer.serve()
    assert list(await cup.running()) == [("P3", "P4")]
    await killer.ask(lambda cups, caller: cups.award(1, caller, cup.player("P3").id, 2))

    assert killer.kills > 40
    assert (await cup.export())["winner"] == "P3"
    threads = club.channel.threads
    assert [len(club.said(", your cup game ", each)) for each in threads] == [2, 1, 1]
    assert [tuple(row) for row in await club.bot.database.fetch("SELECT status FROM games")] == [
        ("abandoned",),
        *[("finished",)] * 3,
    ]
    names = {each.name for each in threads}
    *notices, live = (each for each in club.messages() if each.text not in names)
    assert live.id == cup.live.id
    assert len(notices) == 5
    for notice, words in zip(
        notices, ("has started", "has restarted", "has dropped", "has awarded", "wins"), strict=True
    ):
        assert words in notice.text


async def test_a_cancelled_cups_games_end_even_one_that_was_only_half_opened(club, cup, killer):
    await cup.open(4)
    await club.tap(club.ada, "Start", cup.live)
    while len(await club.bot.database.fetch("SELECT 1 FROM games")) < 2:
        await killer.one_life(lambda: club.bot.cup_runner.serve(1))
    await cup.confirm(club.ada, await cup.organise("cancel"), "Cancel the cup")
    assert await cup.running() == {}
    assert club.said("**Ada** has cancelled **Spring Cup**")
    assert "This cup was cancelled" in cup.live.text
