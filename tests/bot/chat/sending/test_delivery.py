"""A move is stored before it is shown, and what could not be shown is shown later."""

import asyncio
import json
import logging
import sqlite3
from contextlib import closing
from functools import partial
from unittest.mock import AsyncMock

import pytest
from simcord.backend.errors import BackendError

from bot.chat.screens import board, notices
from bot.chat.sending import reply
from bot.chat.sending.tokens import TOKEN_LASTS_SECONDS
from bot.tables.model.preferences import Notify, Preferences
from bot.tables.model.table import Caller, Status
from bot.tables.rules import cpu_turns, moves
from bot.tables.storage import last_writes
from bot.tables.storage.outbox import RETRY_SECONDS, Outbox
from bot.tables.storage.store import Store
from engine.actions import EndTurn

SENDING = ("POST", "/channels/*/messages")


@pytest.fixture
async def duel(club):
    await club.start(club.ada, club.bob)
    await club.arrange("0: ohio 30 | 1: indiana 30")
    return club


def expect_errors(caplog, text):
    errors = [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR]
    assert errors
    assert all(text in each.getMessage() for each in errors)
    caplog.clear()


async def test_a_move_is_on_disk_before_anyone_hears_of_it(duel):
    seen_on_disk = []

    def look(*_):
        with closing(sqlite3.connect(duel.database)) as other:
            [(table,)] = other.execute("SELECT table_json FROM games")
        seen_on_disk.append(json.loads(table)["revision"])

    duel.wire.before = look
    await duel.type(duel.ada, "attack", target="indiana")
    assert set(seen_on_disk) == {1}


async def test_a_move_that_cannot_be_stored_is_not_shown(duel, monkeypatch, caplog):
    async def full_disk(*_):
        raise sqlite3.OperationalError("database or disk is full")

    before, shown = await duel.game(), duel.board.text
    with monkeypatch.context() as broken:
        # The last write of the transaction, so that the earlier ones must be rolled back.
        broken.setattr("bot.tables.storage.outbox.add", full_disk)
        answer = await duel.type(duel.ada, "attack", target="indiana")
    assert answer.private
    assert "storage is full" in answer.text
    assert (await duel.game(), duel.board.text) == (before, shown)
    expect_errors(caplog, "/attack in channel")
    assert not (await duel.type(duel.ada, "attack", target="indiana")).private


async def test_a_board_that_failed_is_sent_after_a_restart_with_its_ping(duel):
    duel.wire.refusing_posts = BackendError(503, 0, "Service Unavailable")
    answer = await duel.tap(duel.ada, "End turn")
    duel.wire.refusing_posts = None
    assert "saved" in answer.text
    assert duel.boards() == []
    await duel.restart()
    await duel.wait(RETRY_SECONDS[0])
    assert "Bob" in duel.board.text
    assert duel.pings() == [duel.bob.id]


async def test_a_message_whose_answer_was_lost_is_not_sent_twice(duel):
    duel.wire.lose_next_answer = True
    await duel.tap(duel.ada, "End turn")
    await duel.wait(RETRY_SECONDS[0])
    assert duel.pings() == [duel.bob.id]
    assert (await duel.game()).board_message_id == duel.board.id


@pytest.mark.parametrize("way", ["command", "tap"])
async def test_a_turns_messages_that_were_sent_but_never_recorded_all_stay_once(
    duel, monkeypatch, way
):
    """As after a power cut, since those records are not synced."""
    await duel.wait(60)
    with monkeypatch.context() as unrecorded:
        for method in ("board_is", "record_ping"):
            unrecorded.setattr(Outbox, method, AsyncMock(return_value=None))
        await (duel.tap(duel.ada, "End turn") if way == "tap" else duel.type(duel.ada, "done"))
    shown = [(each.id, each.text) for each in duel.messages()]
    await duel.restart()
    await duel.wait(0)
    assert [(each.id, each.text) for each in duel.messages()] == shown
    assert (await duel.game()).board_message_id == duel.board.id
    await duel.type(duel.sam, "map")
    assert duel.pings() == [duel.bob.id]


