"""The ping at a turn's start, the reminder, and what they say."""

import pytest

from bot.chat.screens import drawn_board
from bot.tables.model.durations import DAY, HOUR, MINUTE
from bot.tables.storage.outbox import RETRY_SECONDS
from engine.position import Phase


@pytest.fixture
async def duel(club):
    """Ada is on turn, and it is midnight in UTC."""
    await club.start(club.ada, club.bob)
    return club


def pinged(club):
    return [each for each in club.wire.requests if club.bob.id in each.pinged]


def called_by_dm(club):
    return [each for each in club.dms(club.bob) if "our turn" in each.text]


async def hours_of_pings(club, hours):
    """When Bob's pings come, in hours from now, and whether they make a sound."""
    heard = [(0, not each.silent) for each in pinged(club)]
    for quarter in range(1, 4 * hours + 1):
        await club.wait(15 * MINUTE)
        heard += [(quarter / 4, not each.silent) for each in pinged(club)[len(heard) :]]
    return heard


async def test_a_ping_is_plain_text_that_says_whose_turn_it_is_where_and_until_when(duel):
    await duel.pass_turn(duel.ada)
    [ping] = pinged(duel)
    assert ping.message["content"] == (
        f"🔔 <@{duel.bob.id}>, it's your turn in <#{duel.channel.id}> (United States, round 1). "
        f"You have until <t:{int(duel.now + DAY)}:f>."
    )
    assert not ping.message.get("components")


async def test_a_ping_goes_when_its_turn_is_over(duel):
    await duel.pass_turn(duel.ada)
    await duel.pass_turn(duel.bob)
    assert duel.said("🔔") == []


async def test_a_turn_that_ends_by_a_tap_spends_none_of_the_rate_limit_on_the_channel(duel):
    await duel.arrange("0: ohio 3")
    duel.wire.requests.clear()
    await duel.tap(duel.ada, "End turn")
    await duel.pick(duel.bob, "Place", "")
    assert duel.pings() == [duel.bob.id]
    assert [each.path for each in duel.wire.requests if each.path.startswith("/channels")] == []


async def test_a_turn_has_one_ping_and_one_reminder_across_restarts(duel):
    await duel.pass_turn(duel.ada)
    for _ in range(7):
        await duel.wait(3.4 * HOUR)
        await duel.restart(down=HOUR)
    assert duel.pings() == [duel.bob.id] * 2
    assert len(duel.said("⏰")) == 1
    assert duel.messages()[-1].id == duel.board.id


async def test_a_reminder_for_a_turn_that_is_over_is_dropped(duel):
    await duel.wait(17 * HOUR)
    duel.env.inject_error("POST", "/channels/*/messages", status=503)
    await duel.wait(HOUR)
    await duel.pass_turn(duel.ada)
    await duel.wait(RETRY_SECONDS[0])
    assert duel.pings() == [duel.bob.id]


async def test_a_ping_whose_answer_was_lost_is_not_repeated_by_a_new_board(duel):
    await duel.arrange("0: ohio 3")
    duel.wire.lose_next_answer = True
    await duel.tap(duel.ada, "End turn")
    await duel.type(duel.sam, "map")
    assert duel.pings() == [duel.bob.id]
    assert len(duel.boards()) == 1


async def test_someone_elses_map_does_not_take_the_ping_away(duel):
    await duel.pass_turn(duel.ada)
    [ping] = duel.said("🔔")
    await duel.type(duel.sam, "map")
    await duel.type(duel.sam, "map")
    assert [each.id for each in duel.said(f"<@{duel.bob.id}>")] == [ping.id]
    assert duel.pings() == [duel.bob.id]


async def test_a_deleted_board_is_back_with_the_reminder(duel):
    await duel.backstage("delete_message", duel.channel.id, duel.board.id)
    await duel.wait(18 * HOUR)
    assert "to place" in duel.board.text


@pytest.mark.parametrize(
    ("label", "in_channel", "by_dm"),
    [("Channel", 2, 0), ("DM", 0, 2), ("Both", 2, 2), ("None", 0, 0)],
)
async def test_each_person_chooses_where_they_are_pinged(duel, label, in_channel, by_dm):
    await duel.tap(duel.bob, label, await duel.pick(duel.bob, "Zoom, log", "My pings"))
    await duel.pass_turn(duel.ada)
    await duel.restart()
    await duel.wait(23 * HOUR)
    assert (len(pinged(duel)), len(called_by_dm(duel))) == (in_channel, by_dm)
    assert all("Go to the game" in each.buttons and each.files for each in called_by_dm(duel))


@pytest.mark.parametrize("where", ["dm", "both"])
async def test_with_dms_closed_the_pings_come_in_the_channel_once(duel, where):
    await duel.type(duel.bob, "notify", where=where)
    duel.close_dms(duel.bob)
    await duel.pass_turn(duel.ada)
    assert len(pinged(duel)) == 1
    await duel.wait(23 * HOUR)
    assert len(pinged(duel)) == 2
    assert len(duel.said("can't send you DMs")) == len(duel.boards()) == 1


