"""Games full of departures, which the stateful test's short runs seldom play to the end."""

from contextlib import suppress
from functools import partial
from random import Random

import pytest

from bot.tables.model.durations import HOUR
from bot.tables.rules import awards, ending, moves, substitutes
from engine.options import Level, Options, Teams
from engine.record import verify
from engine.refusal import Refusal
from tests.bot.tables.bare_tables import MODERATOR
from tests.bot.tables.random_play import is_fair

GAMES = 8


async def do_something(bare, game, chance):
    people = [each.user_id for each in game.table.entrants if each.user_id]
    user, other = chance.choice(people), chance.choice(people)
    seat = chance.randrange(len(game.table.entrants))
    weights = {
        partial(bare.pass_turn, game.awaited() or user): 30,
        partial(bare.wait, HOUR if game.awaited() else 2): 10,
        partial(bare.ask, user, moves.resign): 3,
        partial(bare.ask, user, substitutes.come_back): 3,
        partial(bare.ask, user, substitutes.concede, winner=other): 2,
        partial(bare.ask, user, ending.abandon): 3,
        partial(bare.ask, chance.randint(11, 14), substitutes.ask_for_seat, seat=seat): 6,
        partial(bare.ask, MODERATOR, substitutes.kick, user_id=user): 1,
        partial(bare.ask, MODERATOR, awards.award, seat=seat): 0.5,
        partial(bare.tables.close_channel, 1): 0.5,
    }
    [deed] = chance.choices(list(weights), list(weights.values()))
    if deed.func != bare.pass_turn or game.awaited():
        with suppress(Refusal):
            await deed()


@pytest.mark.parametrize("seed", range(3))
async def test_no_way_of_leaving_wipes_a_loss_or_makes_a_win_out_of_nothing(bare, seed):
    chance = Random(seed)
    for _ in range(GAMES):
        teams = chance.choice([None, None, Teams.TWO_OF_TWO])
        seats, cpus = teams.seats if teams else chance.randint(2, 4), chance.randint(0, 1)
        game = await bare.start(
            seats - cpus,
            Options(teams=teams, rounds=4),
            cpus=cpus,
            level=Level.EASY,
            missed_turns=chance.randint(1, 3),
        )
        while game.is_open:
            await do_something(bare, game, chance)
            game = await bare.game()
            await is_fair(bare, game)
        record = await bare.tables.record(game)
        assert verify(record.to_json()).winner == game.state.winner
