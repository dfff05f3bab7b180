"""A turn's time: how it is set and shown, how it runs out, and what is given back."""

import discord
import pytest
from simcord.backend.errors import BackendError
from simcord.backend.models import Overwrite

from bot.tables.concurrency.uptime import GAMES_A_SECOND
from bot.tables.model.durations import DAY, HOUR
from bot.tables.model.table import Status
from engine.position import Phase


@pytest.fixture
async def duel(club):
    await club.start(club.ada, club.bob)
    return club


async def events(club, kind):
    record = (await club.bot.tables.record(await club.game())).to_json()
    return [each for each in record["events"] if each["type"] == kind]


@pytest.mark.parametrize(
    ("friends", "options", "seconds"),
    [
        (1, {}, DAY),
        (1, {"turn_time": "5m"}, 300),
        (1, {"turn_time": "off"}, None),
        (0, {}, None),
        (0, {"turn_time": "3 days"}, 3 * DAY),
    ],
)
async def test_the_clock_is_a_day_unless_chosen_or_one_plays_alone(club, friends, options, seconds):
    await club.start(*[club.ada, club.bob][: 1 + friends], cpus=1, **options)
    assert await club.time_left() == seconds
    stamp = f"<t:{int(club.now + (seconds or 0))}:R>"
    assert (stamp in club.board.text, "<t:" in club.board.text) == (bool(seconds),) * 2


async def test_a_turn_time_out_of_range_opens_nothing(club):
    assert "1 minute to 7 days" in (await club.type(club.ada, "new", turn_time="8d")).text
    assert await club.game() is None


async def test_the_host_sets_the_clock_in_the_lobby_without_typing(club):
    await club.type(club.ada, "new", cpus=1)
    assert "Only the host" in (await club.pick(club.bob, "Host: set", "5 minutes")).text
    await club.pick(club.ada, "Host: set", "5 minutes")
    await club.pick(club.ada, "Host: set", "Forbid")
    assert "5 minutes a turn. No `/away`" in club.board.text
    await club.tap(club.ada, "Start")
    assert await club.time_left() == 300


async def test_the_clock_runs_from_the_start_however_long_the_lobby_waited(club):
    await club.type(club.ada, "new")
    await club.type(club.bob, "join")
    await club.wait(5 * DAY)
    await club.type(club.ada, "start")
    assert await club.time_left() == DAY


async def test_a_stand_in_finishes_a_turn_that_runs_out(duel):
    await duel.wait(DAY - 1)
    assert await duel.on_turn() is duel.ada
    await duel.wait(1)
    assert await duel.on_turn() is duel.bob
    assert await duel.time_left() == DAY
    assert duel.said("**Ada** ran out of time (missed turn 1 of 3), placed")
    assert "**Ada** (missed 1 turn)" in duel.board.text
    assert await events(duel, "rolled") == []


async def test_a_turn_with_a_move_is_not_missed_and_keeps_its_card(duel):
    await duel.arrange("0: ohio 30")
    await duel.type(duel.ada, "blitz", target="indiana")
    await duel.wait(DAY)
    state = (await duel.game()).state
    assert (state.missed, state.hand_size(0), state.move_in) == ((), 1, None)
    assert duel.said("**Ada** ran out of time, took Indiana")


async def test_after_three_misses_a_cpu_plays_until_the_person_is_back(duel):
    await duel.drop_fair_play()
    for _ in range(3):
        await duel.wait(DAY)
        await duel.pass_turn(duel.bob)
    await duel.let_cpus_play()
    [notice] = duel.said("has missed 3 turns")
    assert await duel.on_turn() is duel.bob
    assert "(CPU stands in)" in duel.board.text
    assert "I'm back" in (await duel.type(duel.ada, "done")).buttons

    pings = duel.pings().count(duel.ada.id)
    await duel.pass_turn(duel.bob)
    await duel.let_cpus_play()
    assert duel.pings().count(duel.ada.id) == pings
    assert "playing your seat yourself" in (await duel.tap(duel.bob, "I'm back", notice)).text
    await duel.tap(duel.ada, "I'm back", notice)
    await duel.pass_turn(duel.bob)
    assert (await duel.on_turn(), await duel.time_left()) == (duel.ada, DAY)