async def test_the_next_board_is_drawn_while_the_summary_is_sent(duel, monkeypatch):
    is_drawn, live, summary = asyncio.Event(), board.live, notices.summary

    async def draw(*given):
        post = await live(*given)
        is_drawn.set()
        return post

    async def summarise_once_drawn(*given):
        await asyncio.wait_for(is_drawn.wait(), 10)
        return await summary(*given)

    monkeypatch.setattr(board, "live", draw)
    monkeypatch.setattr(notices, "summary", summarise_once_drawn)
    await duel.tap(duel.ada, "End turn")
    assert "Bob's turn" in duel.board.text


async def test_a_channel_that_refuses_is_not_tried_for_ever(duel):
    duel.wire.refusing_posts = BackendError(403, 50013, "Missing Permissions")
    await duel.tap(duel.ada, "End turn")
    for _ in range(12):
        await duel.wait(3600)
    # A follow-up, the channel, and then the channel after each wait.
    assert duel.wire.refused == 2 + len(RETRY_SECONDS)
    assert "Bob's turn" in (await duel.type(duel.bob, "map")).text


async def test_a_message_that_discord_turns_down_holds_up_no_other(duel, caplog):
    await duel.wait(TOKEN_LASTS_SECONDS)
    duel.env.inject_error("PATCH", "/channels/*/messages/*", status=400, code=50035)
    duel.env.inject_error(*SENDING, status=400, code=50035)
    await duel.type(duel.ada, "done")
    await duel.wait(0)
    assert duel.pings() == [duel.bob.id]
    assert "Bob" in duel.board.text.splitlines()[0]
    expect_errors(caplog, "turned down")


async def test_a_deleted_board_is_posted_anew(club):
    await club.start(club.ada, cpus=2)
    await club.arrange("0: ohio 30 | 2: texas 30")
    await club.tap(club.ada, "End turn")
    club.env.backend.delete_message(club.channel.id, club.board.id)
    await club.wait(0)
    assert "Gizmo is playing" in club.board.text


@pytest.mark.parametrize(("status", "code"), [(429, 30046), (400, 50035)])
async def test_a_board_that_cannot_be_edited_is_replaced(duel, status, code):
    private = await duel.tap(duel.ada, "Play close up")
    await duel.pick(duel.ada, "Choose", "Ohio 30 → Indiana", private)
    old = duel.board
    await duel.wait(TOKEN_LASTS_SECONDS)
    duel.env.inject_error("PATCH", "/channels/*/messages/*", status=status, code=code)
    await duel.tap(duel.ada, "Roll", private)
    assert duel.board.id != old.id
    assert "🎲" in duel.board.text


@pytest.mark.parametrize("noticed", ["by the gateway", "by a failed message"])
async def test_a_deleted_channel_closes_its_game_and_stops_its_work(club, noticed):
    await club.type(club.ada, "new", cpus=2)
    await club.type(club.ada, "leave")
    await club.type(club.ada, "start")
    if noticed == "by the gateway":
        with club.env._bot_scope():
            club.env.backend.delete_channel(club.channel.id)
        await club.env.settle()
    else:
        club.env.inject_error("*", "/channels/*", status=404, code=10003, times=None)
        club.env.inject_error("*", "/webhooks/*", status=404, code=10003, times=None)
        await club.wait(0)
    assert (await club.game()).status is Status.ABANDONED
    assert await club.bot.tables.store.due_games(float("inf")) == []


@pytest.mark.parametrize("way", ["command", "tap", "refusal"])
async def test_a_slow_answer_is_deferred_and_still_arrives(duel, monkeypatch, way):
    monkeypatch.setattr(reply, "DEFER_AFTER_SECONDS", 0)
    store, name = duel.bot.tables.store, "game" if way == "tap" else "latest_in"
    look_up = getattr(store, name)

    async def slowly(key, **how):
        await asyncio.sleep(0.01)
        return await look_up(key, **how)

    monkeypatch.setattr(store, name, slowly)
    if way == "tap":
        await duel.tap(duel.ada, "End turn")
    else:
        answer = await duel.type(duel.ada if way == "command" else duel.sam, "done")
    assert any(each.body.get("type") in (5, 6) for each in duel.wire.requests if each.message)
    if way == "refusal":
        assert answer.private
        assert "watching" in answer.text
    else:
        assert duel.pings() == [duel.bob.id]
        assert len(duel.channel.history(viewer=duel.ada)) == len(duel.messages()) == 4


