"""`/turn` and its form. Typed orders are played on the player's turn, and queued otherwise."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from discord import Interaction, app_commands

from bot.chat.messages.controls import Choice, Verb
from bot.chat.messages.post import Post
from bot.chat.messages.widgets import line as one_line
from bot.chat.receiving.context import Commands, Context, Shown, Taps, answering
from bot.chat.screens import orders as screens
from bot.parsing import lookup, typed
from bot.tables.model.objections import Objection
from bot.tables.model.pending import Order, OrderKind
from bot.tables.rules import moves, queued_orders
from bot.tables.view import TableView
from bot.words import commands, keywords
from bot.words import orders as words
from engine.refusal import Refusal
from engine.view import View


@app_commands.command(description=commands.TURN)
@app_commands.describe(orders=commands.WHICH_ORDERS)
async def turn(interaction: Interaction, orders: str | None = None) -> None:
    async with answering(interaction) as context:
        await (_open(context) if orders is None else _submit_line(context, orders))


async def _seated(context: Context) -> tuple[TableView, View]:
    game = await context.game()
    moves.seat_with_a_say(game, context.caller.user_id)
    return game, game.view(context.caller.user_id)


async def _open(context: Context, _: str = "") -> None:
    game, view = await _seated(context)
    if view.in_setup:
        await context.reply.privately(_planner(game, context.caller.user_id))
    elif plan := game.table.plans.get(context.caller.user_id):
        await context.reply.privately(screens.queued(game, view, plan))
    else:
        await context.reply.ask(screens.box(game, view))


async def _edit(context: Context, _: str) -> None:
    game, view = await _seated(context)
    await context.reply.ask(screens.box(game, view, _line_shown(context)))


def _line_shown(context: Context) -> str:
    return typed.clean(words.unboxed(context.reply.tapped_text(screens.LINE_ID)))


async def _submit_line(context: Context, typed_line: str) -> None:
    game, view = await _seated(context)
    line, user_id = typed.clean(typed_line), context.caller.user_id
    on_turn = moves.is_on_turn(game, user_id)
    with _showing_mistakes(game, view, line, on_turn=on_turn):
        if view.in_setup:
            await _queue_picks(context, await asyncio.to_thread(typed.read_picks, line, view))
            return
        orders = await asyncio.to_thread(typed.read_orders, line, view)
        if on_turn or context.stamp != moves.ANY_TIME:
            await _play(context, line, orders)
        else:
            queued_orders.check(orders, view)
            await context.reply.panel(screens.offer(game, view, line, orders))


@contextmanager
def _showing_mistakes(game: TableView, view: View, line: str, *, on_turn: bool) -> Iterator[None]:
    try:
        yield
    except queued_orders.Mistake as error:
        raise Shown(screens.mistake(game, view, line, error, on_turn=on_turn)) from None


async def _play(context: Context, line: str, orders: Sequence[Order]) -> None:
    # A private panel has pushed the board up and off a phone's screen.
    request = queued_orders.PlayLine(orders, context.stamp, repost=context.reply.tapped_in_private)
    game = await context.commit(request)
    if halt := request.halt:
        # Private, because anyone can read the options of a command answered in the channel.
        await context.tell(game, screens.stopped(line, halt))
    elif context.plays_in_fog(game):
        context.choice = Choice(close_up=True)
        await context.show(game)
    elif context.reply.tapped_in_private:
        await context.tell(game, one_line(words.PLAYED))
    else:
        await context.show(game)


async def _queue(context: Context, ending: str) -> None:
    game, view = await _seated(context)
    line = _line_shown(context)
    with _showing_mistakes(game, view, line, on_turn=False):
        orders = await asyncio.to_thread(typed.read_orders, line, view)
        if ending == screens.AND_END:
            done = keywords.words_for(OrderKind.DONE)[0]
            line = f"{line}; {done}"
            orders.append(Order(deed=OrderKind.DONE, span=(len(line) - len(done), len(line))))
        try:
            game = await context.commit(partial(queued_orders.queue_line, line=line, orders=orders))
        except Refusal as refusal:
            if refusal.reason is not Objection.TURN_HAS_COME:
                raise
            game = await context.tables.view(game.id, context.caller.user_id)
            raise Shown(screens.playable(game, line, words.TURN_HAS_COME)) from None
    await context.reply.panel(screens.queued(game, view, game.table.plans[context.caller.user_id]))


async def _unqueue(context: Context, _: str) -> None:
    await _seated(context)
    game = await context.commit(queued_orders.unqueue)
    in_setup = game.view().in_setup
    await context.reply.panel(
        _planner(game, context.caller.user_id) if in_setup else one_line(words.UNQUEUED)
    )


def _planner(game: TableView, user_id: int, page: int = 0, last: str | None = None) -> Post:
    view, picks = queued_orders.setup_view(game, user_id), queued_orders.picks_of(game, user_id)
    return screens.planner(game, view, picks, page, last)


async def _queue_picks(
    context: Context, picks: list[str], *, add: bool = False, page: int = 0
) -> None:
    game = await context.commit(partial(queued_orders.queue_picks, picks=picks, add=add))
    in_setup = game.is_open and game.view().in_setup
    last = next(reversed(picks), None)
    planner = (
        _planner(game, context.caller.user_id, page, last)
        if in_setup
        else one_line(words.SETUP_DONE)
    )
    await context.tell(game, planner)


async def _pick_ahead(context: Context, value: str) -> None:
    game, user_id = await context.game(), context.caller.user_id
    view, picks = queued_orders.setup_view(game, user_id), queued_orders.picks_of(game, user_id)
    argument = context.control.argument if context.control else ""
    if value.startswith(screens.PAGE):
        await context.reply.panel(_planner(game, user_id, int(value[1:])))
        return
    if value.startswith(screens.REPEAT):
        _, times, place = value.split(screens.REPEAT)
        more = [list(view.owner)[int(place)]] * int(times or view.reserve[view.viewer or 0])
    elif value.startswith(lookup.REGION_PREFIX):
        members = view.board.members[value.removeprefix(lookup.REGION_PREFIX)]
        more = [each for each in members if view.owner[each] is None and each not in picks]
    else:
        more = [lookup.territory(view.board, value)]
    await _queue_picks(context, more, add=True, page=int(argument) if argument.isdigit() else 0)


COMMANDS: Commands = (turn,)
TAPS: Taps = {
    Verb.ORDERS: _open,
    Verb.EDIT_LINE: _edit,
    Verb.SEND_LINE: _submit_line,
    Verb.PLAY_LINE: lambda context, _: _submit_line(context, _line_shown(context)),
    Verb.QUEUE_LINE: _queue,
    Verb.UNQUEUE: _unqueue,
    Verb.PICK_AHEAD: _pick_ahead,
}
