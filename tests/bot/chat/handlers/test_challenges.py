"""`/challenge` and closed tables, as people meet them."""

import discord


async def test_a_challenge_is_one_command_and_one_tap(club):
    await club.type(club.ada, "challenge", opponent=club.bob, map="duel")
    assert club.pings() == [club.bob.id]
    assert f"<@{club.bob.id}> has yet to answer" in club.board.text
    assert "Rated: it counts" in club.board.text
    assert (
        "1 challenge awaits your answer.\n⚔️ **A challenge for you**"
        in (await club.type(club.bob, "games")).text
    )
    assert "closed to others" in (await club.tap(club.sam, "Accept")).text
    assert "How to play" in (await club.tap(club.bob, "Help")).text
    await club.restart()
    await club.tap(club.bob, "Accept")
    game = await club.game()
    assert (game.has_started, game.table.options.start) == (True, "balanced")
    assert "closed to others" in (await club.type(club.sam, "takeover")).text


async def test_the_host_hears_of_a_refusal(club):
    await club.type(club.ada, "challenge", opponent=club.bob, map="duel")
    await club.tap(club.bob, "Decline")
    assert club.said("the game is off")
    assert club.pings()[-1] == club.ada.id
    assert not club.boards()


async def test_a_match_between_others_gets_a_thread_when_the_channel_is_busy(club):
    await club.type(club.ada, "new", map="duel")
    notice = await club.type(
        club.ada, "challenge", opponent=club.sam, opponent2=club.bob, play=False, map="duel"
    )
    [thread] = club.channel.threads
    assert thread.name.startswith("Bob vs Sam · ")
    assert "has set up a match" in notice.text
    for person in (club.bob, club.sam):
        await club.tap(person, "Accept", club.boards(thread)[-1])
    assert "**Bob vs Sam** is being played" in notice.text
    listed = (await club.type(club.ada, "games")).text
    assert "you are its host" in listed
    assert "stands in" not in listed


async def test_people_who_could_not_accept_are_refused_by_name(club):
    hidden = discord.PermissionOverwrite(view_channel=False)
    staff = club.guild.create_text_channel("staff", overwrites={club.bob: hidden})
    answer = await club.type(club.ada, "challenge", opponent=club.bob, channel=staff)
    assert "Bob" in answer.text
    assert "cannot see this channel" in answer.text
    assert "yourself" in (await club.type(club.ada, "challenge", opponent=club.ada)).text
    assert await club.game() is await club.game(staff) is None


async def test_the_host_closes_a_lobby_from_its_menu(club):
    await club.type(club.ada, "new", map="duel")
    await club.pick(club.ada, "Host: change a seat", "Close the table")
    assert "This table is closed" in club.board.text
    assert "closed to others" in (await club.tap(club.bob, "Join")).text
    await club.pick(club.ada, "Host: change a seat", "Open the table")
    await club.tap(club.bob, "Join")
    assert "**Bob**" in club.board.text


async def test_a_bot_cannot_be_challenged(club):
    robot = club.member("Robot")
    club.env.backend.users[robot.id].bot = True
    answer = await club.type(club.ada, "challenge", opponent=robot)
    assert answer.private
    assert "bot" in answer.text.replace("Robot", "")
    assert await club.game() is None


async def test_lobbies_names_who_has_yet_to_answer(club):
    await club.type(club.ada, "challenge", opponent=club.bob, map="duel")
    assert f"**Yet to answer:** <@{club.bob.id}>" in (await club.type(club.bob, "lobbies")).text
