"""A CPU for someone who is away, and a vote against someone who is silent."""

from functools import partial
from random import Random

import pytest

from bot.tables.model.durations import DAY, HOUR
from bot.tables.model.messages import News
from bot.tables.model.objections import Objection
from bot.tables.rules import ending, moves, pauses, queued_orders, results, silence, substitutes
from bot.tables.rules.forgetting import forget
from engine.cpu import choose
from engine.events import Covered
from engine.options import Level, Options, Setup
from engine.record import verify
from tests.bot.tables.bare_tables import MODERATOR, news_in, refused


async def verified(bare):
    if (await bare.game()).is_open:
        await bare.ask(MODERATOR, ending.abandon)
    record = await bare.tables.record(await bare.game())
    verify(record.to_json())
    return record


async def round_after_a_week(bare, holiday, *, cpu, **settings):
    """Users 1 and 2 look in twice a day and play if they can, 3 is away, and 4 never comes."""
    await bare.start(4, **{"turn_seconds": DAY} | settings)
    await bare.ask(3, pauses.go_away, seconds=holiday, cpu=cpu)
    decide = partial(choose, level=Level.EASY, rng=Random(1))
    for half_day in range(14):
        for user in (1, 2, 3) if half_day * DAY / 2 >= holiday else (1, 2):
            while (game := await bare.game()).awaited() == user:
                await bare.ask(user, moves.move, decide=decide)
            if (wait := silence.open_vote(game)) and user not in wait.votes_out:
                await bare.ask(user, silence.vote, silent=wait.user_id)
        await bare.wait(DAY / 2)
    return (await bare.game()).state.round


async def test_a_holiday_and_a_no_show_do_not_stall_four_seats(bare):
    assert await round_after_a_week(bare, 7 * DAY, cpu=True) >= 9
    state = (await bare.game()).state
    assert set(state.missed) == {3}
    assert Covered(2) in (await verified(bare)).events


async def test_the_cpu_plays_only_while_the_holiday_lasts_and_marks_the_seat(bare):
    await bare.start()
    await bare.ask(1, pauses.go_away, seconds=DAY, cpu=True)
    await bare.wait(60)
    game = await bare.game()
    assert (game.awaited(), game.state.missed, game.table.played_by_cpu) == (2, (), {0})
    await bare.ask(1, substitutes.come_back)
    assert (await bare.pass_turn(2)).game.awaited() == 1


async def test_a_game_that_everyone_leaves_to_a_cpu_waits_for_the_first_to_return(bare):
    await bare.start()
    await bare.ask(2, pauses.go_away, seconds=DAY, cpu=True)
    await bare.ask(1, pauses.go_away, seconds=3 * DAY, cpu=True)
    await bare.wait(DAY - 1)
    assert (await bare.game()).awaited() == 1
    await bare.wait(60)
    assert (await bare.game()).awaited() == 2


async def test_the_cpu_finishes_a_setup_too(bare):
    await bare.start(options=Options(setup=Setup.CLAIM))
    await bare.ask(1, pauses.go_away, seconds=DAY, cpu=True)
    await bare.wait(60)
    assert (await bare.game()).awaited() == 2
    await verified(bare)


async def until_the_vote(bare):
    assert news_in(await bare.wait(2 * DAY - 1)) == []
    assert news_in(await bare.wait(1)) == [News.SILENT]
    with refused(Objection.NOT_SILENT):
        await bare.ask(3, silence.vote, silent=(await bare.game()).awaited())
    assert news_in(await bare.wait(DAY)) == [News.VOTE_OUT]


async def test_after_a_warning_most_of_the_others_can_vote_someone_out(bare):
    await bare.start(4, turn_seconds=None)
    await until_the_vote(bare)
    for user, reason in ((1, Objection.OWN_REMOVAL), (9, Objection.SPECTATOR)):
        with refused(reason):
            await bare.ask(user, silence.vote, silent=1)
    assert (await bare.ask(2, silence.vote, silent=1)).game.awaited() == 1
    with refused(Objection.VOTED_OUT_ALREADY):
        await bare.ask(2, silence.vote, silent=1)
    change = await bare.ask(3, silence.vote, silent=1)
    assert (news_in(change.owed), change.game.people()) == ([News.VOTED_OUT], [2, 3, 4])
    await verified(bare)


