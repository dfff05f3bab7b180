"""Challenges, closed tables, and people whom a moderator has removed."""

from functools import partial

import pytest

from bot.tables.model.messages import News
from bot.tables.model.objections import Objection
from bot.tables.model.table import Status
from bot.tables.rules import challenges, ending, lobby, moves, substitutes
from bot.tables.rules.expiry import LOBBY_LIFE
from bot.tables.rules.forgetting import forget
from engine.options import Options, Teams
from tests.bot.tables.bare_tables import HOST, MODERATOR, news_in, refused

OUTSIDER = 7


async def challenge(bare, *players, teams=None):
    arrange = partial(challenges.issue, players=players)
    await bare.open("usa", Options(teams=teams), 1, arrange=arrange)


async def accept(bare, *users):
    for user in users:
        await bare.ask(user, lobby.join)
    return await bare.game()


async def test_it_starts_with_the_last_acceptance_and_keeps_others_out(bare):
    await challenge(bare, 2, 3, HOST)
    with refused(Objection.TABLE_CLOSED):
        await accept(bare, OUTSIDER)
    with refused(Objection.NOT_CHALLENGED):
        await bare.ask(OUTSIDER, challenges.decline)
    with refused(Objection.NO_CPU_IN_CHALLENGE):
        await bare.ask(HOST, lobby.add_cpu)
    assert (await accept(bare, 2)).status is Status.LOBBY
    game = await accept(bare, 3)
    assert (sorted(game.people()), game.table.rated) == ([1, 2, 3], True)
    await bare.ask(2, moves.resign)
    with refused(Objection.TABLE_CLOSED):
        await bare.ask(OUTSIDER, substitutes.ask_for_seat, seat=game.seat_of(2))


async def test_an_open_seat_goes_to_whoever_accepts_first(bare):
    await challenge(bare, HOST)
    assert sorted((await accept(bare, OUTSIDER)).people()) == [HOST, OUTSIDER]


async def test_the_others_play_without_someone_who_declines(bare):
    await challenge(bare, 2, 3, HOST)
    await accept(bare, 2)
    await bare.ask(3, challenges.decline)
    assert sorted((await bare.game()).people()) == [1, 2]
    assert News.DECLINED in news_in(await bare.wait())


@pytest.mark.parametrize("who", [2, HOST])
async def test_a_duel_that_either_declines_is_off(bare, who):
    await challenge(bare, 2, HOST)
    await bare.ask(who, challenges.decline)
    assert (await bare.game()).status is Status.ABANDONED


async def test_one_that_nobody_answers_lapses(bare):
    await challenge(bare, 2, HOST)
    await bare.wait(LOBBY_LIFE)
    assert (await bare.game()).table.expired


async def test_an_organiser_does_not_play_and_the_players_cannot_leave_one_of_them_out(bare):
    await challenge(bare, 2, 3, 4)
    assert not ending.is_empty_lobby(await bare.game())
    await accept(bare, 2, 3)
    with refused(Objection.HOST_ONLY):
        await bare.ask(2, lobby.start)
    assert sorted((await accept(bare, 4)).people()) == [2, 3, 4]
    assert [game.id for game in await bare.tables.open_games_of(HOST)] == [bare.game_id]


@pytest.mark.parametrize("named", [(2, 3, 4), (2,)])
async def test_teams_follow_the_naming_whatever_the_order_of_accepting(bare, named):
    await challenge(bare, *named, HOST, teams=Teams("2v2"))
    await accept(bare, 2)
    await bare.ask(2, lobby.leave)
    game = await accept(bare, 3, 4, 2)
    partners = game.position().team_of(game.seat_of(HOST))
    assert set(map(game.user_at, partners)) == {HOST, 4}


@pytest.mark.parametrize("who", [HOST, 2, 3, 4])
async def test_forgetme_reaches_all_whom_a_challenge_names(bare, who):
    await challenge(bare, 2, 3, 4, 5)
    await bare.ask(3, challenges.decline)
    await accept(bare, 4)
    await bare.ask(MODERATOR, substitutes.kick, user_id=4)
    await forget(bare.tables, bare.tables.database, who)
    table = (await bare.game()).table
    assert who not in (table.host_id, *table.barred, *table.challenge.invited)
    assert who not in table.challenge.declined


async def test_the_host_closes_a_table_and_opens_it_again(bare):
    await bare.open("usa", Options(), 2)
    with refused(Objection.HOST_ONLY):
        await bare.ask(2, lobby.set_closed, closed=True)
    await bare.ask(HOST, lobby.set_closed, closed=True)
    with refused(Objection.TABLE_CLOSED):
        await accept(bare, OUTSIDER)
    await bare.ask(HOST, lobby.set_closed, closed=False)
    assert (await accept(bare, OUTSIDER)).seat_of(OUTSIDER) == 2


async def rematch(bare):
    await bare.ask(MODERATOR, ending.abandon)
    before = await bare.game()
    bare.game_id = (await bare.tables.rematch(bare.caller(HOST), before, before.map)).id


async def test_someone_removed_cannot_join_take_over_or_play_the_rematch(bare):
    await bare.open("usa", Options(), 5)
    await bare.ask(MODERATOR, substitutes.kick, user_id=5)
    with refused(Objection.BARRED):
        await accept(bare, 5)
    await bare.ask(HOST, lobby.start)
    await bare.ask(MODERATOR, substitutes.kick, user_id=4)
    seat = (await bare.game()).seat_of(4)
    for user, reason in ((5, Objection.BARRED), (4, Objection.SECOND_SEAT)):
        with refused(reason):
            await bare.ask(user, substitutes.ask_for_seat, seat=seat)
    await bare.ask(OUTSIDER, substitutes.ask_for_seat, seat=seat)
    await rematch(bare)
    for user in (4, 5):
        with refused(Objection.BARRED):
            await accept(bare, user)


async def test_the_rematch_of_a_challenge_is_for_the_same_people(bare):
    await challenge(bare, 2, HOST)
    await accept(bare, 2)
    await rematch(bare)
    with refused(Objection.TABLE_CLOSED):
        await accept(bare, OUTSIDER)
    assert (await accept(bare, 2)).seat_of(2) is not None
