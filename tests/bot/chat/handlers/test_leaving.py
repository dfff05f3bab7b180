"""Resigning and abandoning."""

import json

import pytest

from bot.tables.model.table import Status
from engine.position import Phase


async def resign(club, person):
    await club.tap(person, "Resign", await club.type(person, "resign"))


async def abandon(club, person):
    label = "End the game" if (await club.game()).has_started else "Close the lobby"
    return await club.tap(person, label, await club.type(person, "abandon"))


async def status(club):
    return (await club.game()).status


@pytest.mark.parametrize("command", ["resign", "abandon"])
async def test_both_ask_first(club, command):
    await club.start(club.ada, cpus=1)
    before = await club.game()
    question = await club.type(club.ada, command)
    assert question.private
    await club.tap(club.ada, "Keep playing", question)
    assert await club.game() == before


@pytest.mark.parametrize("moment", ["armies in hand", "move-in pending", "setup"])
async def test_resigning_on_turn_lets_a_cpu_finish_it(club, moment):
    await club.start(club.ada, club.bob, setup="claim" if moment == "setup" else "quick")
    await club.drop_fair_play()
    if moment == "move-in pending":
        await club.arrange("0: ohio 20 | 1: texas 200")
        await club.type(club.ada, "blitz", target="indiana")
        assert (await club.game()).state.phase is Phase.OCCUPY
    await resign(club, club.ada)
    await club.let_cpus_play()
    assert await club.on_turn() is club.bob
    assert club.pings() == [club.bob.id]
    assert any("resigned. A normal CPU plays" in each.text for each in club.messages())
    assert "(resigned)" in club.board.text


async def test_resigning_off_turn_leaves_the_turn_and_ends_the_right_to_the_hand(club):
    await club.start(club.ada, club.bob)
    await club.drop_fair_play()
    await club.arrange("0: ohio 3, maine 50", hands={1: "texas"})
    await resign(club, club.bob)
    assert await club.on_turn() is club.ada
    await club.tap(club.ada, "End turn")
    await club.let_cpus_play()
    assert await club.on_turn() is club.ada
    assert "You resigned" in (await club.type(club.bob, "cards")).text
    assert club.dms(club.bob) == []


async def test_someone_alone_with_cpus_abandons_and_the_seed_is_shown(club):
    await club.start(club.ada, cpus=2)
    old = club.tapping(club.ada, "My cards")
    await abandon(club, club.ada)
    game = await club.game()
    assert (game.status, game.cpu_due_at) == (Status.ABANDONED, None)
    assert game.state.seed in club.board.text
    [answer] = await club.together(old)
    assert "over" in answer.text

    await club.type(club.bob, "new")
    [export] = (await club.type(club.sam, "export")).files.values()
    assert json.loads(export)["seed"] == game.state.seed


async def test_with_other_people_everyone_must_agree(club):
    await club.start(club.ada, club.bob, cpus=1)
    assert "Only the people playing" in (await club.type(club.sam, "abandon")).text
    assert "vote is in" in (await abandon(club, club.ada)).text
    assert "1 person must still agree" in (await club.type(club.ada, "abandon")).text
    vote = club.messages()[-1]
    assert "Still to agree: Bob" in vote.text
    assert await status(club) is Status.PLAYING

    await club.restart()
    await club.tap(club.bob, "End the game", await club.tap(club.bob, "Agree", vote))
    assert await status(club) is Status.ABANDONED


async def test_a_vote_lapses_after_the_next_round(club):
    await club.start(club.ada, club.bob)
    await abandon(club, club.ada)
    for person in (club.ada, club.bob) * 2:
        game = await club.game()
        await club.type(person, "place", territory=game.state.territories_of(game.state.seat)[0])
        await club.type(person, "done")
    await abandon(club, club.bob)
    assert await status(club) is Status.PLAYING


@pytest.mark.parametrize("started", [False, True])
async def test_a_moderator_can_always_free_the_channel(club, started):
    await club.type(club.ada, "new")
    await club.type(club.bob, "join")
    if started:
        await club.type(club.ada, "start")
    await abandon(club, club.member("Mo", manage_channels=True))
    assert await status(club) is Status.ABANDONED
    assert not (await club.type(club.sam, "new")).private


async def test_an_old_question_cannot_end_the_next_game(club):
    await club.start(club.ada, cpus=1)
    question = await club.type(club.ada, "abandon")
    await abandon(club, club.ada)
    await club.start(club.ada, cpus=1)
    assert "over" in (await club.tap(club.ada, "End the game", question)).text
    assert await status(club) is Status.PLAYING


@pytest.mark.parametrize("moved", [True, False])
async def test_a_resigners_own_moves_are_told_before_the_news_and_the_cpus_after(club, moved):
    await club.start(club.ada, club.bob)
    await club.drop_fair_play()
    await club.arrange("0: ohio 20 | 1: texas 200", phase=Phase.REINFORCE, in_hand=3)
    if moved:
        await club.type(club.ada, "place", territory="ohio")
    await resign(club, club.ada)
    await club.let_cpus_play()
    _, own, news, cpus, _ping, _board = (each.text for each in club.messages())
    assert own.endswith("**Ada** placed 3 on Ohio." if moved else "**Ada** made no move.")
    assert "resigned" in news
    assert "**Ada** took" in cpus


async def test_a_lobby_is_closed_in_words_of_its_own(club):
    await club.type(club.ada, "new")
    await club.tap(club.ada, "Close the lobby", await club.type(club.ada, "abandon"))
    assert await status(club) is Status.ABANDONED
    assert "lobby was closed" in club.messages()[-1].text
