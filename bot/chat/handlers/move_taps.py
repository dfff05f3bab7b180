"""Moves made with buttons and menus, on the public board or a private one."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot.chat.messages.controls import TYPE_IT, Choice, Screen, Verb
from bot.chat.messages.widgets import line, number_form
from bot.chat.receiving.context import Context, TapHandler, Taps
from bot.chat.screens import hand
from bot.parsing import move_arguments
from bot.tables.model.objections import Objection
from bot.tables.rules import moves
from bot.tables.view import TableView
from bot.words import cards, orders
from bot.words.input_reasons import InputReason
from engine import actions
from engine.refusal import Refusal
from engine.view import View

Read = Callable[[View, Choice, str], actions.Action]


async def _own_turn(context: Context) -> TableView:
    game = await context.game()
    moves.seat_on_turn(game, context.caller.user_id, context.stamp)
    return game


async def _commit(context: Context, decide: moves.Decide) -> TableView:
    return await context.commit(partial(moves.move, decide=decide, stamp=context.stamp))


def _move(read: Read) -> TapHandler:
    async def handle(context: Context, value: str) -> None:
        if value == TYPE_IT and context.control:
            await _own_turn(context)
            await context.reply.ask(number_form(replace(context.control, argument="")))
        else:
            await context.show(
                await _commit(context, lambda view: read(view, context.choice, value))
            )

    return handle


def _target(choice: Choice) -> str:
    if choice.target is None:
        raise Refusal(InputReason.UNKNOWN_CONTROL)
    return choice.target


def _source_and_target(choice: Choice) -> tuple[str, str]:
    if choice.source is None:
        raise Refusal(InputReason.UNKNOWN_CONTROL)
    return choice.source, _target(choice)


async def _choose(context: Context, value: str) -> None:
    game = await _own_turn(context)
    context.choice = Choice.decode(value, game.map.board)
    if context.choice.close_up:
        await context.show_close_up(game)
    else:
        await context.show(game, redraw=True)


async def _set_up(context: Context, value: str) -> None:
    """Places an army on the picked territory, or shows the next page if "More…" was picked."""
    target = Choice.decode(value, (await context.game()).map.board).target
    if target is None:
        await _choose(context, value)
    else:
        await context.show(await _commit(context, lambda _: actions.Place(target)))


async def _delegate(context: Context, _: str) -> None:
    game = await context.commit(moves.delegate)
    on_a_board = context.choice.close_up or not context.reply.tapped_in_private
    await (context.show(game) if on_a_board else context.tell(game, line(orders.DELEGATED)))


async def _show_sets(context: Context, _: str) -> None:
    game = await _own_turn(context)
    if context.choice.close_up:
        context.choice = replace(context.choice, screen=Screen.TRADE)
        await context.show_close_up(game)
    else:
        await context.reply.privately(
            await hand.panel(context.tables, game, context.caller.user_id)
        )


async def _trade(context: Context, number: str) -> None:
    try:
        game = await _commit(context, lambda view: actions.Trade(view.sets()[int(number)]))
    except Refusal as refusal:
        if refusal.reason is not Objection.STALE or context.choice.close_up:
            raise
        game = await context.tables.view((await context.game()).id, context.caller.user_id)
        await context.reply.panel(
            await hand.panel(context.tables, game, context.caller.user_id, cards.OFFER_RENEWED)
        )
        return
    view = game.view(context.caller.user_id)
    if context.choice.close_up:
        await context.show(game)
    elif view.may_trade and view.sets():
        await context.conclude(
            game, await hand.panel(context.tables, game, context.caller.user_id, cards.traded(view))
        )
    else:
        await context.conclude(game, line(cards.traded(view)))


TAPS: Taps = {
    Verb.CHOOSE: _choose,
    Verb.SET_UP: _set_up,
    Verb.DELEGATE: _delegate,
    Verb.PLACE: _move(
        lambda view, choice, n: move_arguments.place(view, _target(choice), n or None)
    ),
    Verb.SETS: _show_sets,
    Verb.TRADE: _trade,
    Verb.ROLL: _move(
        lambda _, choice, n: actions.Attack(*_source_and_target(choice), int(n) if n else None)
    ),
    Verb.BLITZ: _move(
        lambda view, choice, n: move_arguments.blitz(view, *_source_and_target(choice), n or None)
    ),
    Verb.OCCUPY: _move(lambda view, _, n: move_arguments.occupy(view, n)),
    Verb.FORTIFY: _move(
        lambda view, choice, n: move_arguments.fortify(view, *_source_and_target(choice), n)
    ),
    Verb.END_TURN: _move(lambda *_: actions.EndTurn()),
    Verb.UNDO: _move(lambda *_: actions.Undo()),
}
