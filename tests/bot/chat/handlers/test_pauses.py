"""Pauses, holidays, and the ways in which a forgotten game gives its channel back."""

import pytest

from bot.tables.model.durations import DAY, HOUR
from bot.tables.model.table import Status


@pytest.fixture
async def duel(club):
    await club.start(club.ada, club.bob)
    return club


async def test_a_pause_takes_everyone_and_keeps_the_time_left(duel):
    assert "watching" in (await duel.type(duel.sam, "pause")).text
    await duel.type(duel.ada, "pause")
    assert "already agreed" in (await duel.type(duel.ada, "pause")).text
    assert "Still to agree, with `/pause`: Bob" in duel.board.text
    await duel.wait(4 * HOUR)
    await duel.tap(duel.bob, "Agree", duel.said("asks to pause")[-1])
    assert "paused" in duel.board.text
    await duel.wait(10 * DAY)
    await duel.restart(down=DAY)
    await duel.tap(duel.bob, "Start the clock", await duel.type(duel.bob, "pause"))
    assert (await duel.on_turn(), await duel.time_left()) == (duel.ada, 20 * HOUR)


async def test_a_moderators_pause_is_not_lifted_by_one_player(duel):
    await duel.type(duel.member("Mo", manage_channels=True), "pause")
    await duel.pass_turn(duel.ada)
    [notice] = duel.said("Moves can still be made")
    await duel.tap(duel.ada, "Start the clock", notice)
    await duel.wait(2 * DAY)
    assert await duel.time_left() is None
    await duel.tap(duel.bob, "Start the clock", notice)
    assert await duel.time_left() == DAY


async def test_a_request_to_pause_lapses_after_the_next_round(duel):
    await duel.type(duel.ada, "pause")
    notice = duel.said("To say no")[-1]
    for person in (duel.ada, duel.bob) * 2:
        await duel.pass_turn(person)
    assert "vote is over" in (await duel.tap(duel.bob, "Agree", notice)).text


@pytest.mark.parametrize("command", ["pause", "away"])
async def test_a_game_without_a_clock_has_none_to_stop(club, command):
    await club.start(club.ada, club.bob, turn_time="off")
    assert "no clock" in (await club.type(club.ada, command)).text


async def test_a_holiday_stops_only_that_persons_clock(duel):
    await duel.tap(duel.bob, "3 days", await duel.type(duel.bob, "away"))
    assert await duel.time_left() == DAY
    await duel.wait(DAY)
    assert (await duel.on_turn(), await duel.time_left()) == (duel.bob, 3 * DAY)
    assert "Bob is away until" in duel.board.text
    await duel.wait(2 * DAY)
    assert duel.pings().count(duel.bob.id) == 1
    await duel.wait(DAY)
    assert await duel.on_turn() is duel.ada


async def test_days_not_taken_are_kept_and_ten_are_all_there_are(duel):
    await duel.wait(4 * HOUR)
    await duel.type(duel.ada, "away", days=7)
    await duel.wait(2 * DAY)
    await duel.type(duel.ada, "back")
    assert await duel.time_left() == 20 * HOUR
    assert "only 8 days" in (await duel.type(duel.ada, "away", days=9)).text
    await duel.type(duel.ada, "away", days=8)
    await duel.wait(8 * DAY)
    assert "used your days" in (await duel.type(duel.ada, "away", days=1)).text
    assert await duel.time_left() == 20 * HOUR


@pytest.mark.parametrize("when", ["at the start", "later"])
async def test_the_host_can_forbid_holidays(club, when):
    await club.start(club.ada, club.bob, away=when == "later")
    if when == "later":
        assert "Forbid /away in this game" not in (await club.type(club.bob, "away")).buttons
        await club.tap(club.ada, "Forbid", await club.type(club.ada, "away"))
    assert "turned `/away` off" in (await club.type(club.bob, "away", days=2)).text
    assert (await club.type(club.bob, "away")).buttons == {}


async def test_a_lobby_expires_a_week_after_its_last_change(club):
    await club.type(club.ada, "new")
    await club.wait(6 * DAY)
    await club.type(club.bob, "join")
    await club.wait(7 * DAY - 1)
    assert (await club.game()).is_open
    await club.wait(1)
    assert "closed after 7 quiet days" in club.messages()[-1].text
    assert not (await club.type(club.sam, "new")).private


@pytest.mark.parametrize("stopped", ["no clock", "paused"])
async def test_a_game_without_a_move_for_30_days_expires_after_a_warning(club, stopped):
    await club.start(club.ada, club.bob, turn_time="off" if stopped == "no clock" else "1d")
    await club.type(club.member("Mo", manage_channels=True), "pause")
    await club.wait(27 * DAY)
    assert len(club.said("Nobody has moved")) == 1
    assert club.pings()[-2:] == [club.ada.id, club.bob.id]
    await club.pass_turn(club.ada)
    await club.wait(30 * DAY - 1)
    assert len(club.said("Nobody has moved")) == 2
    assert (await club.game()).is_open
    await club.wait(1)
    assert "30 days without a move" in club.board.text
    assert await club.bot.tables.store.due_games(float("inf")) == []


async def test_with_no_clock_the_others_can_end_a_game_that_one_has_held_up_for_a_day(club):
    async def vote(person):
        await club.tap(person, "End the game", await club.type(person, "abandon"))
        return (await club.game()).status

    await club.start(club.ada, club.bob, club.sam, turn_time="off", friendly=True)
    assert await vote(club.bob) is await vote(club.sam) is Status.PLAYING
    assert "If Ada has not moved by" in club.messages()[-1].text
    await club.wait(DAY)
    assert await vote(club.bob) is Status.ABANDONED


async def test_a_game_does_not_expire_before_a_deadline_that_it_has_shown(club):
    await club.start(club.ada, club.bob, club.sam, turn_time="7d")
    await club.wait(35 * DAY - 1)
    assert (await club.game()).is_open
    await club.wait(1)
    assert "without a move" in club.board.text


async def test_a_pause_that_ends_late_in_a_turn_brings_a_reminder_and_time_to_answer(duel):
    await duel.wait(DAY - 600)
    for person in (duel.ada, duel.bob):
        await duel.type(person, "pause")
    await duel.wait(5 * DAY)
    await duel.tap(duel.bob, "Start the clock", await duel.type(duel.bob, "pause"))
    await duel.wait(0)
    assert (duel.pings(), await duel.time_left()) == ([duel.ada.id] * 2, 6 * HOUR)


async def test_a_holiday_taken_after_the_reminder_ends_with_another(duel):
    await duel.wait(19 * HOUR)
    await duel.type(duel.ada, "away", days=3)
    await duel.wait(3 * DAY - 1)
    assert len(duel.pings()) == 1
    await duel.wait(1)
    assert (len(duel.pings()), await duel.time_left()) == (2, 5 * HOUR)


async def test_forbidding_holidays_ends_one_that_freezes_the_game(club):
    await club.start(club.ada, club.bob, turn_time="2m")
    await club.pass_turn(club.ada)
    await club.type(club.bob, "away", days=10)
    await club.tap(club.ada, "Forbid", await club.type(club.ada, "away"))
    assert await club.time_left() == 120
