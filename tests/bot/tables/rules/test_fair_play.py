"""No way of leaving wipes a loss, or makes a win out of nothing."""

from functools import partial

import pytest

from bot.tables.model.durations import DAY, HOUR
from bot.tables.model.objections import Objection
from bot.tables.model.table import Caller, Status
from bot.tables.rules import awards, ending, forgetting, lobby, moves, substitutes
from bot.tables.rules.results import placings
from bot.tables.storage.ratings import MODEL, Tally
from engine.events import Victory
from engine.options import Level, Options, Teams
from engine.refusal import Reason
from tests.bot.tables.bare_tables import MODERATOR, refused
from tests.bot.tables.rules.test_results import knock_out

NEWCOMER = 7


async def changes(bare):
    return await bare.tables.ratings.changes_in(bare.game_id)


async def records(bare):
    """Each person's wins and games in `/stats`."""
    found = {user: await bare.tables.ratings.tallies(1, user) for user in range(1, NEWCOMER + 1)}
    return {user: (each.wins, each.games) for user in found for each in found[user].values()}


async def leaderboard(bare):
    leaders = await bare.tables.ratings.leaders(1, 10)
    return {each.user_id: (each.wins, each.games) for each in leaders}


async def ranks(bare):
    return {each.user_id: each.side for each in placings(await bare.game())}


async def test_whoever_is_left_in_a_resigned_duel_wins_everywhere(bare):
    await bare.start()
    await bare.play_rounds(2)
    game = (await bare.ask(2, moves.resign)).game
    assert (game.status, game.table.victory) == (Status.FINISHED, Victory.FORFEIT)
    assert game.state.winners() == (0,)
    assert await changes(bare) == {1: 138, 2: -73}
    assert await records(bare) == await leaderboard(bare) == {1: (1, 1), 2: (0, 1)}


@pytest.mark.parametrize("turns", [1, 3])
@pytest.mark.parametrize("leave", [moves.resign, partial(substitutes.concede, winner=1)])
async def test_a_win_before_each_side_has_played_two_turns_raises_no_rating(bare, turns, leave):
    await bare.start()
    for turn in range(turns):
        await bare.pass_turn(1 + turn % 2)
    await bare.ask(2, leave)
    assert await changes(bare) == {1: 0, 2: -73}
    assert await records(bare) == await leaderboard(bare) == {1: (1, 1), 2: (0, 1)}


async def test_a_game_with_no_move_in_it_has_a_loser_and_no_winner(bare):
    await bare.start()
    game = (await bare.ask(2, moves.resign)).game
    assert (game.status, game.state.winner) == (Status.FINISHED, None)
    assert [(each.user_id, each.won) for each in placings(game)] == [(1, False), (2, False)]
    assert await changes(bare) == {2: -73}
    assert await records(bare) == await leaderboard(bare) == {2: (0, 1)}


@pytest.mark.parametrize("missed_turns", [1, 3])
async def test_a_no_show_loses_and_pays_nobody(bare, missed_turns):
    await bare.start(missed_turns=missed_turns)
    for _ in range(missed_turns):
        await bare.pass_turn(1)
        await bare.wait(HOUR)
    assert (await bare.game()).state.winner == 0
    assert await changes(bare) == {1: 0, 2: -73}


async def test_one_no_show_does_not_spoil_the_game_of_the_others(bare):
    await bare.start(people=3, missed_turns=2)
    for _ in range(2):
        await bare.pass_turn(1)
        await bare.pass_turn(2)
        await bare.wait(HOUR)
    await bare.ask(2, moves.resign)
    assert await ranks(bare) == {1: 0, 2: 1, 3: 2}
    assert (await changes(bare))[1] > 0


async def test_no_shows_of_one_round_are_level(bare):
    await bare.start(people=3, missed_turns=1)
    await bare.pass_turn(1)
    await bare.wait(2 * HOUR)
    assert await ranks(bare) == {1: 0, 2: 1, 3: 1}
    found = await changes(bare)
    assert found[2] == found[3] < 0