@pytest.mark.parametrize(
    ("clock", "quiet", "zone", "heard"),
    [
        # 18:00 UTC is 03:00 in Tokyo, so the reminder comes at 22:45 there.
        (24, "23-7", "tokyo", [(0, True), (13.75, True)]),
        # The turn starts at 01:00 in Berlin.
        (24, "10pm-8am", "Berlin", [(7, True), (18, True)]),
        (8, "22:00-07:00", "UTC", [(7, True), (7.5, True)]),
        (4, "22:00-07:00", "UTC", [(0, False), (3, False)]),
    ],
)
async def test_quiet_hours_stay_quiet(club, clock, quiet, zone, heard):
    await club.start(club.ada, club.bob, turn_time=f"{clock}h")
    await club.type(club.bob, "notify", quiet=quiet, timezone=zone)
    await club.pass_turn(club.ada)
    assert await hours_of_pings(club, clock) == heard


async def test_quiet_hours_set_in_a_form_move_the_reminder_of_the_turn_in_hand(duel):
    await duel.pass_turn(duel.ada)
    settings = await duel.type(duel.bob, "notify")
    await duel.tap(duel.bob, "Quiet hours", settings)
    assert "time zone too" in (await duel.fill_in(duel.bob, quiet="12-20", zone="")).text
    await duel.tap(duel.bob, "Quiet hours", settings)
    await duel.fill_in(duel.bob, quiet="12-20", zone="london")
    assert "12:00-20:00 (Europe/London · 00:00 now)" in settings.text
    await duel.wait(12 * HOUR - 1)
    assert len(pinged(duel)) == 2


async def test_the_ping_tells_what_happened_since_the_last_turn(club, monkeypatch):
    scenes, draw = [], drawn_board.draw_board
    monkeypatch.setattr(
        drawn_board,
        "draw_board",
        lambda *drawn, **how: scenes.append(drawn[1]) or draw(*drawn, **how),
    )
    cyd = club.member("Cyd")
    await club.start(club.ada, club.bob, club.sam, cyd)
    board = (await club.game()).map.board
    region = board.region_of("maine")
    others = [each for each in board.territories if each not in board.members[region.id]]
    await club.arrange(
        f"0: {' 1, '.join(others)} 1, ohio 90 | 2: texas 1 | 3: indiana 1",
        rest=1,
        phase=Phase.REINFORCE,
        in_hand=3,
        hands={0: "foot foot foot"},
    )
    door = next(each for each in board.members[region.id] if set(board.borders[each]) & set(others))
    post = next(each for each in board.borders[door] if each in others)
    line = (
        f"trade; place all {post}; blitz {door} from {post} keep 5; blitz indiana from ohio; done"
    )
    answer = await club.type(club.ada, "turn", orders=line)
    assert not answer.private, answer.text

    assert len(pinged(club)) == 1
    assert club.board.text.splitlines()[-5:] == [
        "**Since the start**",
        f"- You lost {board.territories[door].name} to Ada.",
        f"- You no longer hold all of {region.name} (+{region.bonus}).",
        "- Sets traded: Ada for 4. The next pays 6.",
        "- Cyd is out, beaten by Ada.",
    ]
    assert scenes[-1].changed == {door}
    await club.pass_turn(club.bob)
    assert "Nobody attacked you" in club.board.text
    await club.pass_turn(club.sam)
    assert club.board.text.endswith("Since your last turn**\n- Nobody attacked you.")
    await club.type(club.ada, "place", territory="ohio", armies="1")
    assert "Since" not in club.board.text


async def test_games_lists_every_game_with_the_callers_turns_first(club):
    elsewhere = club.env.create_guild("Other")
    far = elsewhere.create_text_channel("far")
    ada_there, bob_there = (elsewhere.add_member(each.user) for each in (club.ada, club.bob))
    lobby, left = (club.guild.create_text_channel(name) for name in ("lobby", "left"))
    await club.type(club.bob, "new", channel=lobby)
    await club.type(club.ada, "new", channel=left)
    await club.type(club.bob, "join", channel=left)
    await club.type(club.bob, "leave", channel=left)
    await club.start(club.ada, club.bob, turn_time="1h")
    await club.type(bob_there, "new", channel=far, turn_time="3d")
    await club.type(ada_there, "join", channel=far)
    await club.type(bob_there, "start", channel=far)

    listed = await club.type(club.bob, "games")
    assert listed.private
    _, waiting, yours, due, theirs, _, open_lobby, _ = listed.text.splitlines()
    assert waiting == "It is your turn in 1."
    assert yours.endswith(f"/{elsewhere.id}/{far.id}/{club.boards(far)[0].id}")
    assert f"<t:{int(club.now + 3 * DAY)}:R>" in due
    assert "Ada's turn" in theirs
    assert f"/{lobby.id}/" in open_lobby
    in_a_dm = await club.bob.user.slash("games")
    assert "You are in 3 games" in club._answer(in_a_dm).text
    assert "no game" in (await club.type(club.sam, "games")).text


async def test_a_long_list_of_games_has_pages(club):
    for _ in range(12):
        await club.type(club.ada, "new", thread=True)
    listed = await club.type(club.ada, "games")
    assert listed.text.count("Lobby") == 10
    await club.tap(club.ada, "More", listed)
    assert listed.text.count("Lobby") == 2
