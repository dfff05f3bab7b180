"""Takeovers, removals and conceding."""

import json

import pytest

from bot.tables.model.durations import DAY
from bot.tables.model.table import Status
from engine.position import Phase
from engine.record import Record, replay


async def resign(club, person):
    await club.tap(person, "Resign", await club.type(person, "resign"))


async def take_over(club, person):
    return await club.tap(person, "Take", await club.type(person, "takeover"))


async def concede(club, person, **options):
    return await club.tap(person, "Concede", await club.type(person, "concede", **options))


@pytest.fixture
async def ada_absent(club):
    await club.start(club.ada, club.bob)
    await club.drop_fair_play()
    for _ in range(3):
        await club.wait(DAY)
        await club.pass_turn(club.bob)
    await club.let_cpus_play()
    return club


async def test_a_newcomer_takes_a_resigned_seat_with_its_cards(club):
    await club.start(club.ada, club.bob, cpus=1)
    assert "No seat is free" in (await club.type(club.sam, "takeover")).text
    await club.arrange("0: ohio 3 | 2: maine 1", hands={1: "texas"})
    await resign(club, club.bob)
    await club.tap(club.sam, "Take Bob's seat", await club.tap(club.sam, "Take over a seat"))
    assert "Texas" in club.dms(club.sam)[-1].text
    assert "watching" in (await club.type(club.bob, "cards")).text
    await club.tap(club.ada, "End turn")
    assert (await club.on_turn(), await club.time_left()) == (club.sam, DAY)
    log = (await club.type(club.sam, "log")).text
    assert log.index("**Bob** resigned") < log.index("**Sam** took over from Bob")


async def test_a_takeover_in_mid_turn_stops_the_cpu(club):
    await club.start(club.ada, club.bob)
    await club.drop_fair_play()
    await resign(club, club.ada)
    await take_over(club, club.sam)
    await club.wait(60)
    assert await club.on_turn() is club.sam
    assert "to place" in club.board.text


async def test_nobody_takes_a_second_seat(club):
    cyd, dee = club.member("Cyd"), club.member("Dee")
    await club.start(club.ada, club.bob, cyd, cpus=1)
    await resign(club, club.bob)
    await resign(club, cyd)
    late = await club.type(dee, "takeover")
    await take_over(club, club.sam)
    for person in (club.ada, club.bob, cyd, club.sam):
        assert "second one" in (await club.type(person, "takeover")).text
    assert "no longer free" in (await club.tap(dee, "Take Bob's seat", late)).text


async def test_a_seat_that_a_cpu_stands_in_for_takes_the_others_word(ada_absent):
    club = ada_absent
    assert "asked" in (await take_over(club, club.sam)).text
    asking = club.said("To say no")[-1]
    assert club.pings()[-1] == club.ada.id
    assert "watching" in (await club.tap(club.sam, "Agree", asking)).text
    await club.wait(600)
    await club.restart()
    await club.tap(club.bob, "Agree", await club.type(club.bob, "takeover"))
    assert club.pings()[-1] == club.sam.id
    assert "taken over" in (await club.type(club.ada, "back")).text
    await club.pass_turn(club.bob)
    assert await club.on_turn() is club.sam
    assert "missed" not in club.board.text


async def test_whoever_comes_back_first_keeps_their_seat(ada_absent):
    club = ada_absent
    await take_over(club, club.sam)
    await club.type(club.ada, "back")
    assert "vote is over" in (await club.tap(club.bob, "Agree", club.said("To say no")[-1])).text


@pytest.mark.parametrize("moment", ["on turn, armies in hand", "move-in pending", "off turn"])
async def test_a_moderator_removes_a_player_who_has_left_the_server(club, moment):
    mo = club.member("Mo", manage_channels=True)
    await club.start(club.ada, club.bob, cpus=1)
    if moment == "move-in pending":
        await club.arrange("0: ohio 20 | 1: texas 200 | 2: maine 200")
        await club.type(club.ada, "blitz", target="indiana")
    gone, other = (club.bob, club.ada) if moment == "off turn" else (club.ada, club.bob)
    assert "Manage Channels" in (await club.type(other, "kick")).text
    club.guild.remove_member(gone)
    await club.tap(mo, "Remove", await club.tap(mo, gone.name, await club.type(mo, "kick")))
    await club.let_cpus_play()
    assert await club.on_turn() is other
    assert f"**{gone.name}** (removed)" in club.board.text
    assert "seat is yours" in (await take_over(club, club.sam)).text
    assert "(removed)" not in club.board.text


async def test_a_moderator_removes_someone_from_a_lobby(club):
    mo = club.member("Mo", manage_channels=True)
    await club.type(club.ada, "new")
    await club.type(club.bob, "join")
    assert "No such person" in (await club.type(mo, "kick", player=club.sam)).text
    await club.tap(mo, "Remove", await club.type(mo, "kick", player=club.bob))
    assert "Bob" not in club.board.text


async def test_when_all_the_others_concede_to_one_that_one_wins(club):
    await club.start(club.ada, club.bob, club.sam, cpus=1)
    assert "only to another" in (await club.type(club.ada, "concede", to=club.ada)).text
    await concede(club, club.ada, to=club.bob)
    await concede(club, club.bob, to=club.sam)
    assert (await club.game()).status is Status.PLAYING
    question = await club.tap(club.ada, "Concede too", club.said("**Bob** would concede")[-1])
    assert "ends at once" in question.text
    await club.tap(club.ada, "Concede", question)
    assert "**Sam** wins\nEveryone still playing conceded" in club.board.text
    assert "**Sam**\n2." in club.board.text
    [export] = (await club.type(club.sam, "export")).files.values()
    assert json.loads(export)["events"][-1] == {"type": "won", "seat": 2, "reason": "conceded"}
    assert replay(Record.from_json(json.loads(export))).phase is Phase.OVER


@pytest.mark.parametrize("moment", ["claim", "move-in"])
async def test_a_duel_can_be_conceded_at_any_moment(club, moment):
    await club.start(club.ada, club.bob, setup="claim" if moment == "claim" else "quick")
    if moment == "move-in":
        await club.arrange("0: ohio 20")
        await club.type(club.ada, "blitz", target="indiana")
    await concede(club, club.ada)
    assert "**Bob** wins" in club.board.text


async def test_nobody_wins_by_concession_against_cpus_alone(club):
    await club.start(club.ada, club.bob, club.sam, cpus=1)
    await concede(club, club.bob, to=club.ada)
    await resign(club, club.bob)
    await resign(club, club.sam)
    assert (await club.game()).status is Status.PLAYING
    assert "No other person" in (await club.type(club.ada, "concede")).text


async def test_a_seat_is_not_free_when_nobody_is_there_to_agree(club):
    await club.start(club.ada, cpus=2, turn_time="1h")
    while not (await club.game()).state.absent:
        await club.wait(await club.time_left() or 2)
    assert "No seat is free" in (await club.type(club.sam, "takeover")).text


async def test_missing_a_third_turn_is_no_concession(club):
    await club.start(club.ada, club.bob, club.sam)
    for turns_missed in range(3):
        await club.pass_turn(club.ada)
        await club.pass_turn(club.bob)
        if turns_missed == 2:
            await concede(club, club.bob, to=club.ada)
        await club.wait(DAY)
    assert (await club.game()).status is Status.PLAYING
