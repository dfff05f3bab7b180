"""Cards, sets and hands."""

from collections.abc import Mapping, Sequence

from bot.words.plain import Names, count, listing
from engine.cards import FULL_HAND, SET_SIZE, Card, Symbol
from engine.options import Sets
from engine.view import View

SYMBOLS = {
    Symbol.FOOT: "Foot",
    Symbol.HORSE: "Horse",
    Symbol.CANNON: "Cannon",
    Symbol.WILD: "Wild",
}
WHAT_A_SET_IS = "A set is three of one symbol, one of each, or any three with a wild."
OFFER_RENEWED = "⚠️ The game moved on, so that tap traded nothing. These are your cards now."
DMS_CLOSED = (
    "I can't send you DMs, so your cards won't come that way, and pings stay in the channel. "
    "Tap **My cards** or use `/cards` to see your cards at any time."
)


def card(names: Names, each: Card) -> str:
    symbol = SYMBOLS[each.symbol].lower()
    return f"{names.territory(each.territory)} ({symbol})" if each.territory else symbol


def cards(names: Names, several: Sequence[Card]) -> str:
    return ", ".join(card(names, each) for each in several)


def lacking(names: Names, absent: Sequence[str], short: Mapping[Symbol, int]) -> str:
    """Completes "You hold …". `short` gives the number held of each symbol that is short."""
    told = [f"no {names.territory(each)} card" for each in absent]
    for symbol, held in short.items():
        kind = f"{SYMBOLS[symbol].lower()} card"
        told.append(f"only {count(held, kind)}" if held else f"no {kind}")
    return listing(told)


def to_choose_from(view: View) -> str:
    if len(view.hand) < SET_SIZE:
        return f"A trade takes three cards, and you have {len(view.hand) or 'none'}."
    hand = cards(Names(view), view.hand)
    return (
        f"Name three of your cards: {hand}." if view.sets() else f"Your cards make no set: {hand}."
    )


def set_worth(view: View, names: Names, chosen: Sequence[Card]) -> str:
    held = view.territories_of(view.viewer)
    shown = [each.territory for each in chosen]
    extras = [names.territory(each) for each in held if each in shown]
    bonus = view.options.preset.territory_bonus
    value = count(view.value_of(chosen), "army")
    return f"{value}, and +{bonus} on {listing(extras)}" if extras else value


def hand_heading(view: View) -> str:
    return f"### Your cards ({len(view.hand)})"


def hand_lines(view: View, *, can_trade: bool) -> list[str]:
    if view.options.sets is Sets.NONE:
        return ["This game is played without cards."]
    if not view.hand:
        return ["You hold no cards. Take a territory in your turn to draw one."]
    names, sets = Names(view), view.sets()
    if not sets:
        return [cards(names, view.hand), f"No set yet. {WHAT_A_SET_IS}"]
    lines = [
        cards(names, view.hand),
        f"**{'Best set' if len(sets) > 1 else 'Set'}:** {cards(names, sets[0])}",
        f"Worth {set_worth(view, names, sets[0])}.",
    ]
    if len(sets) > 1:
        lines.append(f"-# Your cards make {count(len(sets) - 1, 'other set')} too.")
    if len(view.hand) >= FULL_HAND:
        lines.append(f"With {FULL_HAND} or more cards you must trade before you place.")
    elif not can_trade:
        why = ": sets rise in value" if view.options.sets is Sets.RISING else ""
        lines.append(f"You can trade it at the start of your turn, or save it{why}.")
    return lines


def hand_alt(view: View) -> str:
    return f"Your cards: {cards(Names(view, markdown=False), view.hand)}."


def from_game(map_name: str, channel_id: int) -> str:
    return f"-# {map_name}, in <#{channel_id}>"


def traded(view: View) -> str:
    return f"Traded. You have {count(view.in_hand, 'army')} to place on the board."
