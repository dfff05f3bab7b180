"""Answers to an interaction that Discord's rules make awkward: uploads and menus."""

import asyncio
from datetime import timedelta
from unittest.mock import Mock

import discord
import pytest
from simcord.backend.errors import BackendError

from bot.chat.messages.controls import TYPE_IT
from bot.chat.sending import reply

DEFERRALS, UPDATE = (5, 6), 7


@pytest.fixture
async def duel(club):
    await club.start(club.ada, club.bob)
    await club.arrange("0: ohio 30 | 1: indiana 30")
    club.wire.requests.clear()
    return club


@pytest.mark.parametrize("command", ["maps", "replay", "export"])
async def test_a_big_upload_comes_after_a_deferral(duel, command):
    await duel.tap(duel.ada, "Concede", await duel.type(duel.ada, "concede"))
    duel.wire.requests.clear()
    assert (await duel.type(duel.ada, command)).files
    first = duel.wire.requests[0]
    assert first.body["type"] in DEFERRALS
    assert not first.files


async def test_with_uploads_limited_play_goes_on_in_text_until_the_limit_ends(duel):
    duel.wire.refusing_uploads = BackendError(403, 400001, "Access to file uploads is limited")
    await duel.type(duel.ada, "attack", target="indiana")
    await duel.tap(duel.ada, "End turn", duel.messages()[-1])
    board = duel.messages()[-1]
    assert "limited this server's uploads" in board.text
    assert "Bob's turn" in board.text
    assert "territor" in board.text
    assert "limited this server's uploads" in (await duel.type(duel.bob, "maps")).text
    assert duel.pings() == [duel.bob.id]

    duel.wire.refusing_uploads = None
    await duel.pick(duel.bob, "Place", "", board)
    assert "limited" not in duel.board.text


def was_edited(club):
    """Only an edit of its message takes a pick off a menu."""
    return any(
        each.method == "PATCH" or (each.body or {}).get("type") == UPDATE
        for each in club.wire.requests
    )


@pytest.mark.parametrize(
    ("person", "menu", "option"),
    [
        ("bob", "Choose", "Ohio"),  # Refused.
        ("ada", "Zoom, log", "My pings"),  # Answered in private.
        ("ada", "Zoom, log", "Log"),
    ],
)
async def test_a_menu_can_be_picked_again(duel, person, menu, option):
    before = duel.board.text
    assert (await duel.pick(getattr(duel, person), menu, option)).private
    assert was_edited(duel)
    assert duel.board.text == before
    assert duel.board.files


async def test_no_menu_opens_a_form(duel):
    """Discord says nothing of a cancelled form, and its answer cannot also reset the menu."""
    await duel.arrange("0: ohio 90 | 1: indiana 1, kentucky 1")
    await duel.pick(duel.ada, "Choose", ".*Indiana")
    await duel.tap(duel.ada, "More")
    assert TYPE_IT not in [each["value"] for each in duel.board.menu("Blitz")["options"]]
    await duel.tap(duel.ada, "Type a number")
    await duel.fill_in(duel.ada, "17")
    await duel.tap(duel.ada, "Other")
    assert TYPE_IT not in [each["value"] for each in duel.board.menu("How many")["options"]]
    assert {"Type a number…", "Keep 17"} <= {each.split(" (")[0] for each in duel.board.buttons}


async def test_a_menu_posted_by_an_earlier_release_still_opens_its_form(duel):
    await duel.arrange("0: ohio 60 | 1: indiana 1")
    await duel.type(duel.ada, "blitz", target="indiana")
    await duel.tap(duel.ada, "Other")
    tap = duel.tapping(duel.ada, custom_id=duel.board.menu("How many")["custom_id"])
    tap[1]["data"] |= {"component_type": 3, "values": [TYPE_IT]}
    await duel.together(tap)
    await duel.fill_in(duel.ada, "37")
    assert (await duel.game()).state.armies["indiana"] == 37


@pytest.mark.parametrize(("age", "wait"), [(0, 1.5), (0.9, 0.6), (3600, 0.5), (-3600, 1.5)])
async def test_the_time_before_an_interaction_arrived_counts_towards_its_deferral(
    monkeypatch, age, wait
):
    """An age of an hour either way is a wrong clock on the host."""
    monkeypatch.setattr(reply, "DEFER_AFTER_SECONDS", 1.5)
    now = discord.utils.utcnow()
    monkeypatch.setattr(discord.utils, "utcnow", lambda: now)
    interaction = Mock(created_at=now - timedelta(seconds=age), data={})
    loop = asyncio.get_running_loop()
    before, timer, after = loop.time(), reply.Reply(interaction).defer_later(), loop.time()
    timer.cancel()
    assert before - 0.01 <= timer.when() - wait <= after + 0.01