async def test_the_third_of_five_to_resign_gains_nothing(bare):
    await bare.start(people=5)
    await bare.play_rounds(2)
    for user in (5, 4, 3, 2):
        await bare.ask(user, moves.resign)
    found = await changes(bare)
    assert found.pop(1) > 0 >= max(found.values())
    assert await ranks(bare) == {1: 0, 2: 1, 3: 2, 4: 3, 5: 4}


async def test_forfeiting_to_a_far_stronger_player_raises_no_rating(bare):
    await bare.tables.database.execute(
        "INSERT INTO ratings (guild_id, user_id, name, mu, sigma, points, games, wins)"
        " VALUES (1, 1, 'User 1', ?, 1, 3000, 50, 50)",
        (MODEL.mu + 40,),
    )
    await bare.start()
    await bare.play_rounds(2)
    await bare.ask(2, moves.resign)
    assert (await changes(bare))[2] <= 0


async def expire(bare):
    await bare.wait(27 * DAY)
    await bare.wait(3 * DAY)


async def all_agree(bare):
    await bare.ask(1, ending.abandon)
    await bare.ask(2, ending.abandon)


@pytest.mark.parametrize(
    "end",
    [
        all_agree,
        expire,
        lambda bare: bare.ask(MODERATOR, ending.abandon),
        lambda bare: bare.tables.close_channel(1),
    ],
)
async def test_losses_stand_however_the_game_is_ended(bare, end):
    await bare.start(people=5, turn_seconds=None)
    await bare.ask(3, moves.resign)
    await bare.ask(NEWCOMER, substitutes.ask_for_seat, seat=2)
    await bare.ask(MODERATOR, substitutes.kick, user_id=NEWCOMER)
    await bare.ask(4, moves.resign)
    await knock_out(bare, 5)
    await end(bare)
    assert (await bare.game()).status is Status.ABANDONED
    lost = dict.fromkeys((3, NEWCOMER, 4, 5), (0, 1))
    assert await records(bare) == await leaderboard(bare) == lost
    assert max((await changes(bare)).values()) <= 0


async def test_whoever_has_forfeited_cannot_abandon_and_loses_to_cpus_too(bare):
    await bare.start(cpus=2, level=Level.EASY)
    await bare.ask(1, moves.resign)
    with refused(Objection.NO_SAY_AFTER_FORFEIT):
        await bare.tables.request(bare.game_id, Caller(1, "", -1, moderator=True), ending.abandon)
    await bare.ask(2, moves.resign)
    with refused(Objection.NO_SAY_AFTER_FORFEIT):
        await bare.ask(1, ending.abandon)
    await bare.tables.request(bare.game_id, Caller(1, "", -2, moderator=True), ending.abandon)
    assert await bare.tables.ratings.tallies(1, 1) == {Level.EASY: Tally(games=1, wins=0)}
    assert (await changes(bare))[1] < 0


async def test_whoever_comes_back_can_win_but_gains_nothing_from_the_cpus_turns(bare):
    await bare.start(people=3, missed_turns=1)
    await bare.wait(HOUR)
    await bare.play_rounds(2)
    await bare.ask(1, substitutes.come_back)
    await bare.play_rounds(3)
    await bare.ask(2, moves.resign)
    await bare.ask(3, moves.resign)
    assert (await changes(bare))[1] == 0
    assert await records(bare) == await leaderboard(bare) == {1: (1, 1), 2: (0, 1), 3: (0, 1)}


async def test_a_newcomer_gains_nothing_from_a_seat_that_they_have_not_played(bare):
    await bare.start(people=3)
    await bare.play_rounds(2)
    await bare.ask(2, moves.resign)
    await bare.ask(NEWCOMER, substitutes.ask_for_seat, seat=1)
    await bare.ask(1, moves.resign)
    await bare.ask(3, moves.resign)
    assert (await changes(bare))[NEWCOMER] == 0
    assert await ranks(bare) == {NEWCOMER: 0, 3: 1, 1: 2, 2: 3}


