"""Games that end with no winner, threads that cannot be made, and people who go."""

import sqlite3
from contextlib import closing
from itertools import chain, repeat

import pytest

from bot.chat.sending import cup_runner
from bot.cups.model import Cup
from bot.running import restoring
from bot.tables.model.durations import DAY, HOUR, MINUTE


@pytest.fixture
def moderator(club):
    return club.member("Mod", manage_channels=True)


async def abandon(club, moderator, thread):
    question = await club.type(moderator, "abandon", channel=thread)
    await club.tap(moderator, next(iter(question.buttons)), question)
    await club.wait(0)


async def outcomes(cup):
    return [(game["outcome"], game["advances"]) for game in (await cup.export())["games"]]


async def test_a_game_that_is_cut_short_is_replayed_once_and_then_the_seeding_decides(
    club, cup, moderator
):
    await cup.start(2)
    [first] = club.channel.threads
    await club.backstage("delete_channel", first.id)
    await club.wait(0)
    assert club.said("between P1 and P2 in **Spring Cup** was cut short")
    [second] = (await cup.running()).values()
    await abandon(club, moderator, second)
    assert await outcomes(cup) == [("no_winner", "P1")]
    assert "Nobody won the final, so the seeding decided" in cup.live.text


async def test_a_replay_is_without_whoever_had_forfeited_and_no_outsider_takes_the_seat(
    club, cup, moderator
):
    await cup.start(3, table=3)
    [thread] = club.channel.threads
    await cup.resign(cup.player("P1"), thread)
    await club.type(club.sam, "takeover", channel=thread)
    assert not club.last_result.response.components
    await abandon(club, moderator, thread)
    assert list(await cup.running()) == [("P2", "P3")]
    assert len(club.channel.threads) == 1


async def test_if_neither_turns_up_the_better_seed_goes_on(club, cup):
    await cup.start(2, turn_time="1h")
    await club.wait(7 * HOUR)
    assert await outcomes(cup) == [("no_winner", "P1")]
    assert club.said("In the cup, the better seed goes on.", club.channel.threads[0])


@pytest.mark.parametrize("resigns", [True, False])
async def test_a_better_seed_cannot_go_on_by_forfeiting_before_a_rival_has_had_a_turn(
    club, cup, resigns
):
    await cup.start(2, turn_time="1h", missed_turns=1)
    [thread] = club.channel.threads
    assert await cup.on_turn(thread) is cup.player("P1")
    if resigns:
        await cup.resign(cup.player("P1"), thread)
    await club.wait(HOUR + 60)
    assert await outcomes(cup) == [("walkover", "P2")]
    result = club.messages(thread)[-1]
    assert "P2 gets a walkover" in result.text
    assert "Rematch" not in result.buttons
    assert "Won by P2" in (await club.tap(cup.player("P1"), "See the cup", result)).alt


async def test_seats_that_are_level_at_the_round_limit_go_by_seeding(club, cup):
    await cup.start(3, table=3, rounds=1, start="plain")
    [thread] = club.channel.threads
    game = await club.game(thread)
    seats = [game.seat_of(each.id) for each in cup.players]
    for _ in seats[1:]:
        await club.pass_turn(await cup.on_turn(thread), thread)
    async with club.bot.tables.changing(game.id) as change:
        state = change.game.state
        # P1 is behind, and the others are level.
        each = (len(state.owner) - 1) // 2
        owners = chain(seats[1:] * each, repeat(seats[0]))
        state.owner = dict(zip(state.owner, owners, strict=False))
        state.armies = dict.fromkeys(state.owner, 9)
        state.armies[state.territories_of(state.seat)[0]] -= state.reserve[state.seat]
    await club.pass_turn(await cup.on_turn(thread), thread)
    await club.wait(0)
    assert await outcomes(cup) == [("no_winner", "P2")]


async def test_a_game_that_expires_has_no_winner(club, cup, moderator):
    await cup.start(2, format="round_robin")
    await club.type(moderator, "pause", channel=club.channel.threads[0])
    await club.wait(31 * DAY)
    exported = await cup.export()
    assert exported["games"][0]["outcome"] == "no_winner"
    assert [each["points"] for each in exported["standings"]] == [0, 0]


async def test_a_kicked_player_loses_and_one_who_leaves_loses_the_later_games_too(
    club, cup, moderator
):
    await cup.start(4, format="round_robin")
    thread = (await cup.running())["P1", "P4"]
    question = await club.type(moderator, "kick", channel=thread, player=cup.player("P1"))
    await club.tap(moderator, next(iter(question.buttons)), question)
    question = await club.type(cup.player("P2"), "cup leave")
    await cup.confirm(cup.player("P2"), question, "Leave the cup")
    assert club.said(f"<@{cup.player('P2').id}> has left")
    winners = [game["winner"] for game in (await cup.export())["games"]]
    assert winners == ["P4", "P3", None, "P4"]
    assert list(await cup.running()) == [("P1", "P3")]


