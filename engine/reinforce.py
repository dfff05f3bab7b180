"""Placing armies and trading sets."""

from collections import Counter

from engine.actions import Place, Trade
from engine.cards import is_set
from engine.events import Event, Traded
from engine.guards import require_friendly, unfinished_business
from engine.position import Phase, Step
from engine.refusal import Reason, Refusal, require_count
from engine.setup import place_in_setup, put_down
from engine.state import State


def place(state: State, action: Place) -> list[Event]:
    if state.in_setup:
        return place_in_setup(state, action)
    if state.phase is Phase.ATTACK:
        raise Refusal(Reason.NOTHING_TO_PLACE)
    if state.move_in or state.must_trade:
        raise unfinished_business(state)
    require_friendly(state, action.territory)
    armies = state.in_hand if action.armies is None else action.armies
    require_count(armies, 1, state.in_hand, Reason.PLACE_RANGE)

    placed = put_down(state, state.seat, action.territory, armies)
    state.undoable += (Step(action.territory, armies),)
    if not state.in_hand:
        state.phase = Phase.ATTACK
    return [placed]


def trade(state: State, action: Trade) -> list[Event]:
    if state.in_setup or state.move_in:
        raise unfinished_business(state)
    if not state.may_trade:
        raise Refusal(Reason.TRADE_TOO_LATE)
    seat, hand = state.seat, state.hands[state.seat]
    held = state.territories_of(seat)
    cards = action.cards
    if cards is None:
        cards = next(iter(state.sets_of(seat, hand)), None)
        if cards is None:
            raise Refusal(Reason.NO_SET, cards=len(hand))
    if not Counter(cards) <= Counter(hand):
        raise Refusal(Reason.CARDS_NOT_HELD)
    if not is_set(cards):
        raise Refusal(Reason.NOT_A_SET)

    for card in cards:
        hand.remove(card)
    state.discards += cards
    value = state.value_of(cards)
    state.sets_traded += 1
    state.reserve[seat] += value
    bonus = tuple(card.territory for card in cards if card.territory and card.territory in held)
    for territory in bonus:
        state.armies[territory] += state.options.preset.territory_bonus
    state.undoable = ()
    return [Traded(seat, tuple(cards), value, bonus)]
