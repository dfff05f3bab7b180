import pytest

from bot.tables.model.table import Status


@pytest.fixture
async def gone(club):
    """Ada has opened a lobby, and left the server."""
    await club.type(club.ada, "new", map="usa")
    await club.backstage("remove_member", club.guild.id, club.ada.id)
    return club


async def test_a_host_who_has_left_the_server_holds_up_no_start(gone):
    for person in (gone.bob, gone.sam):
        await gone.tap(person, "Join")
    await gone.tap(gone.bob, "Start")
    game = await gone.game()
    assert (game.status, set(game.people())) == (Status.PLAYING, {gone.bob.id, gone.sam.id})


async def test_their_lobby_can_be_closed(gone):
    await gone.tap(gone.bob, "Join")
    await gone.tap(gone.bob, "Close", await gone.type(gone.bob, "abandon"))
    assert (await gone.game()).status is Status.ABANDONED


async def test_their_lobby_gives_way_to_a_new_one(gone):
    await gone.type(gone.sam, "new")
    assert (await gone.game()).table.host_name == "Sam"


async def test_everyone_who_has_left_the_server_loses_their_seat(gone):
    await gone.tap(gone.bob, "Join")
    await gone.backstage("remove_member", gone.guild.id, gone.bob.id)
    await gone.type(gone.sam, "new")
    assert (await gone.game()).table.host_name == "Sam"


async def test_a_game_does_not_start_with_a_guest_who_has_left(left):
    await left.type(left.sam, "join")
    await left.type(left.sam, "cpu add")
    await left.backstage("remove_member", left.guild.id, left.bob.id)
    await left.type(left.sam, "start")
    assert (await left.game()).people() == [left.sam.id]


async def test_someone_who_has_left_keeps_nobody_out_of_a_full_lobby(club):
    await club.type(club.ada, "new", map="usa", cpus=4)
    await club.type(club.bob, "join")
    await club.backstage("remove_member", club.guild.id, club.bob.id)
    await club.tap(club.sam, "Join")
    assert "**Sam**" in club.board.text


async def test_a_host_keeps_the_seat_when_discord_cannot_say(club):
    await club.type(club.ada, "new", map="usa")
    await club.type(club.bob, "join")
    path = f"/guilds/{club.guild.id}/members/{club.ada.id}"
    club.env.inject_error("GET", path, status=403, code=50001)
    assert "Only the host" in (await club.type(club.bob, "start")).text


@pytest.fixture
async def left(club):
    """Ada has opened a lobby, Bob has joined, and Ada has left it."""
    await club.type(club.ada, "new", map="usa")
    await club.type(club.bob, "join")
    await club.type(club.ada, "leave")
    return club


async def test_anyone_seated_can_fill_and_start_a_lobby_whose_host_has_no_seat(left):
    assert "Ada or anyone seated" in left.board.text
    await left.tap(left.bob, "Add CPU")
    assert "use `/join` first" in (await left.type(left.sam, "start")).text
    assert "Only the host" in (await left.tap(left.bob, "Settings")).text
    await left.tap(left.bob, "Start")
    assert (await left.game()).status is Status.PLAYING


async def test_anyone_seated_can_close_it(left):
    assert "use `/join` first" in (await left.type(left.sam, "abandon")).text
    await left.tap(left.bob, "Close", await left.type(left.bob, "abandon"))
    assert (await left.game()).status is Status.ABANDONED


async def test_a_host_who_sits_down_again_has_the_only_say(left):
    await left.type(left.ada, "join")
    assert "Only the host" in (await left.type(left.bob, "start")).text


@pytest.mark.parametrize("cpus", [0, 2])
async def test_a_lobby_gives_way_to_a_new_one_once_no_person_sits_in_it(left, cpus):
    for _ in range(cpus):
        await left.type(left.ada, "cpu add")
    assert "already has" in (await left.type(left.sam, "new")).text
    await left.type(left.bob, "leave")
    await left.type(left.sam, "new")
    assert (await left.game()).table.host_name == "Sam"
    assert left.said("This lobby was closed")
    assert "**Sam**" in left.board.text
