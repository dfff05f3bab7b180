"""Plays a typed line of orders, on the real game or on a trial copy."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bot.tables.model.objections import Objection
from bot.tables.model.pending import Amount, Order, OrderKind
from engine import actions
from engine.events import Event
from engine.play import play
from engine.position import Phase, Position
from engine.refusal import Reason, Refusal
from engine.rehearsal import rehearsal
from engine.view import View, view

ATTACKS = (OrderKind.ATTACK, OrderKind.BLITZ)
ENDINGS = (OrderKind.FORTIFY, OrderKind.DONE)


@dataclass(frozen=True, slots=True)
class Halt:
    """The first step that could not be played."""

    order: Order
    refusal: Refusal
    view: View
    after_dice: bool


def half_of(armies: int, least: int = 1) -> int:
    """Half of a territory's armies, but never fewer than must go."""
    return max(least, armies // 2)


def number_for(amount: Amount, *, half: int, everything: int) -> int | None:
    return half if amount == "half" else everything if amount == "all" else amount


def place(position: Position, territory: str, amount: Amount) -> actions.Place:
    in_hand = position.in_hand
    return actions.Place(territory, number_for(amount, half=(in_hand + 1) // 2, everything=in_hand))


def blitz(position: Position, source: str | None, target: str, keep: Amount) -> actions.Blitz:
    sources = [source] if source else position.attackers_of(target, position.seat)
    there = position.armies[sources[0]] if sources else 0
    floor = number_for(keep, half=half_of(there), everything=there)
    return actions.Blitz(source, target, 1 if floor is None else floor)


def occupy(position: Position, amount: Amount) -> actions.Occupy:
    move = position.move_in
    if move is None:
        return actions.Occupy()
    half = half_of(position.armies[move.source], move.least)
    return actions.Occupy(number_for(amount, half=half, everything=move.most))


def fortify(position: Position, source: str, target: str, amount: Amount) -> actions.Fortify:
    there = position.armies[source]
    armies = number_for(amount, half=half_of(there), everything=there - 1)
    return actions.Fortify(source, target, armies)


def action_for(order: Order, position: Position) -> actions.Action:
    """Turns an order into an action, without checking that it is legal."""
    source, target, amount = order.source, order.target or "", order.amount
    match order.deed:
        case OrderKind.TRADE:
            return actions.Trade(order.cards)
        case OrderKind.PLACE:
            return place(position, target, amount)
        case OrderKind.ATTACK:
            return actions.Attack(source, target, amount if isinstance(amount, int) else None)
        case OrderKind.BLITZ:
            return blitz(position, source, target, amount)
        case OrderKind.OCCUPY:
            return occupy(position, amount)
        case OrderKind.FORTIFY:
            spare = order.keep and position.armies[source or ""] - order.keep
            return fortify(position, source or "", target, amount if spare is None else spare)
        case OrderKind.DONE:
            return actions.EndTurn()


def perform(
    orders: Sequence[Order], look: Callable[[], View], act: Callable[[actions.Action], object]
) -> Halt | None:
    """Plays the orders in turn. Returns the first that was refused, if any."""
    attacked: list[str | None] = []
    for previous, order, following in zip(
        [None, *orders], orders, [*orders[1:], None], strict=False
    ):
        seen = look()
        if seen.phase is Phase.OVER:
            return None
        if _is_redundant(order, seen, attacked):
            continue
        try:
            _require_no_lone_roll(previous, order, seen)
            act(action_for(order, seen))
        except Refusal as refusal:
            return Halt(order, refusal, seen, after_dice=bool(attacked))
        if order.deed in ATTACKS:
            attacked.append(order.target)
        if look().move_in and not (following and following.deed is OrderKind.OCCUPY):
            act(actions.Occupy())
    return None


def _require_no_lone_roll(previous: Order | None, order: Order, seen: View) -> None:
    """Refuses to move on after one failed roll: new players type "attack" to mean a blitz."""
    if previous is None or previous.deed is not OrderKind.ATTACK or previous.amount is not None:
        return
    target = previous.target or ""
    could_go_on = any(seen.armies[each] > 1 for each in seen.attackers_of(target, seen.seat))
    moves_on = order.deed in ENDINGS or order.source == target
    if moves_on and could_go_on and seen.owner[target] != seen.seat:
        raise Refusal(Objection.ONE_ROLL, target=target)


def _is_redundant(order: Order, seen: View, attacked: list[str | None]) -> bool:
    """Whether the order attacks a territory just taken, or repeats an automatic move-in."""
    taken = [each for each in attacked if each and seen.owner[each] == seen.seat]
    if order.deed is OrderKind.OCCUPY:
        return seen.move_in is None and bool(attacked) and attacked[-1] in taken
    return order.deed in ATTACKS and order.target in taken


def rehearse(orders: Sequence[Order], seen: View) -> tuple[Halt | None, list[Event]]:
    """Tries the orders with the best dice. Returns the first refusal, if any, and the events."""
    trial, events = rehearsal(seen), list[Event]()
    seat = trial.seat
    halt = perform(
        orders, lambda: view(trial, seat), lambda act: events.extend(play(trial, seat, act))
    )
    # A trade forced by a knock-out's cards is no mistake. The real line stops there.
    forced_trade = halt and halt.after_dice and halt.refusal.reason is Reason.TRADE_FIRST
    return None if forced_trade else halt, events
