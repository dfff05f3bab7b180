from bot.tables.model import clock
from bot.tables.model.durations import HOUR, MINUTE
from bot.tables.model.messages import BoardDue
from bot.tables.model.objections import Objection
from bot.tables.rules import moves
from engine.actions import Place
from tests.bot.tables.bare_tables import NEW_YEAR, refused


async def deadline(bare):
    return clock.deadline((await bare.game()).table) - NEW_YEAR


async def place_one(bare):
    await bare.ask(1, moves.move, decide=lambda view: Place(view.territories_of(0)[0], 1))


async def test_each_turn_gets_the_whole_time(bare):
    await bare.start()
    assert await deadline(bare) == HOUR
    await bare.wait(10 * MINUTE)
    await bare.pass_turn(1)
    assert await deadline(bare) == 70 * MINUTE


async def test_a_turn_runs_out_at_its_deadline_and_no_sooner(bare):
    await bare.start()
    await bare.wait(HOUR - 1)
    assert (await bare.game()).awaited() == 1
    await bare.wait(1)
    assert ((await bare.game()).awaited(), await deadline(bare)) == (2, 2 * HOUR)


async def test_a_last_moment_move_earns_two_minutes_once(bare):
    await bare.start()
    bare.now += HOUR - 10
    await place_one(bare)
    assert await deadline(bare) == HOUR + 110
    bare.now += 2 * MINUTE
    with refused(Objection.TIME_UP):
        await place_one(bare)


async def test_the_time_for_which_the_bot_was_stopped_is_given_back(bare):
    await bare.start()
    await bare.wait(10 * MINUTE)
    await bare.shut_down()
    bare.now += 5 * HOUR
    await bare.start_up()
    assert await bare.wait() == [BoardDue()]
    assert ((await bare.game()).awaited(), await deadline(bare)) == (1, 6 * HOUR)
