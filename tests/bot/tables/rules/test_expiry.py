from bot.tables.model.durations import DAY
from bot.tables.model.messages import News
from bot.tables.model.table import Status
from bot.tables.rules import expiry, lobby
from engine.options import Options
from tests.bot.tables.bare_tables import NEW_YEAR, news_in


async def test_a_lobby_closes_a_week_after_its_last_change(bare):
    await bare.open("usa", Options(), 1)
    await bare.wait(6 * DAY)
    await bare.ask(2, lobby.join)
    await bare.wait(7 * DAY - 1)
    assert (await bare.game()).status is Status.LOBBY
    await bare.wait(1)
    game = await bare.game()
    assert (game.status, game.table.expired) == (Status.ABANDONED, True)


async def test_an_idle_game_is_warned_after_27_days_and_closed_after_30(bare):
    await bare.start(turn_seconds=None)
    assert News.EXPIRING not in news_in(await bare.wait(27 * DAY - 1))
    assert news_in(await bare.wait(1)) == [News.EXPIRING]
    await bare.wait(3 * DAY - 1)
    assert (await bare.game()).is_open
    await bare.wait(1)
    assert (await bare.game()).status is Status.ABANDONED


async def test_a_move_after_the_warning_starts_the_count_again(bare):
    await bare.start(turn_seconds=None)
    await bare.wait(29 * DAY)
    game = (await bare.pass_turn(1)).game
    assert (game.table.warned_at, expiry.warning_at(game)) == (None, NEW_YEAR + (29 + 27) * DAY)
