import pytest

from bot.tables.model.durations import DAY
from bot.tables.model.messages import News
from bot.tables.model.objections import Objection
from bot.tables.model.table import Status
from bot.tables.rules import ending
from tests.bot.tables.bare_tables import MODERATOR, news_in, refused


async def test_ending_a_game_takes_every_player(bare):
    await bare.start()
    with refused(Objection.PLAYERS_END_GAME):
        await bare.ask(3, ending.abandon)
    assert news_in((await bare.ask(1, ending.abandon)).owed) == [News.END_VOTE]
    with refused(Objection.ALREADY_VOTED, waiting=1):
        await bare.ask(1, ending.abandon)
    game = (await bare.ask(2, ending.abandon)).game
    assert (game.status, game.wake_at, game.table.wait) == (Status.ABANDONED, None, None)


async def test_a_moderator_ends_a_game_alone(bare):
    await bare.start()
    assert (await bare.ask(MODERATOR, ending.abandon)).game.status is Status.ABANDONED


@pytest.mark.parametrize(("idle", "status"), [(DAY - 1, Status.PLAYING), (DAY, Status.ABANDONED)])
async def test_without_a_clock_whoever_stalls_for_a_day_loses_their_vote(bare, idle, status):
    await bare.start(turn_seconds=None, friendly=True)
    await bare.wait(idle)
    assert (await bare.ask(2, ending.abandon)).game.status is status


async def test_a_rated_game_cannot_be_abandoned_alone_while_the_rival_is_slow(bare):
    await bare.start(turn_seconds=None)
    await bare.wait(2 * DAY)
    assert (await bare.ask(2, ending.abandon)).game.status is Status.PLAYING


async def test_a_deleted_channel_ends_its_game_and_only_dms_are_sent(bare):
    await bare.start()
    await bare.pass_turn(1)
    await bare.tables.close_channel(1)
    assert (await bare.game()).status is Status.ABANDONED
    [alert] = await bare.wait()
    assert (alert.user_id, alert.notice.news) == (2, News.ENDED)
