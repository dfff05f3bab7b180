"""Answers to an interaction that Discord's rules make awkward: uploads and menus."""

import pytest
from simcord.backend.errors import BackendError

DEFERRALS, UPDATE, FORM = (5, 6), 7, 9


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
        each.method == "PATCH" or each.body.get("type") == UPDATE
        for each in club.wire.requests
        if each.body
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


async def test_a_menu_can_be_picked_again_after_its_form_is_cancelled(duel):
    """Discord says nothing of a cancelled form, so the menu is reset as the form opens."""
    await duel.arrange("0: ohio 60 | 1: indiana 1")
    await duel.type(duel.ada, "blitz", target="indiana")
    await duel.tap(duel.ada, "Other")
    duel.wire.requests.clear()
    await duel.pick(duel.ada, "How many", "Type a number")
    assert duel.wire.requests[0].body["type"] == FORM
    assert was_edited(duel)
    assert duel.board.files
