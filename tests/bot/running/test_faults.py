"""What Discord does to a bot that is left running. The real process, on loopback."""

import asyncio
import os
import signal
import sys
from math import inf
from pathlib import Path

import pytest

from tests.bot.harness.loopback import Fault
from tests.bot.harness.loopback.world import SEND_IN_THREADS

SENDING = r"POST /channels/\d+/messages"
FOLLOWING_UP = r"POST /webhooks/"
POSTING = f"{SENDING}|{FOLLOWING_UP}"
ANSWERING = r"POST /interactions/"


async def test_a_move_made_while_the_gateway_is_down_arrives_with_the_resume(rig):
    gateway, person = rig.discord.gateway, await rig.reach_attack()
    identified = gateway.identified
    gateway.admitting.clear()
    await gateway.drop()
    sent = await rig.end_turn(person)
    gateway.admitting.set()
    await rig.party.outcome(sent, 60)
    await rig.check()
    assert (gateway.identified, gateway.resumed) == (identified, 1)
    assert rig.party.on_turn()[1] is not person


async def test_play_goes_on_after_a_session_that_cannot_be_resumed(rig):
    gateway = rig.discord.gateway
    await gateway.drop(resumable=False)
    await rig.discord.until(lambda: gateway.identified == 2)
    assert (await rig.party.play()).pictured_at
    await rig.check()


@pytest.mark.parametrize(
    "trouble",
    [
        {"status": 429},
        {"status": 503},
        {"status": 500, "carried_out": True},
        {"status": 503, "carried_out": True},
        {"delay": 1.7},
        {"status": 404, "code": 10062},
    ],
    ids=lambda trouble: "-".join(f"{key}={value}" for key, value in trouble.items()),
)
async def test_a_turn_changes_hands_once_whatever_becomes_of_the_answer(rig, trouble):
    person = await rig.reach_attack()
    fault = rig.discord.inject(Fault(ANSWERING, **trouble))
    await rig.end_turn(person)
    await rig.thread.until(lambda: (turn := rig.party.on_turn()) and turn[1] is not person)
    await rig.check()
    assert fault.struck == 1


@pytest.mark.parametrize("carried_out", [False, True])
async def test_a_ping_that_meets_an_outage_is_sent_once(rig, carried_out):
    person = await rig.reach_attack()
    rig.discord.inject(Fault(ANSWERING, 404, 10062))
    fault = rig.discord.inject(Fault(POSTING, 503, carried_out=carried_out, holding="your turn"))
    await rig.end_turn(person)
    await rig.discord.until(lambda: fault.struck)
    await rig.check()
    await rig.until_clock(stands=False)
    assert rig.party.on_turn()[1] is not person


async def test_an_interaction_delivered_twice_counts_once_even_across_a_restart(rig):
    sent = await rig.party.act(by_command=True)
    await rig.discord.deliver(sent)
    await rig.party.outcome(sent)
    await rig.check()
    assert rig.discord.rest.refusals == {}
    await rig.kill()
    await rig.start()
    await rig.discord.deliver(sent)
    await rig.party.type(rig.discord.ada, "log")
    await rig.check()
    assert (rig.table["revision"], rig.discord.rest.refusals) == (1, {})


async def test_with_its_tokens_expired_the_board_goes_by_the_channel(rig):
    person = await rig.reach_attack()
    fault = rig.discord.inject(Fault(r"(PATCH|DELETE) /webhooks/", 401, 50027, times=inf))
    await rig.party.outcome(await rig.end_turn(person))
    await rig.check()
    assert fault.struck == 2, "the board's token and the ping's are each tried once"


async def test_a_board_that_is_too_old_to_edit_is_posted_anew_at_once(rig):
    person = await rig.reach_attack()
    rig.discord.inject(Fault(r"PATCH /webhooks/", 401, 50027, times=inf))
    too_old = Fault(r"PATCH /channels/", 429, 30046, retry_after=3600, times=inf)
    rig.discord.inject(too_old)
    await rig.end_turn(person)
    await rig.thread.until(lambda: (turn := rig.party.on_turn()) and turn[1] is not person)
    await rig.check()
    assert too_old.struck == 1


async def test_a_dm_that_meets_a_rate_limit_holds_up_no_board(rig):
    limit = Fault(r"POST /users/@me/channels", 429, retry_after=3600, times=inf)
    rig.discord.inject(limit)
    while not limit.struck:
        await rig.party.play()
    for _ in range(3):
        assert (await rig.party.play()).pictured_at


async def test_a_big_upload_is_deferred_first(rig):
    rig.discord.inject(Fault("", delay=3.1, holding="attachment://", times=inf))
    sent = await rig.party.type(rig.discord.ada, "maps")
    await rig.discord.until(lambda: sent.original.files)
    assert rig.discord.rest.refusals == {}


async def test_a_deleted_board_comes_back_with_the_next_move(rig):
    person = await rig.reach_attack()
    rig.discord.world.delete(rig.party.board.message)
    await rig.party.outcome(await rig.end_turn(person))
    await rig.check()