async def test_a_second_no_show_blocks_the_vote_for_a_week_at_most(bare):
    await bare.start(3, turn_seconds=None)
    await until_the_vote(bare)
    await bare.ask(2, silence.vote, silent=1)
    assert news_in(await bare.wait(4 * DAY - 1)) == []
    assert news_in(await bare.wait(1)) == [News.VOTED_OUT]


async def test_time_away_ends_the_vote_and_is_not_silence(bare):
    await bare.start(3, turn_seconds=None)
    await until_the_vote(bare)
    await bare.ask(2, silence.vote, silent=1)
    await bare.ask(1, pauses.go_away, seconds=9 * DAY)
    with refused(Objection.NOT_SILENT):
        await bare.ask(3, silence.vote, silent=1)
    assert news_in(await bare.wait(9 * DAY)) == [News.AWAY]
    await until_the_vote(bare)
    assert (await bare.ask(3, silence.vote, silent=1)).game.awaited() == 1


async def test_any_move_ends_the_vote(bare):
    await bare.start(3, turn_seconds=None)
    await until_the_vote(bare)
    await bare.ask(1, moves.move, decide=partial(choose, level=Level.EASY, rng=Random(1)))
    assert silence.open_vote(await bare.game()) is None


async def test_voting_out_the_only_rival_before_any_move_wins_nothing(bare):
    await bare.start(turn_seconds=None)
    await bare.wait(2 * DAY)
    await bare.wait(DAY)
    game = (await bare.ask(2, silence.vote, silent=1)).game
    assert (game.is_open, game.state.winner) == (False, None)


async def test_nobody_is_voted_out_of_a_game_with_a_clock_even_if_it_is_paused(bare):
    await bare.start(turn_seconds=HOUR)
    await bare.ask(MODERATOR, pauses.pause)
    assert news_in(await bare.wait(9 * DAY)) == [News.PAUSED]
    with refused(Objection.NOT_SILENT):
        await bare.ask(2, silence.vote, silent=1)


async def test_what_the_others_do_meanwhile_does_not_end_the_vote(bare):
    await bare.start(5, turn_seconds=None)
    await until_the_vote(bare)
    await bare.ask(2, silence.vote, silent=1)
    await bare.ask(2, moves.resign)
    await bare.ask(3, queued_orders.queue_line, orders=await bare.quiet_turn(3), line="done")
    assert (await bare.ask(3, silence.vote, silent=1)).game.table.wait.votes_out == [3]
    await bare.ask(4, moves.resign)
    assert News.VOTED_OUT in news_in((await bare.ask(5, pauses.go_away, seconds=DAY)).owed)


async def test_downtime_does_not_use_up_the_warning(bare):
    await bare.start(3, turn_seconds=None)
    await bare.wait(2 * DAY)
    await bare.shut_down()
    bare.now += 2 * DAY
    await bare.start_up()
    assert News.VOTE_OUT not in news_in(await bare.wait(60))
    assert News.VOTE_OUT in news_in(await bare.wait(3 * DAY))


async def test_a_rival_cannot_abandon_alone_while_someone_is_away(bare):
    await bare.start(turn_seconds=None)
    await bare.ask(1, pauses.go_away, seconds=5 * DAY)
    await bare.wait(5 * DAY)
    assert (await bare.ask(2, ending.abandon)).game.is_open


@pytest.mark.parametrize(("resigner", "winner_is_rated"), [(1, True), (2, False)])
async def test_a_cpus_turns_count_as_played_but_its_win_is_not_rated(
    bare, resigner, winner_is_rated
):
    await bare.start()
    await bare.ask(1, pauses.go_away, seconds=DAY, cpu=True)
    await bare.play_rounds(3)
    winner, loser = results.placings((await bare.ask(resigner, moves.resign)).game)
    assert (winner.won, winner.may_rise, winner.rated) == (True, True, winner_is_rated)
    assert (loser.user_id, loser.rated) == (resigner, True)
    await verified(bare)


async def test_forgetme_erases_a_vote_and_a_holiday(bare):
    await bare.start(4, turn_seconds=None)
    await until_the_vote(bare)
    await bare.ask(2, silence.vote, silent=1)
    await bare.ask(2, pauses.go_away, seconds=DAY, cpu=True)
    await forget(bare.tables, bare.tables.database, 2)
    await bare.wait(9 * DAY)
    table = (await bare.game()).table
    assert (table.wait.user_id, table.wait.votes_out, table.away_with_cpu) == (1, [], [])
