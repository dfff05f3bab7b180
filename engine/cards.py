"""Cards, and which three make a set."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import combinations, cycle
from typing import Any, Self

from engine.board import Board

SET_SIZE = 3
WILDS = 2
FULL_HAND = 5
"""A hand of this many always holds a set, and must trade it."""


class Symbol(StrEnum):
    FOOT = "foot"
    HORSE = "horse"
    CANNON = "cannon"
    WILD = "wild"


@dataclass(frozen=True, slots=True)
class Card:
    symbol: Symbol
    territory: str | None = None

    def to_json(self) -> dict[str, Any]:
        return {"symbol": str(self.symbol), "territory": self.territory}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        return cls(Symbol(data["symbol"]), data["territory"])


WILD = Card(Symbol.WILD)
THREE_ALIKE = {Symbol.FOOT: 4, Symbol.HORSE: 6, Symbol.CANNON: 8}
ONE_OF_EACH = 10
"""What a fixed set of three different symbols pays."""


def full_deck(board: Board) -> list[Card]:
    symbols = cycle((Symbol.FOOT, Symbol.HORSE, Symbol.CANNON))
    return [Card(next(symbols), territory) for territory in board.territories] + [WILD] * WILDS


def is_set(cards: Sequence[Card]) -> bool:
    symbols = {card.symbol for card in cards}
    return len(cards) == SET_SIZE and (Symbol.WILD in symbols or len(symbols) != 2)


def fixed_value(cards: Sequence[Card]) -> int:
    """What the set pays with fixed sets. A wild counts as whatever pays most."""
    symbols = [card.symbol for card in cards if card.symbol is not Symbol.WILD]
    return ONE_OF_EACH if len(set(symbols)) == len(symbols) else THREE_ALIKE[symbols[0]]


def sets_in(hand: Sequence[Card], held: Collection[str] = ()) -> list[tuple[Card, ...]]:
    """Every different set in a hand, best first: fewest wilds, then most territories held."""
    wilds_last = sorted(hand, key=lambda card: card == WILD)
    found = dict.fromkeys(filter(is_set, combinations(wilds_last, SET_SIZE)))
    return sorted(
        found,
        key=lambda cards: (cards.count(WILD), -sum(card.territory in held for card in cards)),
    )
