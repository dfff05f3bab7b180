"""Typed lines: played at once on one's turn, or queued for it."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from bot.tables.model.change import Change
from bot.tables.model.game_facts import GameFacts
from bot.tables.model.messages import BoardDue
from bot.tables.model.objections import Objection
from bot.tables.model.pending import Order, Plan, Setback, Wait
from bot.tables.model.table import Caller
from bot.tables.rules import moves, order_runner
from bot.tables.rules.order_runner import Halt
from engine import actions
from engine.board import Seat
from engine.events import Event, Rolled
from engine.position import Phase
from engine.refusal import Reason, Refusal
from engine.view import NoOwner, View

log = logging.getLogger(__name__)


class Mistake(Refusal):
    """A refusal of one step of a typed line, raised before any step is played."""

    def __init__(self, span: tuple[int, int], cause: Refusal, halt: Halt | None = None) -> None:
        super().__init__(cause.reason, **cause.facts)
        self.span = span
        self.halt = halt
        """Set if the line was parsed but the rules refuse it."""


def check(orders: Sequence[Order], view: View) -> list[Event]:
    """Returns the line's events with the best dice, or raises a `Mistake`."""
    if view.in_setup:
        raise Refusal(Reason.SETUP_FIRST)
    halt, events = order_runner.rehearse(orders, view)
    if halt:
        raise Mistake(halt.order.span, halt.refusal, halt)
    return events


def play_line(
    change: Change, caller: Caller, orders: Sequence[Order], stamp: moves.Stamp = moves.ANY_TIME
) -> Halt | None:
    seat = moves.seat_on_turn(change.game, caller.user_id, stamp)
    check(orders, change.game.view(caller.user_id))
    moves.note_move(change, caller.user_id)
    return _perform(change, seat, caller.user_id, orders)


@dataclass(slots=True)
class PlayLine:
    """`play_line` as a request object, which records where the line stopped."""

    orders: Sequence[Order]
    stamp: moves.Stamp
    repost: bool
    """Whether to repost the board. Ignored under fog, where the player has a private one."""
    halt: Halt | None = None

    def __call__(self, change: Change, caller: Caller) -> None:
        self.halt = play_line(change, caller, self.orders, self.stamp)
        if self.repost and not change.game.is_fogged:
            change.owe(BoardDue(anew=True))


def queue_line(change: Change, caller: Caller, line: str, orders: Sequence[Order]) -> None:
    game = change.game
    if moves.seat_with_a_say(game, caller.user_id) == game.started_state().seat:
        raise Refusal(Objection.TURN_HAS_COME)
    view = game.view(caller.user_id)
    # Also watch the attack sources that the line does not name.
    named = [each.source for each in check(orders, view) if isinstance(each, Rolled)]
    named += (each for order in orders for each in (order.source, order.target) if each)
    watched = {each: (view.owner[each], view.armies[each]) for each in named}
    game.table.plans[caller.user_id] = Plan(line=line, orders=list(orders), watched=watched)


def queue_picks(change: Change, caller: Caller, picks: Sequence[str], *, add: bool = False) -> None:
    """Queues territories for the person's next setup armies, one army for each pick."""
    view = setup_view(change.game, caller.user_id)
    if add:
        # Adding a region skips its hidden territories.
        in_sight = (each for each in picks if view.owner_of(each) is not NoOwner.HIDDEN)
        picks = [*picks_of(change.game, caller.user_id), *in_sight]
    for pick in picks:
        if not _can_pick(view, pick):
            raise Refusal(Reason.NOT_YOURS, territory=pick, owner=view.owner[pick])
    # Claims that others make first drop out, so the list may be longer than the armies in hand.
    longest = view.reserve[view.viewer or 0] + len(view.territories_of(None))
    change.game.table.picks[caller.user_id] = list(picks[:longest])
    if moves.is_on_turn(change.game, caller.user_id) and _next_pick(view, picks):
        moves.note_move(change, caller.user_id)


