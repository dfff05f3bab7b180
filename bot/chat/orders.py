"""From typed counts and cards to actions. Whether an action is legal is the engine's to say."""

import re
from itertools import combinations, permutations

from bot.chat import lookup
from bot.chat.slips import Slip
from bot.chat.words.cards import SYMBOLS
from bot.chat.words.commands import ALL_WORDS, HALF_WORDS
from engine import actions
from engine.cards import SET_SIZE, Card
from engine.refusal import Refusal
from engine.view import View

LONGEST_CARD_LIST = 15
"""In words. Every way to cut the list into three names is tried."""


def count(typed: str | None, *, half: int, everything: int) -> int | None:
    """None stands for the action's own default."""
    if typed is None:
        return None
    word = typed.strip().casefold()
    if word in ALL_WORDS:
        return everything
    if word in HALF_WORDS:
        return half
    if not re.fullmatch(r"[+-]?\d{1,100}", word):
        raise Refusal(Slip.NOT_A_COUNT, typed=typed)
    return int(word)


def half_of(armies: int, least: int = 1) -> int:
    """Half of a territory's armies, but never fewer than must go."""
    return max(least, armies // 2)


def place(view: View, territory: str, armies: str | None) -> actions.Place:
    half = (view.in_hand + 1) // 2
    return actions.Place(territory, count(armies, half=half, everything=view.in_hand))


def occupy(view: View, armies: str | None) -> actions.Occupy:
    move = view.move_in
    if move is None:
        return actions.Occupy()
    half = half_of(view.armies[move.source], move.least)
    return actions.Occupy(count(armies, half=half, everything=move.most))


def fortify(view: View, source: str, target: str, armies: str | None) -> actions.Fortify:
    there = view.armies[source]
    return actions.Fortify(source, target, count(armies, half=half_of(there), everything=there - 1))


def blitz(view: View, source: str, target: str, keep: str | None) -> actions.Blitz:
    there = view.armies[source]
    floor = count(keep, half=half_of(there), everything=there)
    return actions.Blitz(source, target, 1 if floor is None else floor)


def card_list(cards: tuple[Card, ...]) -> str:
    """As `trade` reads it."""
    return ", ".join(card.territory or card.symbol for card in cards)


def trade(view: View, typed: str | None) -> actions.Trade:
    """Three cards, each named by its territory or its symbol."""
    if typed is None or not view.may_trade:
        return actions.Trade()
    # Real sets come first, so that "foot, foot, foot" finds the best of them.
    candidates = [*view.sets(), *combinations(view.hand, SET_SIZE)]
    for names in _three_names(typed):
        meant = [_cards_called(view, name) for name in names]
        for cards in candidates:
            for order in permutations(cards):
                if all(card in among for card, among in zip(order, meant, strict=True)):
                    return actions.Trade(cards)
    raise Refusal(Slip.NOT_THREE_CARDS, typed=typed)


def _three_names(typed: str) -> list[list[str]]:
    parts = [part.strip() for part in re.split(r"[,;+]", typed)]
    if len(parts) == SET_SIZE:
        return [parts]
    words = " ".join(parts).split()
    if len(words) > LONGEST_CARD_LIST:
        return []
    return [
        [" ".join(words[:first]), " ".join(words[first:second]), " ".join(words[second:])]
        for first, second in combinations(range(1, len(words)), 2)
    ]


def _cards_called(view: View, name: str) -> list[Card]:
    word = lookup.fold(name)
    by_symbol = [
        card for card in view.hand if word in (card.symbol, lookup.fold(SYMBOLS[card.symbol]))
    ]
    if by_symbol:
        return by_symbol
    try:
        territory = lookup.territory(view.board, name)
    except Refusal:
        return []
    return [card for card in view.hand if card.territory == territory]
