from bot.tables.model.durations import DAY, HOUR

HOST_MENU = "Host: set the clock"


async def test_a_resigned_duel_names_one_winner_everywhere(club):
    await club.start(club.ada, club.bob)
    await club.play_rounds(2)
    question = await club.type(club.bob, "resign")
    assert "The game ends at once, and Ada wins." in question.text
    await club.tap(club.bob, "Resign", question)
    assert (
        "**Ada** wins\nWon by forfeit.\n1. 🔶 **Ada**\n2. 🟦 **Bob** (resigned)" in club.board.text
    )
    assert not club.said("plays the seat")
    leaders = (await club.type(club.sam, "leaderboard")).text
    assert "🥇 **Ada** · 1138 · won 1 of 1\n🥈 **Bob** · 927 · won 0 of 1" in leaders


async def test_a_game_with_no_move_says_that_nobody_wins(club):
    await club.start(club.ada, club.bob)
    question = await club.type(club.bob, "resign")
    assert "Nobody wins" in question.text
    await club.tap(club.bob, "Resign", question)
    assert "Nobody wins" in club.board.text
    assert "a loss for **Bob**" in club.board.text
    assert not club.said("made no move")


async def test_an_abandoned_game_says_whose_loss_stands(club):
    await club.start(club.ada, club.bob, cpus=1)
    question = await club.type(club.bob, "resign")
    assert "The game goes on" in question.text
    await club.tap(club.bob, "Resign", question)
    assert "no say" in (await club.type(club.bob, "abandon")).text
    question = await club.type(club.ada, "abandon")
    assert "a loss for **Bob**" in question.text
    await club.tap(club.ada, "End the game", question)
    assert "Bob −73" in club.board.text


async def test_the_lobby_says_whether_the_game_is_rated_and_why_not(club):
    await club.type(club.ada, "new")
    assert "Not rated until two people" in club.board.text
    await club.type(club.bob, "join")
    for choice, line in [
        ("Make it a friendly", "Not rated: the host has made it a friendly"),
        ("Make it a rated", "📈 Rated"),
        ("Turn hints on", "Not rated: hints are on"),
        ("Forfeit after 2", "Missing 2 turns forfeits"),
    ]:
        await club.pick(club.ada, HOST_MENU, choice)
        assert line in club.board.text


async def test_a_table_that_allows_one_missed_turn_warns_of_it(club):
    await club.start(club.ada, club.bob, missed_turns=1)
    assert "After 1 turn with no move you forfeit" in (await club.type(club.sam, "rules")).text
    await club.pass_turn(club.ada)
    await club.wait(DAY - HOUR)
    assert club.said("you forfeit and the game ends")
    await club.wait(HOUR)
    assert club.said("has missed 1 turn. That is a forfeit.")
    assert "**Bob** (forfeited by missed turns)" in club.board.text
    assert "Ada ±0, Bob −73\n-# No rating rises" in club.board.text


async def test_those_who_are_level_share_a_line_of_the_ranking(club):
    await club.start(club.ada, club.bob, club.sam, missed_turns=1)
    await club.pass_turn(club.ada)
    await club.wait(2 * DAY)
    [line] = [each for each in club.board.text.splitlines() if each.startswith("2. ")]
    assert all(each in line for each in ("Bob", "level with", "Sam"))


async def test_a_moderator_awards_a_game_for_all_to_see(club):
    mo = club.member("Mo_", manage_channels=True)
    await club.start(club.ada, club.bob)
    assert "Manage Channels" in (await club.type(club.ada, "award", player=club.ada)).text
    assert "No such person" in (await club.type(mo, "award", player=club.sam)).text
    question = await club.tap(mo, "Bob", await club.type(mo, "award"))
    await club.tap(mo, "Award the game", question)
    assert club.said(r"**Mo\_** awarded the game to Bob.")
    assert "**Bob** wins\nAwarded by a ruling." in club.board.text


async def test_a_forfeit_that_ends_the_game_offers_no_way_back(club):
    await club.start(club.ada, club.bob, map="duel", turn_time="1h", missed_turns=1)
    await club.wait(HOUR + 60)
    [notice] = club.said("That is a forfeit.")
    assert not notice.buttons


async def test_a_moderator_cannot_wipe_or_win_their_own_rated_game(club):
    kim = club.member("Kim", manage_channels=True)
    await club.start(kim, club.bob, map="duel", turn_time="1h")
    assert "you would win by it" in (await club.type(kim, "kick", player=club.bob)).text
    await club.tap(kim, "End the game", await club.type(kim, "abandon"))
    assert (await club.game()).is_open
    assert club.said("Still to agree: Bob")


async def test_a_moderator_can_still_end_their_own_friendly(club):
    kim = club.member("Kim", manage_channels=True)
    await club.start(kim, club.bob, map="duel", friendly=True)
    assert "Remove Bob?" in (await club.type(kim, "kick", player=club.bob)).text
    await club.tap(kim, "End the game", await club.type(kim, "abandon"))
    assert not (await club.game()).is_open


async def test_coming_back_does_not_turn_votes_for_a_loss_into_votes_for_none(club):
    await club.start(club.bob, club.ada, club.sam, map="duel", turn_time="1h", missed_turns=1)
    await club.wait(HOUR + 60)
    await club.tap(club.ada, "End the game", await club.type(club.ada, "abandon"))
    await club.type(club.bob, "back")
    await club.tap(club.bob, "End the game", await club.type(club.bob, "abandon"))
    assert club.said("Still to agree: Ada and Sam")


async def test_the_last_one_not_to_concede_is_told_that_resigning_ends_the_game(club):
    await club.start(club.ada, club.bob, club.sam, map="duel")
    await club.play_rounds(2)
    await club.tap(club.bob, "Concede", await club.type(club.bob, "concede", to=club.ada))
    question = await club.type(club.sam, "resign")
    assert "The game ends at once, and Ada wins." in question.text
    await club.tap(club.sam, "Resign", question)
    assert "- Loss, in place 2 (+" in (await club.type(club.bob, "stats")).text
