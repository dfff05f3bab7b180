from bot.tables.model import clock
from bot.tables.model.durations import DAY, HOUR, MINUTE
from bot.tables.model.messages import BoardDue, News
from bot.tables.model.objections import Objection
from bot.tables.model.pending import Pause
from bot.tables.rules import pauses, substitutes
from tests.bot.tables.bare_tables import MODERATOR, NEW_YEAR, news_in, refused


def deadline(change):
    return clock.deadline(change.game.table) - NEW_YEAR


async def test_a_pause_takes_everyone_and_one_person_ends_it(bare):
    await bare.start()
    await bare.wait(10 * MINUTE)
    assert (await bare.ask(1, pauses.pause)).game.table.paused is None
    assert (await bare.ask(2, pauses.pause)).game.table.paused is Pause.AGREED
    assert news_in(await bare.wait(DAY)) == [News.PAUSED]
    assert deadline(await bare.ask(2, pauses.resume)) == DAY + HOUR


async def test_a_moderators_pause_takes_everyone_to_end(bare):
    await bare.start()
    await bare.ask(MODERATOR, pauses.pause)
    assert (await bare.ask(1, pauses.resume)).game.table.paused is Pause.BY_MODERATOR
    assert (await bare.ask(2, pauses.resume)).game.table.paused is None


async def test_a_resumed_turn_has_at_least_a_quarter_of_its_time(bare):
    await bare.start()
    await bare.wait(59 * MINUTE)
    await bare.ask(MODERATOR, pauses.pause)
    assert deadline(await bare.ask(MODERATOR, pauses.resume)) == (59 + 15) * MINUTE


async def test_a_holiday_moves_the_deadline_and_unused_days_are_kept(bare):
    await bare.start()
    assert deadline(await bare.ask(1, pauses.go_away, seconds=4 * DAY)) == 4 * DAY + HOUR
    await bare.wait(DAY)
    assert deadline(await bare.ask(1, substitutes.come_back)) == DAY + HOUR
    with refused(Objection.AWAY_TOO_LONG, left=9 * DAY):
        await bare.ask(1, pauses.go_away, seconds=10 * DAY)


async def test_the_clock_stands_still_while_the_bot_cannot_post(bare):
    await bare.tables.set_shut_out(await bare.start(), shut_out=True)
    assert await bare.wait(DAY) == [BoardDue(anew=True)]
    await bare.tables.set_shut_out(await bare.game(), shut_out=False)
    assert clock.deadline((await bare.game()).table) == NEW_YEAR + DAY + HOUR


async def test_a_game_without_a_clock_cannot_be_paused(bare):
    await bare.start(turn_seconds=None)
    with refused(Objection.NO_CLOCK):
        await bare.ask(1, pauses.pause)
