"""`/lobbies`, the history in `/stats`, and `/season`."""

import discord

from bot.chat.handlers import lobbies, seasons


async def duel(club, winner, loser, channel=None):
    """The loser resigns at once."""
    await club.type(winner, "challenge", opponent=loser, map="duel", channel=channel)
    await club.type(loser, "join", channel=channel)
    await club.tap(loser, "Resign", await club.type(loser, "resign", channel=channel))


async def win(club, winner, loser):
    await club.start(winner, loser, map="duel")
    await club.play_rounds(1)
    await club.tap(loser, "Resign", await club.type(loser, "resign"))
    await club.wait(60)


async def said(club, person, command, **options):
    return (await club.type(person, command, **options)).text


async def test_lobbies_lists_open_tables_running_games_and_results(club, monkeypatch):
    assert "There is no game" in await said(club, club.sam, "lobbies")
    await win(club, club.sam, club.bob)
    await club.start(club.ada, club.bob, map="duel")
    await club.type(club.bob, "challenge", map="duel")
    listed = await said(club, club.sam, "lobbies")
    [thread] = club.channel.threads
    assert f"**1 open seat** · https://discord.com/channels/{club.guild.id}/{thread.id}" in listed
    assert "Being played (1)\n⚔️ **Ada vs Bob**" in listed
    assert "**Sam** wins" in listed.partition("Latest results")[2]
    monkeypatch.setattr(lobbies, "GAMES_A_PAGE", 1)
    first = await club.type(club.sam, "lobbies")
    assert "Being played" not in first.text
    assert "Being played" in (await club.tap(club.sam, "More", first)).text


async def test_games_in_a_hidden_channel_are_listed_only_for_those_who_see_it(club):
    hidden = discord.PermissionOverwrite(view_channel=False)
    staff = club.guild.create_text_channel("staff", overwrites={club.sam: hidden})
    await duel(club, club.ada, club.bob, staff)
    await club.type(club.ada, "new", map="duel", thread=True, channel=staff)
    assert "There is no game" in await said(club, club.sam, "lobbies")
    assert "Latest games" not in await said(club, club.sam, "stats", player=club.bob)
    colleague = club.member("Kim")
    listed = await said(club, colleague, "lobbies")
    assert "Waiting for players (1)" in listed
    assert "Ada vs Bob" in listed
    assert "Latest games" in await said(club, colleague, "stats", player=club.bob)


async def test_a_game_in_a_private_thread_is_listed_only_for_its_players(club):
    kind = discord.ChannelType.private_thread.value
    with club.env._bot_scope():
        club.env.backend.create_thread(club.channel.id, "ours", club.ada.id, type=kind)
    [thread] = club.channel.threads
    await club.backstage("add_thread_member", thread.id, club.env.backend.bot_user.id)
    await club.type(club.ada, "new", map="duel", channel=thread)
    assert "Waiting for players (1)" in await said(club, club.ada, "lobbies")
    assert "There is no game" in await said(club, club.sam, "lobbies")


async def test_stats_has_the_latest_games_and_each_rival_until_they_are_forgotten(club):
    await win(club, club.ada, club.bob)
    await win(club, club.sam, club.ada)
    stats = await said(club, club.ada, "stats")
    assert "Against **Bob**: won 1, lost 0" in stats
    assert "Against **Sam**: won 0, lost 1" in stats
    await club.tap(club.bob, "Delete", await club.type(club.bob, "forgetme"))
    stats = await said(club, club.ada, "stats")
    assert "Bob" not in stats
    latest, earlier = stats.partition("**Latest games**\n")[2].splitlines()[:2]
    assert latest.startswith("- Loss by forfeit")
    assert "Ada vs Sam" in latest
    assert earlier.startswith("- 🏆 Win")


async def test_an_admin_closes_a_season_whose_table_is_kept(club, monkeypatch):
    admin = club.member("Kim", manage_guild=True)
    assert not (await club.type(admin, "season")).buttons
    await win(club, club.ada, club.bob)
    running = await club.type(club.sam, "season")
    rows = running.text.partition("\n")[2]
    assert rows.startswith("🥇 **Ada**")
    assert not running.buttons

    question, again = [
        await club.tap(admin, "Close", await club.type(admin, "season")) for _ in range(2)
    ]
    await club.tap(admin, "Close", question)
    [news] = club.said("Season 2 has begun")
    assert rows in news.text
    assert "already closed" in (await club.tap(admin, "Close", again)).text

    leaderboard = await said(club, club.ada, "leaderboard")
    assert "Ada" not in leaderboard
    assert "season 2" in leaderboard
    assert "won 1 of 1 finished game" in await said(club, club.ada, "stats")
    monkeypatch.setattr(seasons, "PLACES_A_PAGE", 1)
    kept = await club.pick(club.sam, "See another", "Season 1", await club.type(club.sam, "season"))
    assert rows.splitlines()[0] in kept.text
    assert rows.splitlines()[1] in (await club.tap(club.sam, "More", kept)).text


async def test_the_history_tells_a_draw_from_a_loss(club):
    await club.start(club.ada, club.bob, map="duel", rounds=1)
    async with club.bot.tables.changing((await club.game()).id) as change:
        state = change.game.state
        state.owner = {name: at % 2 for at, name in enumerate(state.owner)}
        state.armies = dict.fromkeys(state.armies, 1)
        state.reserve[0] = 3
    for person in club.ada, club.bob:
        await club.pass_turn(person)
    assert "- Draw" in await said(club, club.bob, "stats")
    await club.start(club.ada, club.bob, map="duel")
    kim = club.member("Kim", manage_channels=True)
    await club.tap(kim, "Award", await club.type(kim, "award", player=club.ada))
    assert "- Loss (−" in await said(club, club.bob, "stats")


async def test_long_names_are_cut_short_in_lists(club):
    people = [club.member(letter * 32) for letter in "ABCD"]
    await club.start(*people, map="duel")
    listed = await said(club, club.sam, "lobbies")
    assert "A" * 32 in listed
    assert "…** · https://" in listed
