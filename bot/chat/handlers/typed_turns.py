"""`/turn` and its box: a line is played on one's turn, and queued out of it."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from discord import Interaction, app_commands

from bot.chat.messages.controls import Choice, Verb
from bot.chat.messages.post import Post
from bot.chat.messages.widgets import line as said
from bot.chat.receiving.context import Commands, Shown, Taps, Visit, attend
from bot.chat.screens import orders as screens
from bot.parsing import lookup, typed
from bot.tables.model.change import Change
from bot.tables.model.game import Game
from bot.tables.model.messages import BoardDue
from bot.tables.model.objections import Objection
from bot.tables.model.pending import Deed, Order
from bot.tables.model.table import Caller
from bot.tables.rules import moves, queued_orders
from bot.tables.rules.order_runner import Halt
from bot.words import commands
from bot.words import orders as words
from engine.refusal import Refusal
from engine.view import View


@app_commands.command(description=commands.TURN)
@app_commands.describe(orders=commands.WHICH_ORDERS)
async def turn(interaction: Interaction, orders: str | None = None) -> None:
    async with attend(interaction) as visit:
        await (_open(visit) if orders is None else _receive(visit, orders))


async def _seated(visit: Visit) -> tuple[Game, View]:
    game = await visit.game()
    moves.seat_with_a_say(game, visit.caller.user_id)
    return game, game.view(visit.caller.user_id)


async def _open(visit: Visit, _: str = "") -> None:
    game, view = await _seated(visit)
    if view.in_setup:
        await visit.reply.privately(_planner(game, visit.caller.user_id))
    elif plan := game.table.plans.get(visit.caller.user_id):
        await visit.reply.privately(screens.queued(game, view, plan))
    else:
        await visit.reply.ask(screens.box(game, view))


async def _edit(visit: Visit, _: str) -> None:
    game, view = await _seated(visit)
    await visit.reply.ask(screens.box(game, view, _line_shown(visit)))


def _line_shown(visit: Visit) -> str:
    return typed.clean(words.unboxed(visit.reply.tapped_text(screens.LINE_ID)))


async def _receive(visit: Visit, typed_line: str) -> None:
    game, view = await _seated(visit)
    line, user_id = typed.clean(typed_line), visit.caller.user_id
    on_turn = moves.is_on_turn(game, user_id)
    with _pointing_at_mistakes(game, view, line, on_turn=on_turn):
        if view.in_setup:
            await _queue_picks(visit, await asyncio.to_thread(typed.read_picks, line, view))
            return
        orders = await asyncio.to_thread(typed.read_orders, line, view)
        if on_turn or visit.stamp != moves.ANY_TIME:
            await _play(visit, line, orders)
        else:
            queued_orders.check(orders, view)
            await visit.reply.panel(screens.offer(game, view, line, orders))


@contextmanager
def _pointing_at_mistakes(game: Game, view: View, line: str, *, on_turn: bool) -> Iterator[None]:
    try:
        yield
    except queued_orders.Mistake as error:
        raise Shown(screens.mistake(game, view, line, error, on_turn=on_turn)) from None


async def _play(visit: Visit, line: str, orders: Sequence[Order]) -> None:
    halts: list[Halt | None] = []

    def request(change: Change, caller: Caller) -> None:
        halts.append(queued_orders.play_line(change, caller, orders, visit.stamp))
        # The private panel has pushed the board up and off a phone's screen.
        if visit.reply.tapped_in_private and not change.game.is_fogged:
            change.owe(BoardDue(anew=True))

    game = await visit.commit(request)
    if halt := halts[0]:
        # In private: anyone can read the options of a command that is answered in the channel.
        await visit.tell(game, screens.stopped(line, halt))
    elif visit.plays_in_fog(game):
        visit.choice = Choice(close_up=True)
        await visit.show(game)
    elif visit.reply.tapped_in_private:
        await visit.tell(game, said(words.PLAYED))
    else:
        await visit.show(game)


async def _queue(visit: Visit, ending: str) -> None:
    game, view = await _seated(visit)
    line = _line_shown(visit)
    with _pointing_at_mistakes(game, view, line, on_turn=False):
        orders = await asyncio.to_thread(typed.read_orders, line, view)
        if ending == screens.AND_END:
            line = f"{line}; {Deed.DONE}"
            orders.append(Order(deed=Deed.DONE, span=(len(line) - len(Deed.DONE), len(line))))
        try:
            game = await visit.commit(partial(queued_orders.queue_line, line=line, orders=orders))
        except Refusal as refusal:
            if refusal.reason is not Objection.TURN_HAS_COME:
                raise
            game = await visit.tables.store.game(game.id)
            raise Shown(screens.playable(game, line, words.TURN_HAS_COME)) from None
    await visit.reply.panel(screens.queued(game, view, game.table.plans[visit.caller.user_id]))


async def _unqueue(visit: Visit, _: str) -> None:
    await _seated(visit)
    game = await visit.commit(queued_orders.unqueue)
    in_setup = game.view().in_setup
    await visit.reply.panel(
        _planner(game, visit.caller.user_id) if in_setup else said(words.UNQUEUED)
    )


def _planner(game: Game, user_id: int, page: int = 0, last: str | None = None) -> Post:
    view, picks = queued_orders.setup_view(game, user_id), queued_orders.picks_of(game, user_id)
    return screens.planner(game, view, picks, page, last)


async def _queue_picks(visit: Visit, picks: list[str], *, add: bool = False, page: int = 0) -> None:
    game = await visit.commit(partial(queued_orders.queue_picks, picks=picks, add=add))
    goes_on = game.is_open and game.view().in_setup
    last = next(reversed(picks), None)
    planner = (
        _planner(game, visit.caller.user_id, page, last) if goes_on else said(words.SETUP_DONE)
    )
    await visit.tell(game, planner)


async def _pick_ahead(visit: Visit, value: str) -> None:
    game, user_id = await visit.game(), visit.caller.user_id
    view, picks = queued_orders.setup_view(game, user_id), queued_orders.picks_of(game, user_id)
    argument = visit.control.argument if visit.control else ""
    if value.startswith(screens.PAGE):
        await visit.reply.panel(_planner(game, user_id, int(value[1:])))
        return
    if value.startswith(screens.REPEAT):
        _, times, place = value.split(screens.REPEAT)
        more = [list(view.owner)[int(place)]] * int(times or view.reserve[view.viewer or 0])
    elif value.startswith(lookup.REGION_PREFIX):
        members = view.board.members[value.removeprefix(lookup.REGION_PREFIX)]
        more = [each for each in members if view.owner[each] is None and each not in picks]
    else:
        more = [lookup.territory(view.board, value)]
    await _queue_picks(visit, more, add=True, page=int(argument) if argument.isdigit() else 0)


COMMANDS: Commands = (turn,)
TAPS: Taps = {
    Verb.ORDERS: _open,
    Verb.EDIT_LINE: _edit,
    Verb.SEND_LINE: _receive,
    Verb.PLAY_LINE: lambda visit, _: _receive(visit, _line_shown(visit)),
    Verb.QUEUE_LINE: _queue,
    Verb.UNQUEUE: _unqueue,
    Verb.PICK_AHEAD: _pick_ahead,
}