async def test_a_game_whose_people_all_vanish_waits_for_them_and_then_expires(duel):
    await duel.drop_fair_play()
    await duel.wait(7 * DAY)
    waiting = await duel.game()
    assert (waiting.status, waiting.present(), waiting.view().round) == (Status.PLAYING, [], 4)
    assert "the game waits" in duel.board.text
    assert len(duel.said("Otherwise it ends with no winner")) == 1
    await duel.wait(21 * DAY)
    [warning] = duel.said("Use `/back` to play on")
    assert (await duel.game()).state.armies == waiting.state.armies
    assert all(f"<@{each.id}>" in warning.text for each in (duel.ada, duel.bob))
    await duel.wait(3 * DAY)
    game = await duel.game()
    assert (game.status, game.table.expired) == (Status.ABANDONED, True)


async def test_a_game_that_waits_for_everyone_goes_on_when_one_is_back(duel):
    await duel.drop_fair_play()
    await duel.wait(7 * DAY)
    await duel.tap(duel.bob, "I'm back")
    await duel.let_cpus_play()
    assert await duel.on_turn() is duel.bob
    assert "the game waits" not in duel.board.text
    assert "(missed" not in duel.board.text


async def test_a_game_that_waits_offers_only_the_way_back(club):
    await club.start(club.ada, club.bob, cpus=2)
    speeds = await club.pick(club.ada, "Zoom, log", "CPU speed")
    await club.wait(7 * DAY)
    board = club.board
    assert board.text.count("the game waits") == 1
    assert "is playing…" not in board.text
    assert "stands in" not in board.text
    assert next(iter(board.buttons)) == "I'm back"
    assert not {"Instant", "Skip to the result"} & set(board.buttons)
    assert "the game waits" in (await club.tap(club.ada, "Play close up")).text
    assert "the CPUs wait too" in (await club.tap(club.ada, "Instant", speeds)).text
    assert (await club.game()).table.speed == "fast"
    assert "1 waits for you to come back" in (await club.type(club.ada, "games")).text


@pytest.mark.parametrize("setup", ["claim", "deal"])
async def test_a_time_out_finishes_that_seats_setup(club, setup):
    await club.start(club.ada, cpus=1, setup=setup, turn_time="1h")
    await club.wait(HOUR)
    await club.let_cpus_play()
    state = (await club.game()).state
    assert (state.phase, state.seat, state.missed) == (Phase.REINFORCE, 0, (0,))
    assert club.said("a CPU finishes their setup")


@pytest.mark.parametrize("first", ["move", "time-out"])
@pytest.mark.parametrize("label", ["End turn", "Blitz"])
async def test_of_a_move_and_the_deadline_exactly_one_takes_effect(duel, first, label):
    await duel.arrange("0: ohio 30")
    await duel.pick(duel.ada, "Choose", "Ohio 30 → Indiana")
    custom_id = duel.board.button(label)
    await duel.env.advance_time(DAY)
    if first == "time-out":
        await duel.wait(0)
    await duel.together(duel.tapping(duel.ada, custom_id=custom_id))
    await duel.wait(0)
    assert len(await events(duel, "timed_out")) == (first == "time-out")
    assert bool(await events(duel, "rolled")) == ((first, label) == ("move", "Blitz"))
    assert len(await events(duel, "turn_ended")) == ((first, label) != ("move", "Blitz"))


async def test_whoever_turns_up_at_the_last_moment_gets_two_minutes_once(duel):
    await duel.arrange("0: ohio 30", phase=Phase.REINFORCE, in_hand=5)
    await duel.wait(DAY - 5)
    await duel.type(duel.ada, "place", territory="ohio", armies="1")
    assert await duel.time_left() == 120
    await duel.env.advance_time(120)
    assert "run out" in (await duel.type(duel.ada, "place", territory="ohio")).text
    await duel.wait(0)
    assert await duel.on_turn() is duel.bob