async def test_a_locked_thread_is_replaced_by_a_restart(club, cup):
    await cup.start(2)
    [locked] = club.channel.threads
    club.env.backend.channels[locked.id].thread_metadata.locked = True
    await cup.organise("restart", player=cup.player("P1"))
    await club.wait(0)
    [thread] = (await cup.running()).values()
    assert thread.id != locked.id


async def test_when_threads_run_out_the_organiser_is_told_once_and_can_settle_a_game(club, cup):
    await cup.open(4)
    club.env.inject_error("POST", "/channels/*/threads", status=400, code=160006, times=3)
    await cup.organise("start")
    for seconds in 0, 5:
        await club.wait(seconds)
    assert len(club.said("as many active threads as Discord allows")) == 2
    assert "2 games are waiting" in cup.live.text
    assert club.pings() == [club.ada.id]

    question = await club.type(club.ada, "award", player=cup.player("P4"))
    await cup.confirm(club.ada, question, "Award")
    assert club.said("**Ada** has awarded the game between P1 and P4")
    await club.wait(2 * MINUTE)
    assert list(await cup.running()) == [("P2", "P3")]
    assert "⚠️" not in cup.live.text


async def test_a_missing_permission_is_named_and_the_cup_goes_on_once_it_is_back(club, cup):
    await cup.open(2)
    await cup.organise("start")
    await club.deny(create_public_threads=True)
    await club.wait(0)
    assert "without **Create Public Threads**" in cup.live.text
    await club.deny()
    await cup.organise("show")
    await club.wait(0)
    assert list(await cup.running()) == [("P1", "P2")]


async def test_threads_are_made_no_faster_than_discord_allows(club, cup, monkeypatch):
    monkeypatch.setattr(cup_runner, "THREADS_AT_A_TIME", 2)
    await cup.start(4, format="swiss")
    other = club.guild.create_text_channel("other")
    await cup.organise("new", name="Other Cup", channel=other)
    for each in cup.players:
        await club.type(each, "cup join", channel=other)
    await cup.organise("start", channel=other)
    await club.wait(4 * MINUTE)
    assert (len(club.channel.threads), len(other.threads)) == (2, 0)
    await club.wait(MINUTE + 1)
    assert len(other.threads) == 2


async def test_forgetme_forfeits_and_leaves_no_trace_in_the_file(club, cup):
    await cup.open(1)
    gone = club.member("Zebedee", manage_channels=True)
    await club.type(gone, "cup join")
    await club.type(gone, "cup start")
    await club.wait(0)
    question = await club.type(gone, "forgetme")
    await cup.confirm(gone, question, next(iter(question.buttons)))
    exported = await cup.export()
    assert (exported["winner"], exported["games"][0]["players"]) == ("P1", ["P1", "Former player"])
    with closing(sqlite3.connect(club.database)) as file:
        dump = "\n".join(file.iterdump())
    assert "Zebedee" not in dump
    assert str(gone.id) not in dump


async def test_a_restored_backup_has_the_cup_but_not_whoever_was_forgotten_since(
    club, cup, tmp_path
):
    await cup.open(2)
    gone, backup = cup.player("P2"), tmp_path / "backup.db"
    with closing(sqlite3.connect(club.database)) as file, closing(sqlite3.connect(backup)) as copy:
        file.backup(copy)
    question = await club.type(gone, "forgetme")
    await cup.confirm(gone, question, next(iter(question.buttons)))
    await restoring.catch_up(backup, club.database, club.bot.tables.now)
    with closing(sqlite3.connect(backup)) as file:
        [(stored,)] = file.execute("SELECT cup_json FROM cups")
        assert str(gone.id) not in "".join(file.iterdump())
    assert [each.name for each in Cup.model_validate_json(stored).players] == ["P1"]


async def test_a_cup_keeps_no_data_after_its_server_has_removed_the_bot(club, cup):
    await cup.open(2)
    await club.bot.tables.removed_servers.left(club.guild.id)
    await club.wait(31 * DAY)
    for table in "cups", "cup_people", "maps":
        assert await club.bot.database.fetch(f"SELECT * FROM {table}") == []


async def test_a_deleted_channel_and_a_forgotten_sign_up_end_their_cups(club, cup):
    await cup.open(1)
    other = club.guild.create_text_channel("other")
    await cup.organise("new", name="Other Cup", channel=other)
    await club.backstage("delete_channel", other.id)
    await club.wait(29 * DAY)
    assert len(await club.bot.database.fetch("SELECT 1 FROM cups WHERE is_open")) == 1
    await club.wait(DAY + 1)
    assert club.said("**Spring Cup** is cancelled, since nothing has happened in it for 30 days")
    assert (
        await club.bot.database.fetch("SELECT 1 FROM cups WHERE is_open OR due_at NOT NULL") == []
    )