def setup_view(game: GameFacts, user_id: int) -> View:
    seat, view = moves.seat_with_a_say(game, user_id), game.view(user_id)
    if not view.in_setup:
        raise Refusal(Reason.SETUP_OVER)
    if view.cpu_of(seat):
        raise Refusal(Objection.CPU_PLAYS_SEAT)
    return view


def picks_of(game: GameFacts, user_id: int) -> list[str]:
    """The user's queued picks, without those that someone else has claimed since."""
    view = game.view(user_id)
    picks = game.table.picks.get(user_id, [])
    return [each for each in picks if _can_pick(view, each)]


def _can_pick(view: View, territory: str) -> bool:
    return view.owner_of(territory) in (NoOwner.UNCLAIMED, view.viewer)


def unqueue(change: Change, caller: Caller) -> None:
    change.game.table.plans.pop(caller.user_id, None)
    change.game.table.picks.pop(caller.user_id, None)


def play_queued(change: Change, wait: Wait) -> None:
    """Plays the current player's queued orders, if any.

    This runs inside someone else's move, so a failure here must not undo that move.
    """
    game, user_id = change.game, wait.user_id
    in_setup, plan = game.started_state().in_setup, game.table.plans.get(user_id)
    if not (game.table.picks.get(user_id) if in_setup else plan and not plan.setback):
        return
    try:
        with change.all_or_nothing():
            (_play_pick if in_setup else _play_plan)(change, wait)
    except Exception:
        log.exception("game %d: queued orders failed, and are held back", game.id)
        game.table.picks.pop(user_id, None)
        if plan := game.table.plans.get(user_id):
            plan.setback = Setback.NO_LONGER_FITS


def _play_plan(change: Change, wait: Wait) -> None:
    game, plan = change.game, change.game.table.plans[wait.user_id]
    view = game.view(wait.user_id)
    plan.setback, plan.spoilt_by = _setback(plan, view)
    if plan.setback is None:
        del game.table.plans[wait.user_id]
        wait.moved = True
        game.table.note_activity(change.now)
        _perform(change, view.seat, wait.user_id, plan.orders)


def _setback(plan: Plan, view: View) -> tuple[Setback | None, str | None]:
    for territory, (owner, armies) in plan.watched.items():
        # Lines are queued after the setup, so one that had no owner was in the fog.
        if (owner is None) != (view.owner_of(territory) is NoOwner.HIDDEN):
            was_own = owner == view.seat
            return (Setback.CHANGED_HANDS, territory) if was_own else (Setback.NO_LONGER_FITS, None)
        if view.owner[territory] != owner:
            return Setback.CHANGED_HANDS, territory
        if owner != view.seat and view.armies[territory] > armies:
            return Setback.GREW, territory
    return Setback.NO_LONGER_FITS if order_runner.rehearse(plan.orders, view)[0] else None, None


def _perform(change: Change, seat: Seat, user_id: int, orders: Sequence[Order]) -> Halt | None:
    look, act = partial(change.game.view, user_id), partial(moves.apply, change, seat)
    halt = order_runner.perform(orders, look, act)
    change.owe(BoardDue())
    moves.schedule_cpu(change)
    return halt


def _next_pick(view: View, picks: Sequence[str]) -> str | None:
    wanted = NoOwner.UNCLAIMED if view.phase is Phase.CLAIM else view.seat
    return next((each for each in picks if view.owner_of(each) == wanted), None)


def _play_pick(change: Change, wait: Wait) -> None:
    game, picks = change.game, change.game.table.picks[wait.user_id]
    if pick := _next_pick(game.view(wait.user_id), picks):
        picks.remove(pick)
        game.table.moved_in_setup.add(wait.user_id)
        game.table.note_activity(change.now)
        moves.apply(change, game.started_state().seat, actions.Place(pick))
        moves.schedule_cpu(change)