async def test_whoever_leaves_a_winning_team_loses(bare):
    game = await bare.start(people=4, options=Options(teams=Teams.TWO_OF_TWO))
    await bare.play_rounds(2)
    users = [each.user_id for each in game.table.entrants]
    for seat in (0, 1, 3):
        await bare.ask(users[seat], moves.resign)
    assert [user for user, (wins, _) in (await records(bare)).items() if wins] == [users[2]]
    assert [user for user, points in (await changes(bare)).items() if points > 0] == [users[2]]


async def test_teammates_who_resign_one_after_the_other_lose_alike(bare):
    game = await bare.start(people=4, options=Options(teams=Teams.TWO_OF_TWO))
    await bare.play_rounds(2)
    first, second = (game.table.entrants[seat].user_id for seat in (0, 2))
    for user in (first, second):
        await bare.ask(user, moves.resign)
    found = await changes(bare)
    assert found[first] == found[second] < 0


async def test_being_forgotten_takes_no_win_from_the_opponent(bare):
    await bare.start()
    await bare.play_rounds(2)
    await forgetting.forget(bare.tables, bare.tables.database, 2)
    assert await changes(bare) == {1: 138}
    assert await records(bare) == await leaderboard(bare) == {1: (1, 1)}


async def test_a_draw_is_nobodys_win_and_treats_both_alike(bare):
    await bare.start(options=Options(rounds=2))
    await bare.play_rounds(1)
    await bare.pass_turn(1)
    async with bare.tables.changing(bare.game_id) as change:
        state = change.game.state
        state.armies[state.territories_of(0)[0]] += 100
        state.reserve[1] = state.armies_of(0) - state.armies_of(1)
    await bare.pass_turn(2)
    assert await ranks(bare) == {1: 0, 2: 0}
    found = await changes(bare)
    assert found[1] == found[2]
    assert await records(bare) == {1: (0, 1), 2: (0, 1)}


async def test_a_friendly_is_counted_but_not_rated_and_so_is_its_rematch(bare):
    await bare.open("usa", Options(), people=2, missed_turns=2)
    with refused(Objection.HOST_ONLY):
        await bare.ask(2, lobby.set_friendly, friendly=True)
    await bare.ask(1, lobby.set_friendly, friendly=True)
    await bare.ask(1, lobby.start)
    with refused(Objection.ALREADY_STARTED):
        await bare.ask(1, lobby.set_friendly, friendly=False)
    await bare.pass_turn(1)
    game = (await bare.ask(2, moves.resign)).game
    assert (await records(bare), await leaderboard(bare)) == ({1: (1, 1), 2: (0, 1)}, {})
    again = await bare.tables.rematch(bare.caller(1), game, game.map)
    assert (again.table.friendly, again.table.missed_turns) == (True, 2)


async def test_a_moderator_awards_a_game_to_someone_else_who_plays_on(bare):
    await bare.start(people=3)
    await bare.play_rounds(2)
    await bare.ask(3, moves.resign)
    with refused(Objection.MODERATOR_ONLY):
        await bare.ask(1, awards.award, seat=0)
    with refused(Reason.FORFEITED):
        await bare.ask(MODERATOR, awards.award, seat=2)
    with refused(Objection.AWARD_TO_SELF):
        own = partial(awards.award, seat=1)
        await bare.tables.request(bare.game_id, Caller(2, "", -1, moderator=True), own)
    game = (await bare.ask(MODERATOR, awards.award, seat=1)).game
    assert (game.table.victory, game.wake_at) == (Victory.AWARDED, None)
    assert await leaderboard(bare) == {2: (1, 1), 1: (0, 1), 3: (0, 1)}
    with refused(Objection.ENDED):
        await bare.ask(MODERATOR, awards.award, seat=0)


async def test_a_game_from_before_fair_play_goes_on_as_it_did(bare):
    await bare.start()
    await bare.drop_fair_play()
    await bare.ask(2, moves.resign)
    assert (await bare.ask(1, moves.resign)).game.is_open
    await bare.ask(2, ending.abandon)
    assert await records(bare) == {}