async def test_an_expired_interaction_still_brings_the_board(duel):
    tap = duel.tapping(duel.ada, "End turn")
    await duel.wait(4)
    with duel.env._bot_scope():
        duel.env.backend.emit("INTERACTION_CREATE", tap[1])
    await duel.env.settle()
    assert duel.pings() == [duel.bob.id]


async def test_one_broken_game_holds_up_no_other(club, monkeypatch, caplog):
    other = club.guild.create_text_channel("more-games")
    for channel in (club.channel, other):
        await club.type(club.ada, "new", channel=channel, cpus=2)
        await club.type(club.ada, "leave", channel=channel)
        await club.type(club.ada, "start", channel=channel)
    broken, load = (await club.game()).id, Store.game

    async def unreadable(store, game_id):
        return await load(store, game_id) if game_id != broken else json.loads("{")

    monkeypatch.setattr(Store, "game", unreadable)
    await club.wait(0)
    assert (await club.game(other)).table.revision > 0
    expect_errors(caplog, f"game {broken}")
    await club.wait(2)
    assert caplog.get_records("call") == []


async def test_a_cpu_thinks_again_if_the_game_moved_while_it_thought(club, monkeypatch):
    await club.start(club.ada, club.bob, cpus=1)
    await club.tap(club.ada, "Resign", await club.type(club.ada, "resign"))
    plan, plans = cpu_turns.plan_step, []

    def interrupted(*position):
        plans.append(plan(*position))
        if len(plans) == 1:
            with closing(sqlite3.connect(club.database)) as other, other:
                other.execute(
                    "UPDATE games SET table_json = json_set(table_json, '$.revision', 99)"
                )
        return plans[-1]

    monkeypatch.setattr(cpu_turns, "plan_step", interrupted)
    await club.wait(0)
    assert len(plans) == 2
    assert (await club.game()).table.revision == 99 + len(plans[1])


@pytest.fixture
def readings_last(monkeypatch):
    monkeypatch.setattr(last_writes, "USABLE_SECONDS", float("inf"))


async def test_a_pick_and_a_move_each_read_their_game_once(duel, monkeypatch, readings_last):
    fetch = AsyncMock(wraps=duel.bot.database.fetch)
    monkeypatch.setattr(duel.bot.database, "fetch", fetch)
    await duel.pick(duel.ada, "Choose", "Ohio 30 → Indiana")
    await duel.tap(duel.ada, "Roll")
    assert "🎲" in duel.board.text
    assert sum("state_json" in each.args[0] for each in fetch.call_args_list) == 2


async def test_a_turns_summary_and_ping_need_no_reads_of_their_own(
    duel, monkeypatch, readings_last
):
    tables, game = duel.bot.tables, await duel.game()
    await tables.set_preferences(duel.bob.id, chosen := Preferences(notify=Notify.NONE))
    end_turn = partial(moves.move, decide=lambda _: EndTurn())
    before = await tables.view(game.id)
    seen = await tables.submit(game.id, Caller(duel.ada.id, "Ada", 1), end_turn, seen=before)
    first, count = seen.table.recent, seen.table.event_count
    stored = await tables.store.events(game.id, 0, count)
    assert await tables.public_events(seen, first - 1) == stored[first - 1 :]
    assert await tables.preferences_at(seen, duel.ada.id) != chosen

    monkeypatch.setattr(duel.bot.database, "fetch", AsyncMock(side_effect=AssertionError))
    assert await tables.public_events(seen, first + 1, count - 1) == stored[first + 1 : -1] != []
    assert await tables.preferences_at(seen, duel.bob.id) == chosen


async def test_a_delivery_does_not_repeat_one_that_overtook_it(duel, readings_last):
    tables, game = duel.bot.tables, await duel.game()
    end_turn = partial(moves.move, decide=lambda _: EndTurn())
    before = await tables.view(game.id)
    seen = await tables.submit(game.id, Caller(duel.ada.id, "Ada", 1), end_turn, seen=before)
    assert len((await tables.view_and_owed(game.id, before))[1]) > 0
    await duel.wait(0)
    assert (await tables.view_and_owed(game.id, seen))[1] == []
