"""The limits on one person and one server."""

import pytest

from bot.tables.model import limits
from bot.tables.storage.database import DatabaseError
from engine.position import Phase


async def test_a_server_has_only_so_many_games_and_no_thread_is_made_for_one_more(club):
    await club.restart(games_per_server=2)
    for _ in range(2):
        await club.type(club.ada, "new", thread=True)
    for options in ({}, {"thread": True}):
        assert "open games (2)" in (await club.type(club.ada, "new", **options)).text
    assert len(club.channel.threads) == 2
    elsewhere = club.env.create_guild("Other")
    far, visitor = elsewhere.create_text_channel("far"), elsewhere.add_member(club.ada.user)
    assert not (await club.type(visitor, "new", channel=far)).private


async def test_a_server_has_only_so_many_tables_of_cpus_alone(club):
    await club.restart(cpu_tables_per_server=1)
    for channel in (club.guild.create_text_channel("first"), club.channel):
        await club.type(club.ada, "new", cpus=2, channel=channel)
        await club.type(club.ada, "leave", channel=channel)
        answer = await club.type(club.ada, "start", channel=channel)
    assert "CPUs alone" in answer.text
    await club.type(club.ada, "join")
    assert not (await club.type(club.ada, "start")).private


async def test_a_person_has_only_so_many_moves_and_replays_a_minute(club):
    await club.start(club.ada, club.bob)
    await club.restart(moves_per_minute=2, replays_per_minute=1)
    await club.type(club.sam, "replay")
    assert "replays in one minute: the limit is 1" in (await club.type(club.sam, "replay")).text
    await club.arrange("0: ohio 1", phase=Phase.REINFORCE, in_hand=9)
    for _ in range(3):
        answer = await club.type(club.ada, "place", territory="ohio", armies="1")
    assert "moves in one minute: the limit is 2" in answer.text
    await club.wait(60)
    await club.type(club.ada, "place", territory="ohio", armies="1")
    assert (await club.game()).state.armies["ohio"] == 4


async def test_a_flood_is_turned_away_and_another_person_is_served(club):
    await club.start(club.ada, club.bob)
    flood = [club.typing(club.sam, "log") for _ in range(limits.AT_ONCE_A_PERSON + 3)]
    *answers, own = await club.together(*flood, club.typing(club.ada, "cards"))
    assert sum("still busy" in each.text for each in answers) == 3
    assert "Your cards" in own.text
    assert "What has happened" in (await club.type(club.sam, "log")).text


async def test_text_beyond_the_limit_is_not_read(club):
    await club.start(club.ada, club.bob)
    assert "1,000 characters" in (await club.type(club.ada, "place", territory="o" * 1001)).text
    assert await club.ada.autocomplete(club.channel, "map", "zoom", "o" * 1001) == []


async def test_an_event_that_arrives_as_the_bot_stops_is_no_error(club, caplog):
    await club.env.settle()
    await club.bot.close()
    try:
        await club.bot.on_guild_available(club.bot.get_guild(club.guild.id) or club.guild)
    except DatabaseError:
        await type(club.bot).on_error(club.bot, "on_guild_available")
    else:
        pytest.fail("the database is still open")
    assert caplog.text == ""


async def test_commands_are_registered_again_only_when_discord_lacks_them(club):
    def syncs():
        return sum(each.method == "PUT" for each in club.wire.requests)

    await club.restart()
    assert syncs() == 1
    async with club.bot.database.transaction() as connection:
        await connection.execute("UPDATE installation SET commands_digest = 'of an older release'")
    await club.restart()
    assert syncs() == 2
    club.bot.tree.remove_command("dice")
    with club.env._bot_scope():
        await club.bot.tree.sync()
    await club.restart()
    assert syncs() == 4
