from bot.tables.model.objections import Objection
from bot.tables.model.pending import Order, OrderKind, Setback
from bot.tables.rules import queued_orders
from engine.refusal import Reason
from tests.bot.tables.bare_tables import refused


async def queue_quiet_turn(bare, user):
    """Returns the territory on which the armies will go."""
    orders = await bare.quiet_turn(user)
    await bare.ask(user, queued_orders.queue_line, line="place; done", orders=orders)
    return orders[0].target


async def test_queued_orders_are_played_as_their_turn_comes(bare):
    before = await bare.start()
    target = await queue_quiet_turn(bare, 2)
    game = (await bare.pass_turn(1)).game
    assert (game.awaited(), game.state.round, game.table.plans) == (1, 2, {})
    gained = game.state.armies_of(1) - before.state.armies_of(1)
    assert game.state.armies[target] - before.state.armies[target] == gained >= 3


async def test_orders_are_held_back_if_a_territory_in_them_changed_hands(bare):
    await bare.start()
    target = await queue_quiet_turn(bare, 2)
    async with bare.tables.changing(bare.game_id) as change:
        change.game.state.owner[target] = 0
    game = (await bare.pass_turn(1)).game
    plan = game.table.plans[2]
    assert (game.awaited(), plan.setback, plan.spoilt_by) == (2, Setback.CHANGED_HANDS, target)
    assert (await bare.pass_turn(2)).game.table.plans == {}


async def test_withdrawn_orders_are_not_played(bare):
    await bare.start()
    await queue_quiet_turn(bare, 2)
    await bare.ask(2, queued_orders.unqueue)
    assert (await bare.pass_turn(1)).game.awaited() == 2


async def test_the_person_on_turn_cannot_queue(bare):
    await bare.start()
    with refused(Objection.TURN_HAS_COME):
        await queue_quiet_turn(bare, 1)


async def test_a_line_with_a_mistake_plays_none_of_its_orders(bare):
    before = await bare.start()
    own, other = (before.state.territories_of(seat)[0] for seat in (0, 1))
    orders = [Order(deed=OrderKind.PLACE, target=each, amount=1) for each in (own, other)]
    with refused(Reason.NOT_YOURS):
        await bare.ask(1, queued_orders.play_line, orders=orders)
    assert await bare.game() == before
