"""Turns typed counts and cards into actions. The engine decides whether they are legal."""

import re
from collections import Counter
from functools import partial
from itertools import combinations, permutations

from bot.parsing import keywords, lookup
from bot.tables.model.pending import Amount
from bot.tables.rules import order_runner
from bot.tables.rules.order_runner import half_of as half_of
from bot.words import languages
from bot.words.cards import SYMBOLS
from bot.words.commands import ALL_WORDS, HALF_WORDS
from bot.words.input_reasons import InputReason
from engine import actions
from engine.cards import SET_SIZE, Card, Symbol
from engine.refusal import Reason, Refusal
from engine.view import View

LONGEST_CARD_LIST = 15
"""In words. Limited because every split of the list into three names is tried."""


def amount(typed: str | None) -> Amount:
    if typed is None:
        return None
    word = typed.strip()
    if keywords.english(word) in ALL_WORDS:
        return "all"
    if keywords.english(word) in HALF_WORDS:
        return "half"
    if not re.fullmatch(r"[+-]?\d{1,100}", word):
        raise Refusal(InputReason.NOT_A_COUNT, typed=typed)
    return int(word)


def count(typed: str | None, *, half: int, everything: int) -> int | None:
    """The typed number, or None for the action's default."""
    return order_runner.number_for(amount(typed), half=half, everything=everything)


def place(view: View, territory: str, armies: str | None) -> actions.Place:
    return order_runner.place(view, territory, amount(armies))


def occupy(view: View, armies: str | None) -> actions.Occupy:
    return order_runner.occupy(view, amount(armies) if view.move_in else None)


def fortify(view: View, source: str, target: str, armies: str | None) -> actions.Fortify:
    return order_runner.fortify(view, source, target, amount(armies))


def blitz(view: View, source: str, target: str, keep: str | None) -> actions.Blitz:
    return order_runner.blitz(view, source, target, amount(keep))


def card_list(cards: tuple[Card, ...]) -> str:
    """The cards as text that `trade` can parse."""
    return ", ".join(card.territory or card.symbol for card in cards)


def trade(view: View, typed: str | None) -> actions.Trade:
    return actions.Trade(cards_named(view, typed) if typed is not None and view.may_trade else None)


def cards_named(view: View, typed: str) -> tuple[Card, ...]:
    """Three of the viewer's cards, each named by its territory or its symbol."""
    # Real sets come first, so that "foot, foot, foot" finds the best of them.
    candidates = [*view.sets(), *combinations(view.hand, SET_SIZE)]
    for names in _three_names(typed):
        meant = [_cards_called(view, name) for name in names]
        for cards in candidates:
            for order in permutations(cards):
                if all(card in among for card, among in zip(order, meant, strict=True)):
                    return cards
    raise _refusal_for_cards(view, typed)


def _refusal_for_cards(view: View, typed: str) -> Refusal:
    ways = _three_names(typed) or [_parts(typed)]
    for names in ways:
        symbols = [symbol for name in names if (symbol := _symbol_called(name))]
        try:
            places = [
                lookup.territory(view.board, each) for each in names if not _symbol_called(each)
            ]
        except Refusal as unread:
            # Most of the possible splits contain words that are not names.
            if len(ways) > 1 or len(names) != SET_SIZE:
                continue
            if unread.reason is Reason.UNKNOWN_TERRITORY:
                return Refusal(InputReason.NO_SUCH_CARD, typed=unread.facts["typed"])
            return unread
        held = Counter(card.symbol for card in view.hand)
        needed = Counter(symbols + [card.symbol for card in view.hand if card.territory in places])
        absent = sorted(set(places) - {card.territory for card in view.hand}, key=places.index)
        short = {symbol: held[symbol] for symbol in needed - held}
        if absent or short:
            return Refusal(InputReason.CARDS_MISSING, absent=absent, short=short)
    return Refusal(InputReason.NOT_THREE_CARDS, typed=typed)


def _parts(typed: str) -> list[str]:
    return [part.strip() for part in re.split(r"[,;+]", typed)]


def _three_names(typed: str) -> list[list[str]]:
    parts = _parts(typed)
    if len(parts) == SET_SIZE:
        return [parts]
    words = " ".join(parts).split()
    if len(words) > LONGEST_CARD_LIST:
        return []
    return [
        [" ".join(words[:first]), " ".join(words[first:second]), " ".join(words[second:])]
        for first, second in combinations(range(1, len(words)), 2)
    ]


def _symbol_called(name: str) -> Symbol | None:
    word = lookup.fold(name)
    for symbol in Symbol:
        names = languages.in_each_understood(partial(SYMBOLS.__getitem__, symbol))
        if word in (symbol, *map(lookup.fold, names)):
            return symbol
    return None


def _cards_called(view: View, name: str) -> list[Card]:
    symbol = _symbol_called(name)
    if by_symbol := [card for card in view.hand if card.symbol is symbol]:
        return by_symbol
    try:
        territory = lookup.territory(view.board, name)
    except Refusal:
        return []
    return [card for card in view.hand if card.territory == territory]
