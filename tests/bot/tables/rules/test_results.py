from functools import partial

import pytest

from bot.tables.rules import lobby, moves, substitutes
from bot.tables.rules.results import placings
from bot.words.looking_back import ranking
from engine.actions import Blitz
from engine.options import Level, Options
from engine.position import Phase

NEWCOMER = 7


async def knock_out(bare, user):
    """User 1, whose turn it stays, takes that user's last territory."""
    async with bare.tables.changing(bare.game_id) as change:
        state, seat = change.game.state, change.game.seat_of(user)
        state.owner |= dict.fromkeys(state.territories_of(seat), 0)
        state.owner |= {"ohio": 0, "indiana": seat}
        state.armies |= {"ohio": 500, "indiana": 1}
        state.phase, state.reserve[0], state.move_in = Phase.ATTACK, 0, None
    await bare.ask(1, partial(moves.move, decide=lambda _: Blitz("ohio", "indiana")))


async def resign(bare, user):
    await bare.ask(user, moves.resign)


async def hand_over(bare, user):
    await resign(bare, user)
    await bare.ask(NEWCOMER, partial(substitutes.ask_for_seat, seat=user - 1))


@pytest.mark.parametrize(
    ("story", "order"),
    [
        ([(knock_out, 2), (resign, 3)], [1, 4, 3, 2]),
        ([(resign, 3), (knock_out, 2)], [1, 4, 2, 3]),
        ([(knock_out, 2), (hand_over, 3), (knock_out, NEWCOMER)], [1, 4, NEWCOMER, 3, 2]),
        ([(hand_over, 3), (knock_out, 2), (resign, NEWCOMER)], [1, 4, NEWCOMER, 2, 3]),
    ],
)
async def test_the_result_the_ratings_and_the_statistics_have_one_ranking(bare, story, order):
    await bare.open("usa", Options(), people=4, cpus=1, level=Level.EASY)
    await bare.ask(1, lobby.start)
    await bare.play_rounds(2)
    for happening, user in story:
        await happening(bare, user)
    game = (await bare.ask(4, partial(substitutes.concede, winner=1))).game

    shown = [line for line in ranking(game, {}) if "User" in line]
    assert [int(line.partition("User ")[2][0]) for line in shown] == order
    changes = await bare.tables.ratings.changes_in(game.id)
    assert [each.user_id for each in placings(game)] == order
    assert (
        changes[order[0]] == max(changes.values()) > 0 > changes[order[-1]] == min(changes.values())
    )
    for user in order:
        [(level, tally)] = (await bare.tables.ratings.tallies(1, user)).items()
        assert (level, tally.games, tally.wins) == (Level.EASY, 1, user == 1)
