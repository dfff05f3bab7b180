"""A server's defaults, threads and forum posts."""

import discord
import pytest
from simcord.backend.models import Overwrite

from bot.tables.model.durations import DAY, HOUR
from bot.tables.model.table import Status
from tests.bot.harness.wire import PRIVATE_THREAD


@pytest.fixture
def admin(club):
    return club.member("Al", manage_guild=True)


async def start_in(club, channel):
    if await club.game(channel) is None:
        await club.type(club.ada, "new", channel=channel)
    await club.type(club.bob, "join", channel=channel)
    await club.type(club.ada, "start", channel=channel)


async def test_the_servers_defaults_hold_until_new_says_otherwise(club, admin):
    await club.type(admin, "config", map="usa", turn_time="12h")
    await club.restart()
    shown = await club.type(admin, "config", threads=True)
    assert shown.private
    assert "12 hours a turn" in shown.text
    await club.type(club.ada, "new")
    game = await club.game(club.channel.threads[0])
    assert (game.map.id, game.table.turn_seconds) == ("usa", 12 * HOUR)
    await club.type(club.ada, "new", map="world", turn_time="off", thread=False)
    game = await club.game()
    assert (game.map.id, game.table.turn_seconds) == ("world", None)


async def test_one_bad_value_changes_no_default(club, admin):
    assert "1 minute" in (await club.type(admin, "config", map="usa", turn_time="soon")).text
    assert "**Map:** World" in (await club.type(admin, "config")).text


async def test_only_an_admin_sets_defaults_even_where_the_command_is_shown_to_all(club):
    [answer] = await club.together(club.typing(club.ada, "config", map="usa"))
    assert "Manage Server" in answer.text


async def test_one_channel_hosts_many_games_in_threads(club):
    await club.start(club.ada, club.bob)
    answers = [await club.type(person, "new", thread=True) for person in (club.ada, club.sam)]
    for answer, thread in zip(answers, club.channel.threads, strict=True):
        assert not answer.private
        assert f"<#{thread.id}>" in answer.text
        assert "Join" in club.boards(thread)[0].buttons
    assert [each.name for each in club.channel.threads] == [
        "Ada's game: World",
        "Sam's game: World",
    ]


async def test_a_missing_permission_for_threads_is_named(club):
    denied = discord.Permissions(create_public_threads=True).value
    overwrite = Overwrite(club.env.backend.bot_user.id, 1, allow=0, deny=denied)
    await club.backstage("set_overwrite", club.channel.id, overwrite)
    assert "Create Public Threads" in (await club.type(club.ada, "new", thread=True)).text
    assert club.channel.threads == []


@pytest.mark.parametrize("place", ["thread", "forum post"])
async def test_a_game_goes_on_in_a_thread_that_was_archived(club, admin, place):
    await club.type(admin, "config", threads=True)
    parent = club.channel if place == "thread" else club.guild.create_forum_channel("tables")
    await club.backstage("create_thread", parent.id, "ours", club.ada.id)
    [thread] = parent.threads
    await start_in(club, thread)
    await club.wait(20 * HOUR)
    club.env.backend.get_channel(thread.id).thread_metadata.archived = True
    await club.restart()
    await club.wait(4 * HOUR)
    assert len(club.boards(thread)) == len(club.said(f"<@{club.bob.id}>, it's your", thread)) == 1
    assert club.said("ran out of time", thread)
    await club.pass_turn(club.bob, thread)


async def test_a_locked_thread_stops_its_clock(club):
    thread = club.thread("ours")
    await start_in(club, thread)
    metadata = club.env.backend.get_channel(thread.id).thread_metadata
    for locked, hours in ((True, 12), (False, 0)):
        metadata.locked = locked
        await club.backstage("edit_channel", thread.id, {"name": f"locked: {locked}"})
        await club.wait(hours * HOUR)
    assert await club.time_left(thread) == DAY


async def test_a_deleted_channel_stops_its_clocks_and_its_threads(club):
    await club.type(club.ada, "new", thread=True)
    [thread] = club.channel.threads
    for channel in (club.channel, thread):
        await start_in(club, channel)
    await club.backstage("delete_channel", club.channel.id)
    assert {(await club.game(each)).status for each in (club.channel, thread)} == {Status.ABANDONED}
    await club.wait(0)
    assert await club.bot.tables.store.due_games(float("inf")) == []


async def test_in_a_private_thread_the_bot_asks_to_be_added_and_map_always_answers(club):
    with club.env._bot_scope():
        club.env.backend.create_thread(club.channel.id, "ours", club.ada.id, type=PRIVATE_THREAD)
    [thread] = club.channel.threads
    asked = await club.type(club.ada, "new", channel=thread, cpus=1)
    assert "private thread" in asked.text
    assert await club.game(thread) is None

    bot_id = club.env.backend.bot_user.id
    await club.backstage("add_thread_member", thread.id, bot_id)
    await club.type(club.ada, "new", channel=thread, cpus=1)
    await club.backstage("remove_thread_member", thread.id, bot_id)
    await club.type(club.ada, "start", channel=thread)
    for _ in range(2):
        assert (await club.type(club.ada, "map", channel=thread)).files
