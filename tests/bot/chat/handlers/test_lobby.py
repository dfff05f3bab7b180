import discord
import pytest

from bot.tables.model.table import Status
from engine.options import Level, Options, Setup
from maps import load_builtin


async def seated(club):
    return [(each.name, each.cpu) for each in (await club.game()).table.entrants]


async def test_new_opens_a_lobby_on_the_world_with_the_caller_seated(club):
    lobby = await club.type(club.ada, "new")
    assert not lobby.private
    assert {"Join", "Leave", "Add CPU", "Start"} <= set(lobby.buttons)
    assert "Ada" in lobby.text
    assert "5 open seats" in lobby.text
    assert list(lobby.files) == ["world.png"]
    assert (await club.game()).table.options == Options("frontier", Setup.QUICK)


async def test_new_takes_its_options_and_a_map_brings_its_own_rules(club):
    await club.type(
        club.ada, "new", map=load_builtin("usa").name, setup="deal", cpus=2, level="hard"
    )
    assert (await club.game()).table.options == Options("classic", Setup.DEAL)
    assert await seated(club) == [("Ada", None), ("Brass", Level.HARD), ("Gizmo", Level.HARD)]


async def test_an_unknown_map_is_refused_with_the_known_ones(club):
    answer = await club.type(club.ada, "new", map="../mars")
    assert answer.private
    assert "Choose world, africa, asia" in answer.text
    assert await club.game() is None


async def test_someone_alone_plays_three_normal_cpus_with_one_tap(club):
    await club.type(club.ada, "new")
    await club.tap(club.ada, "Play against 3 CPUs")
    assert [cpu for _, cpu in await seated(club)] == [None, *[Level.NORMAL] * 3]
    assert "Reinforce" in club.board.alt


async def test_the_solo_button_does_not_start_over_a_friend_who_has_just_joined(club):
    await club.type(club.ada, "new")
    late = club.tapping(club.ada, "Play against 3 CPUs")
    await club.tap(club.bob, "Join")
    [answer] = await club.together(late)
    assert "no longer alone" in answer.text
    assert (await club.game()).status is Status.LOBBY


@pytest.mark.parametrize(
    ("who", "command", "reason"),
    [
        ("ada", "join", "already have a seat"),
        ("bob", "leave", "no seat"),
        ("ada", "start", "at least 2"),
        ("bob", "start", "Only the host, Ada"),
        ("bob", "cpu add", "Only the host, Ada"),
        ("ada", "cpu remove", "no CPU"),
        ("bob", "new", "already has a game"),
        ("ada", "done", "not started"),
        ("ada", "cards", "not started"),
        ("ada", "log", "not started"),
        ("ada", "export", "not started"),
        ("ada", "resign", "not started"),
    ],
)
async def test_a_lobby_refuses_with_a_reason_and_stays_as_it_was(club, who, command, reason):
    lobby = await club.type(club.ada, "new")
    before = (await club.game()).table
    answer = await club.type(getattr(club, who), command)
    assert answer.private
    assert reason in answer.text
    assert (await club.game()).table == before
    assert club.board.id == lobby.id


@pytest.mark.parametrize("command", ["join", "start", "done", "map", "cards", "export", "abandon"])
async def test_with_no_game_a_command_points_to_new(club, command):
    assert "`/new`" in (await club.type(club.ada, command)).text


async def test_a_seventh_player_is_turned_away(club):
    await club.type(club.ada, "new", cpus=5)
    assert "Every seat is taken" in (await club.tap(club.bob, "Join")).text
    assert "Every seat is taken" in (await club.tap(club.ada, "Add CPU")).text


async def test_the_host_sets_a_level_opens_a_seat_and_removes_one(club):
    await club.type(club.ada, "new", cpus=5)
    await club.tap(club.ada, "Hard", await club.pick(club.ada, "Host", "Brass"))
    await club.tap(club.ada, "Open this seat", await club.pick(club.ada, "Host", "Gizmo"))
    await club.tap(club.ada, "Remove seat", await club.pick(club.ada, "Host", "Piston"))
    assert "Brass (hard CPU)" in club.board.text
    assert "1 open seat" in club.board.text

    await club.pick(club.ada, "Host", "Remove an open seat")
    assert "Every seat is taken" in (await club.tap(club.bob, "Join")).text
    await club.pick(club.ada, "Host", "Open another seat")
    await club.tap(club.bob, "Join")
    assert [name for name, _ in await seated(club)] == ["Ada", "Brass", "Rivet", "Sprocket", "Bob"]
    assert "Only the host" in (await club.pick(club.bob, "Host", "Brass")).text


async def test_a_moderator_can_start_a_lobby_whose_host_has_vanished(club):
    await club.type(club.ada, "new", cpus=1)
    await club.type(club.member("Mo", manage_channels=True), "start")
    assert (await club.game()).status is Status.PLAYING


async def test_a_lobby_button_does_nothing_once_the_game_has_started(club):
    await club.type(club.ada, "new", cpus=1)
    late = club.tapping(club.bob, "Join")
    await club.tap(club.ada, "Start")
    [answer] = await club.together(late)
    assert "already started" in answer.text


async def test_two_simultaneous_news_open_one_lobby(club):
    await club.together(club.typing(club.ada, "new"), club.typing(club.bob, "new"))
    assert len(club.messages()) == 1


async def test_channels_and_threads_each_hold_their_own_game(club):
    other = club.guild.create_text_channel("more-games")
    thread = club.thread("duel")
    places = {club.channel: club.ada, other: club.bob, thread: club.sam}
    for channel, host in places.items():
        await club.type(host, "new", channel=channel, cpus=1)
        await club.type(host, "start", channel=channel)
    for channel, host in places.items():
        [board] = club.boards(channel)
        assert host.name in board.text
    assert "watching" in (await club.type(club.ada, "done", channel=thread)).text


async def test_new_names_the_permissions_that_the_bot_lacks(club):
    denied = {club.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
    channel = club.guild.create_text_channel("no-pictures", overwrites=denied)
    answer = await club.type(club.ada, "new", channel=channel)
    assert "**Attach Files**" in answer.text
    assert await club.game(channel) is None


async def test_the_seat_order_is_drawn(bare_club):
    club, firsts = bare_club, set()
    for number in range(12):
        channel = club.guild.create_text_channel(f"table-{number}")
        await club.type(club.ada, "new", channel=channel, cpus=5)
        await club.type(club.ada, "start", channel=channel)
        firsts.add((await club.game(channel)).table.entrants[0].name)
    assert len(firsts) > 1


@pytest.mark.parametrize("way", ["Play against 3 CPUs", "Add CPU", "cpu add"])
async def test_the_level_given_to_new_holds_for_cpus_added_later(club, way):
    await club.type(club.ada, "new", level="hard")
    await (club.type if way.islower() else club.tap)(club.ada, way)
    assert {each.cpu for each in (await club.game()).table.entrants} == {None, "hard"}
