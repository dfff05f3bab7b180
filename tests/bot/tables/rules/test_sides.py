from bot.tables.model.objections import Objection
from bot.tables.rules import line_up, lobby, sides
from bot.tables.rules.forgetting import forget
from engine.options import Options, Teams
from tests.bot.tables.bare_tables import refused

PAIRS = Options(teams=Teams.TWO_OF_TWO)


async def listed(bare):
    table = (await bare.game()).table
    return [{each.user_id or "cpu" for each in side if each} for side in sides.sides(table)]


async def test_people_start_on_the_sides_that_they_chose(bare):
    await bare.open("usa", PAIRS, 1)
    for user, side in ((2, 1), (3, 1)):
        await bare.ask(user, sides.choose, side=side)
    with refused(Objection.SIDE_FULL):
        await bare.ask(4, sides.choose, side=1)
    with refused(Objection.ON_THAT_SIDE):
        await bare.ask(3, sides.choose, side=1)
    assert await listed(bare) == [{1}, {2, 3}]
    await bare.ask(4, lobby.join)
    game = (await bare.ask(1, lobby.start)).game
    assert set(map(game.user_at, game.state.team_of(game.seat_of(2)))) == {2, 3}


async def test_a_cpu_gives_way(bare):
    await bare.open("usa", PAIRS, 2)
    for _ in range(2):
        await bare.ask(1, lobby.add_cpu)
    await bare.ask(2, sides.choose, side=1)
    assert await listed(bare) == [{1, "cpu"}, {2, "cpu"}]


async def test_whoever_leaves_or_is_forgotten_moves_nobody_and_keeps_no_place(bare):
    await bare.open("usa", PAIRS, 2)
    await bare.ask(2, sides.choose, side=1)
    await bare.ask(3, sides.choose, side=0)
    await bare.ask(4, sides.choose, side=1)
    await bare.ask(3, lobby.leave)
    await forget(bare.tables, bare.tables.database, 1)
    assert await listed(bare) == [set(), {2, 4}]
    assert line_up.invited(await bare.game()) == []
