"""Answers to an interaction that Discord's rules make awkward: uploads and menus."""

import pytest
from simcord.backend.errors import BackendError

from bot.chat.messages.controls import TYPE_IT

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
