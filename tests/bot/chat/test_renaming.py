"""A name on a board or a leaderboard is the one that its person has now."""

import json

from engine.record import verify


async def rename(club, person, nick):
    await club.backstage("edit_member", club.guild.id, person.id, {"nick": nick})


async def test_the_board_and_the_result_follow_a_new_nickname(club):
    await club.start(club.ada, club.bob)
    await rename(club, club.ada, "Countess")
    await club.type(club.ada, "place", territory="ohio")
    await club.type(club.ada, "map")
    assert "Countess's turn" in club.board.text
    await club.tap(club.bob, "Concede", await club.type(club.bob, "concede"))
    assert "**Countess** wins" in club.board.text


async def test_the_leaderboard_follows_someone_who_no_longer_plays(club):
    await club.start(club.ada, club.bob)
    await club.pass_turn(club.ada)
    await club.tap(club.bob, "Concede", await club.type(club.bob, "concede"))
    await rename(club, club.ada, "Countess")
    shown = (await club.type(club.sam, "leaderboard")).text
    assert "Countess" in shown
    assert "Ada" not in shown


async def test_a_record_verifies_after_a_newcomer_changes_name(club):
    await club.start(club.ada, club.bob, cpus=1)
    await club.tap(club.ada, "Resign", await club.type(club.ada, "resign"))
    await club.tap(club.sam, "Take Ada", await club.type(club.sam, "takeover"))
    await rename(club, club.sam, "Samuel")
    for person in (club.sam, club.bob):
        await club.tap(person, "End the game", await club.type(person, "abandon"))
    [record] = (await club.type(club.bob, "export")).files.values()
    assert b"Samuel" in record
    assert verify(json.loads(record)).winner is None