SHUT_OUT = {
    "permissions": lambda rig, shut: rig.discord.deny(rig.discord.channel, SEND_IN_THREADS * shut),
    "locked thread": lambda rig, shut: rig.discord.set_locked(rig.thread, locked=shut),
    "outage": lambda rig, shut: rig.discord.set_available(rig.discord.guild, available=not shut),
    "removed": lambda rig, shut: rig.discord.set_membership(rig.discord.guild, has_bot=not shut),
}


async def test_whatever_shuts_the_bot_out_stops_the_clock_until_it_is_back(rig):
    await rig.discord.until(lambda: "ready as" in rig.log)
    for name, set_shut in SHUT_OUT.items():
        await set_shut(rig, True)
        await rig.until_clock(stands=True)
        assert rig.ask("SELECT count(*) FROM departed") == (name == "removed")
        await set_shut(rig, False)
        await rig.until_clock(stands=False)
        assert (await rig.party.play()).pictured_at
        await rig.check()
    assert rig.discord.rest.refusals == {}


async def test_a_deleted_channel_ends_the_game_in_its_thread(rig):
    await rig.discord.until(lambda: "ready as" in rig.log)
    await rig.discord.delete_channel(rig.discord.channel)
    await rig.discord.until(lambda: rig.ask("SELECT status FROM games") == "abandoned")
    await rig.discord.until(lambda: not rig.ask("SELECT count(*) FROM owed"))
    assert rig.ask("SELECT wake_at FROM games") is None


@pytest.mark.parametrize("minutes_down", [0, 10])
async def test_a_ping_that_went_out_as_the_bot_was_killed_is_not_repeated(rig, minutes_down):
    person = await rig.reach_attack()
    rig.discord.inject(Fault(ANSWERING, 404, 10062))
    last = Fault(POSTING, holding="your turn", carried_out=True, then=rig.process.kill, delay=0.2)
    rig.discord.inject(last)
    pings = len(rig.thread.pings)
    await rig.end_turn(person)
    await asyncio.wait_for(rig.process.wait(), 60)
    rig.discord.world.shift += 60 * minutes_down
    await rig.start()
    await rig.check()
    assert [user for user, _ in rig.thread.pings[pings:]] == [rig.party.on_turn()[1].id]


async def test_sigterm_finishes_the_move_in_hand_and_refuses_the_next(rig):
    person = await rig.reach_attack()
    slow = rig.discord.inject(Fault(ANSWERING, delay=1, then=rig.process.terminate))
    await rig.end_turn(person)
    await rig.discord.until(lambda: slow.struck and "stopping" in rig.log)
    late = await rig.party.type(person, "map")
    assert await asyncio.wait_for(rig.process.wait(), 60) == 0
    assert "restarting" in late.said_in_private[0]
    assert rig.ask("SELECT count(*) FROM owed") == 0
    await rig.check()


async def test_sigterm_does_not_wait_for_a_discord_that_hangs(rig):
    person = await rig.reach_attack()
    hang = rig.discord.inject(Fault("", delay=3600, times=inf))
    await rig.end_turn(person)
    await rig.discord.until(lambda: hang.struck)
    rig.process.send_signal(signal.SIGTERM)
    assert await asyncio.wait_for(rig.process.wait(), 60) == 0
    rig.discord.rest.faults.clear()
    await rig.start()
    await rig.check()
    assert rig.party.on_turn()[1] is not person


def threads_of(pid):
    return [int(each.name) for each in Path(f"/proc/{pid}/task").iterdir()]


def children_of(pid):
    listings = Path(f"/proc/{pid}/task").glob("*/children")
    return [int(child) for each in listings for child in each.read_text().split()]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lets a process choose its cores")
async def test_the_event_loop_keeps_to_one_core_and_pictures_are_drawn_on_the_others(rig):
    allowed, own = os.sched_getaffinity(0), os.sched_getaffinity(rig.process.pid)
    [child] = children_of(rig.process.pid)

    assert len(own) == 1
    assert set(map(os.sched_getscheduler, threads_of(rig.process.pid))) == {os.SCHED_BATCH}
    assert os.sched_getaffinity(child) == (allowed - own or allowed)
    # The thread that unpacked the map would also start the reader of an uploaded one.
    assert allowed in map(os.sched_getaffinity, threads_of(rig.process.pid))


@pytest.mark.skipif(sys.platform != "linux", reason="it finds the process in /proc")
async def test_play_goes_on_when_the_drawing_process_is_killed_with_orders_waiting(rig):
    [child] = children_of(rig.process.pid)
    os.kill(child, signal.SIGSTOP)
    sent = await rig.party.act(by_command=True)
    await rig.discord.until(lambda: sent.acknowledged_at)
    os.kill(child, signal.SIGKILL)
    assert (await rig.party.outcome(sent, 60)).pictured_at
    await rig.check()
    await rig.discord.until(lambda: "is replaced" in rig.log)
