"""Opening a cup, entering it, and who may do what."""

import discord

from bot.cups.model import Player


async def test_a_cup_needs_a_clock_a_text_channel_and_a_channel_of_its_own(club, cup):
    assert "no cup" in (await cup.organise("show")).text
    assert "needs a clock" in (await cup.organise("new", name="Cup", turn_time="off")).text
    assert "a name" in (await cup.organise("new", name="\u200b")).text
    in_thread = await cup.organise("new", name="Cup", channel=club.thread("chat"))
    assert "ordinary text channel" in in_thread.text
    await club.deny(create_public_threads=True)
    assert "**Create Public Threads**" in (await cup.organise("new", name="Cup")).text
    await club.deny()
    await cup.open(0, name="@everyone **Cup**")
    assert "@\u200beveryone \\*\\*Cup\\*\\*" in cup.live.text
    assert "already has a cup" in (await cup.organise("new", name="Another")).text


async def test_only_the_organiser_and_moderators_run_it(club, cup):
    await cup.open(2)
    first, second = cup.players
    assert "already in" in (await club.type(first, "cup join")).text
    for command, options in ("start", {}), ("cancel", {}), ("drop", {"player": second}):
        assert (
            "Only the organiser, Ada" in (await club.type(first, f"cup {command}", **options)).text
        )
    await cup.organise("drop", player=second)
    assert club.said(f"**Ada** has dropped <@{second.id}>")
    assert "dropped you" in (await club.tap(second, "Join", cup.live)).text
    assert "at least two" in (await cup.organise("start")).text
    await club.tap(club.bob, "Join", cup.live)
    await club.tap(first, "Leave", cup.live)
    await club.tap(club.sam, "Join", cup.live)
    assert "**2 players** of at most 64: Bob, Sam" in cup.live.text

    await club.type(club.member("Mod", manage_channels=True), "cup start")
    await club.wait(0)
    assert club.said("**Mod** has started")
    assert "sign-up is closed" in (await club.type(first, "cup join")).text
    [thread] = club.channel.threads
    for command in "award", "cup restart":
        assert "Only the organiser" in (await club.type(club.bob, command, channel=thread)).text
    choice = await club.type(club.ada, "award", channel=thread)
    await cup.confirm(club.ada, await club.tap(club.ada, "Sam", choice), "Award")
    assert club.said("**Ada** has awarded the game between Bob and Sam")
    assert (await cup.export())["winner"] == "Sam"


async def test_an_organiser_who_plays_cannot_award_a_game_to_themselves(club, cup):
    await cup.open(1)
    assert "`/cup join` enters it" in (await club.type(club.ada, "join")).text
    await cup.organise("join")
    await cup.organise("start")
    await club.wait(0)
    assert club.messages()[-1].id == cup.live.id
    assert "your own side" in (await club.type(club.ada, "award", player=club.ada)).text
    await club.type(club.member("Kim", manage_channels=True), "cup drop", player=cup.player("P1"))
    await club.wait(0)
    assert club.said("The organiser or a moderator removed", club.channel.threads[0])


async def test_players_are_seeded_by_rating_and_told_by_dm_if_they_chose_that(club, cup):
    await cup.open(3)
    for name, points in ("P3", 1200), ("P1", 900):
        await club.bot.database.execute(
            "INSERT INTO ratings (guild_id, user_id, name, mu, sigma, points, games, wins)"
            " VALUES (?, ?, ?, 25, 8, ?, 1, 0)",
            (club.guild.id, cup.player(name).id, name, points),
        )
    await club.type(cup.player("P1"), "notify", where="dm")
    await cup.organise("start")
    await club.wait(0)
    assert [each["name"] for each in (await cup.export())["players"]] == ["P3", "P2", "P1"]
    assert (
        "your cup game has begun: **Spring Cup · Semi-final**" in club.dms(cup.player("P1"))[0].text
    )
    assert set(club.pings()) == {cup.player("P2").id}


async def test_a_deleted_live_message_comes_back_with_show(club, cup):
    await cup.start(2)
    await club.backstage("delete_message", club.channel.id, cup.live.id)
    shown = await club.type(cup.player("P2"), "cup show", channel=club.channel.threads[0])
    await club.wait(0)
    assert shown.private
    assert "You are playing P1" in shown.text
    assert list(shown.files) == list(cup.live.files) == ["cup.png"]
    assert "better seed goes on" in (await club.tap(club.sam, "How it works", cup.live)).text


async def test_sixty_four_of_the_longest_names_fit_and_a_sixty_fifth_player_does_not(club, cup):
    await cup.open(0, name="*" * 40, table=6, format="swiss")
    async with club.bot.cups.noting(1) as stored:
        stored.players = [Player(name=f"{at:_>32}", user_id=at) for at in range(1, 65)]
    await cup.organise("show")
    await club.wait(0)
    assert "64 players" in cup.live.text
    assert "is full" in (await club.tap(club.bob, "Join", cup.live)).text
    await cup.organise("start")
    await club.wait(0)
    assert len(club.channel.threads) == 11
    assert all(len(each.name) <= 100 for each in club.channel.threads)
    assert "**11 games** are on" in cup.live.text


async def test_a_cup_is_listed_for_those_who_see_its_channel_and_among_its_peoples_games(club, cup):
    async def lists_it(person, command):
        return "🏆 **Spring Cup**" in (await club.type(person, command)).text

    hidden = discord.PermissionOverwrite(view_channel=False)
    staff = club.guild.create_text_channel("staff", overwrites={club.sam: hidden})
    await cup.organise("new", name="Staff Cup", channel=staff)
    await cup.open(3)
    listed = (await club.type(club.sam, "lobbies")).text
    assert "Cups (1)\n🏆 **Spring Cup**" in listed
    assert "The sign-up is open" in listed
    assert not await lists_it(club.sam, "games")
    await cup.organise("start")
    await cup.organise("drop", player=cup.player("P3"))
    await club.wait(0)
    assert [await lists_it(each, "games") for each in cup.players] == [True, True, False]
    assert await lists_it(cup.organiser, "games")


async def test_an_organiser_who_plays_cannot_rule_in_their_own_favour(club, cup):
    await cup.open(2, format="round_robin", table=3)
    await cup.organise("join")
    await cup.organise("start")
    await club.wait(0)
    assert "Done" in (await cup.organise("drop", player=cup.player("P1"))).text
    assert "you would win by it" in (await cup.organise("drop", player=cup.player("P2"))).text
    assert "game of your own" in (await cup.organise("restart", player=cup.player("P2"))).text
    assert "Spring Cup · Island Duel" in (await club.type(cup.player("P2"), "games")).text