async def test_a_deadline_that_passes_while_the_bot_is_down_fires_once_and_later(duel):
    await duel.wait(20 * HOUR)
    await duel.restart(down=3 * DAY)
    await duel.restart()
    await duel.wait(0)
    assert await duel.time_left() == 4 * HOUR
    assert f"<t:{int(duel.now + 4 * HOUR)}:R>" in duel.board.text
    await duel.wait(4 * HOUR - 1)
    assert await events(duel, "timed_out") == []
    await duel.wait(1)
    assert len(await events(duel, "timed_out")) == 1
    assert await duel.time_left() == DAY


async def test_a_turn_that_follows_a_cpus_starts_after_the_downtime(club):
    await club.start(club.ada, cpus=1, turn_time="1h")
    await club.pass_turn(club.ada)
    await club.restart(down=DAY)
    await club.wait(0)
    assert (await club.on_turn(), await club.time_left()) == (club.ada, HOUR)


async def test_time_off_the_gateway_is_given_back(duel):
    async def gateway(event):
        with duel.env._bot_scope():
            duel.bot.dispatch(event, 0)
        await duel.env.settle()

    await duel.wait(23 * HOUR)
    await gateway("shard_disconnect")
    await duel.wait(5 * HOUR)
    await gateway("shard_resumed")
    await duel.wait(0)
    assert (await duel.on_turn(), await duel.time_left()) == (duel.ada, HOUR)


async def test_time_for_which_the_process_stood_still_is_given_back(duel):
    await duel.wait(HOUR)
    await duel.env.advance_time(2 * DAY)
    with duel.env.time_context():
        await duel.bot.tables.uptime.pulse(steady=True)
    assert await duel.time_left() == 23 * HOUR


async def test_time_without_permission_in_the_channel_is_given_back(duel):
    bot = duel.env.backend.bot_user.id
    blind = Overwrite(bot, 1, allow=0, deny=discord.Permissions(view_channel=True).value)
    await duel.wait(10 * HOUR)
    await duel.backstage("set_overwrite", duel.channel.id, blind)
    await duel.wait(5 * DAY)
    await duel.backstage("delete_overwrite", duel.channel.id, bot)
    await duel.wait(0)
    assert (await duel.on_turn(), await duel.time_left()) == (duel.ada, 14 * HOUR)
    assert f"<t:{int(duel.now + 14 * HOUR)}:R>" in duel.board.text


async def test_a_turn_whose_ping_cannot_be_sent_waits_for_it(duel):
    await duel.arrange("0: ohio 3")
    duel.wire.refusing_posts = BackendError(403, 50013, "Missing Permissions")
    await duel.tap(duel.ada, "End turn")
    for _ in range(60):
        await duel.wait(HOUR)
    duel.wire.refusing_posts = None
    while not duel.pings():
        await duel.wait(HOUR)
    assert duel.pings() == [duel.bob.id]
    assert (await duel.on_turn(), await duel.time_left()) == (duel.bob, DAY)


async def test_overdue_work_after_a_restart_is_spread_out(club):
    for number in range(GAMES_A_SECOND + 3):
        channel = club.guild.create_text_channel(f"table-{number}")
        await club.type(club.ada, "new", channel=channel, cpus=1, turn_time="1h", map="usa")
        await club.type(club.ada, "start", channel=channel)
    await club.restart(down=HOUR)
    served = []
    for _ in range(3):
        with club.env.time_context():
            served.append(await club.bot.run_due())
        await club.env.advance_time(1)
    assert served == [GAMES_A_SECOND, 3, 0]


async def test_a_command_that_gets_through_a_shut_channel_names_what_is_missing(duel):
    denied = discord.Permissions(send_messages=True).value
    mute = Overwrite(duel.env.backend.bot_user.id, 1, allow=0, deny=denied)
    await duel.backstage("set_overwrite", duel.channel.id, mute)
    assert "**Send Messages**" in (await duel.type(duel.bob, "map")).text
    assert await duel.time_left() is None


async def test_a_reminder_that_never_got_through_comes_when_the_channel_works_again(duel):
    duel.env.inject_error("POST", "/channels/*/messages", status=503, times=6)
    await duel.wait(18 * HOUR)
    for _ in range(26):
        await duel.wait(HOUR)
    assert duel.pings() == [duel.ada.id]
