"""Moves by tap, on the live board or on a private one."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot.chat.messages.controls import TYPE_IT, Choice, Screen, Verb
from bot.chat.messages.widgets import line, number_form
from bot.chat.receiving.context import TapHandler, Taps, Visit
from bot.chat.screens import hand
from bot.parsing import moves as orders
from bot.tables.model.game import Game
from bot.tables.model.objections import Objection
from bot.tables.rules import moves
from bot.words import cards
from bot.words.input_reasons import Slip
from bot.words.orders import DELEGATED
from engine import actions
from engine.refusal import Refusal
from engine.view import View

Read = Callable[[View, Choice, str], actions.Action]


async def _own_turn(visit: Visit) -> Game:
    game = await visit.game()
    moves.seat_on_turn(game, visit.caller.user_id, visit.stamp)
    return game


async def _commit(visit: Visit, decide: moves.Decide) -> Game:
    return await visit.commit(partial(moves.move, decide=decide, stamp=visit.stamp))


def _move(read: Read) -> TapHandler:
    async def handle(visit: Visit, value: str) -> None:
        if value == TYPE_IT and visit.control:
            await _own_turn(visit)
            await visit.reply.ask(number_form(replace(visit.control, argument="")))
        else:
            await visit.show(await _commit(visit, lambda view: read(view, visit.choice, value)))

    return handle


def _target(choice: Choice) -> str:
    if choice.target is None:
        raise Refusal(Slip.UNKNOWN_CONTROL)
    return choice.target


def _route(choice: Choice) -> tuple[str, str]:
    if choice.source is None:
        raise Refusal(Slip.UNKNOWN_CONTROL)
    return choice.source, _target(choice)


async def _choose(visit: Visit, value: str) -> None:
    game = await _own_turn(visit)
    visit.choice = Choice.decode(value, game.map.board)
    if visit.choice.close_up:
        await visit.show_close_up(game)
    else:
        await visit.show(game, redraw=True)


async def _set_up(visit: Visit, value: str) -> None:
    """Picking a territory is the whole move; the menu's last option only turns the page."""
    target = Choice.decode(value, (await visit.game()).map.board).target
    if target is None:
        await _choose(visit, value)
    else:
        await visit.show(await _commit(visit, lambda _: actions.Place(target)))


async def _delegate(visit: Visit, _: str) -> None:
    game = await visit.commit(moves.delegate)
    on_a_board = visit.choice.close_up or not visit.reply.tapped_in_private
    await (visit.show(game) if on_a_board else visit.tell(game, line(DELEGATED)))


async def _show_sets(visit: Visit, _: str) -> None:
    game = await _own_turn(visit)
    if visit.choice.close_up:
        visit.choice = replace(visit.choice, screen=Screen.TRADE)
        await visit.show_close_up(game)
    else:
        await visit.reply.privately(await hand.panel(visit.tables, game, visit.caller.user_id))


async def _trade(visit: Visit, number: str) -> None:
    try:
        game = await _commit(visit, lambda view: actions.Trade(view.sets()[int(number)]))
    except Refusal as refusal:
        if refusal.reason is not Objection.STALE or visit.choice.close_up:
            raise
        game = await visit.tables.store.game((await visit.game()).id)
        await visit.reply.panel(
            await hand.panel(visit.tables, game, visit.caller.user_id, cards.OFFER_RENEWED)
        )
        return
    view = game.view(visit.caller.user_id)
    if visit.choice.close_up:
        await visit.show(game)
    elif view.may_trade and view.sets():
        await visit.conclude(
            game, await hand.panel(visit.tables, game, visit.caller.user_id, cards.traded(view))
        )
    else:
        await visit.conclude(game, line(cards.traded(view)))


TAPS: Taps = {
    Verb.CHOOSE: _choose,
    Verb.SET_UP: _set_up,
    Verb.DELEGATE: _delegate,
    Verb.PLACE: _move(lambda view, choice, n: orders.place(view, _target(choice), n or None)),
    Verb.SETS: _show_sets,
    Verb.TRADE: _trade,
    Verb.ROLL: _move(lambda _, choice, n: actions.Attack(*_route(choice), int(n) if n else None)),
    Verb.BLITZ: _move(lambda view, choice, n: orders.blitz(view, *_route(choice), n or None)),
    Verb.OCCUPY: _move(lambda view, _, n: orders.occupy(view, n)),
    Verb.FORTIFY: _move(lambda view, choice, n: orders.fortify(view, *_route(choice), n)),
    Verb.END_TURN: _move(lambda *_: actions.EndTurn()),
    Verb.UNDO: _move(lambda *_: actions.Undo()),
}
