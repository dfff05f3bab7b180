"""Cards, sets and hands."""

from collections.abc import Mapping, Sequence

from bot.words.constants import Translated, translate_constants
from bot.words.plain import (
    Names,
    armies_figure,
    joined,
    listing,
)
from engine.cards import FULL_HAND, SET_SIZE, Card, Symbol
from engine.options import Sets
from engine.translation import N_, NP_, _, ngettext
from engine.view import View

SYMBOLS = Translated(
    {
        # Translators: a card's symbol, the foot soldier. About 12 characters fit on a card.
        Symbol.FOOT: NP_("card", "Foot"),
        Symbol.HORSE: NP_("card", "Horse"),
        Symbol.CANNON: NP_("card", "Cannon"),
        # Translators: the joker.
        Symbol.WILD: NP_("card", "Wild"),
    }
)
WHAT_A_SET_IS = N_("A set is three of one symbol, one of each, or any three with a wild.")
SYMBOLS_IN_TEXT = Translated(
    {
        # Translators: a card's symbol within a sentence, as in "Ohio (horse)".
        Symbol.FOOT: NP_("card", "foot"),
        # Translators: the symbols again, within a sentence.
        Symbol.HORSE: NP_("card", "horse"),
        Symbol.CANNON: NP_("card", "cannon"),
        Symbol.WILD: NP_("card", "wild"),
    }
)
OFFER_RENEWED = N_("⚠️ The game moved on, so that tap traded nothing. These are your cards now.")
DMS_CLOSED = N_(
    "I can't send you DMs, so your cards won't come that way, and pings stay in the channel. "
    "Tap **My cards** or use `/cards` to see your cards at any time."
)


def card(names: Names, each: Card) -> str:
    symbol = SYMBOLS_IN_TEXT[each.symbol]
    return f"{names.territory(each.territory)} ({symbol})" if each.territory else symbol


def cards(names: Names, several: Sequence[Card]) -> str:
    return ", ".join(card(names, each) for each in several)


def lacking(names: Names, absent: Sequence[str], short: Mapping[Symbol, int]) -> str:
    """Lists what a hand lacks. `short` gives the number held of each symbol that is short."""
    # Translators: an item of "You hold {lacking}." {card} is a territory or a symbol.
    none = _("no {card} card")
    told = [none.format(card=names.territory(each)) for each in absent]
    for symbol, held in short.items():
        # Translators: an item of "You hold {lacking}." {card} is a symbol.
        few = ngettext("only {count} {card} card", "only {count} {card} cards", held)
        told.append((few if held else none).format(count=held, card=SYMBOLS_IN_TEXT[symbol]))
    return listing(told)


def to_choose_from(view: View) -> str:
    if not view.hand:
        return _("A trade takes three cards, and you have none.")
    if len(view.hand) < SET_SIZE:
        return _("A trade takes three cards, and you have {number}.").format(number=len(view.hand))
    said = (
        _("Name three of your cards: {cards}.")
        if view.sets()
        else _("Your cards make no set: {cards}.")
    )
    return said.format(cards=cards(Names(view), view.hand))


def set_worth(view: View, names: Names, chosen: Sequence[Card]) -> str:
    value, extras = view.value_of(chosen), _extras(view, names, chosen)
    if not extras:
        return armies_figure(value)
    return ngettext(
        "{count} army, and +{bonus} on {territories}",
        "{count} armies, and +{bonus} on {territories}",
        value,
    ).format(count=value, bonus=view.options.preset.territory_bonus, territories=extras)


def _worth(view: View, names: Names, chosen: Sequence[Card]) -> str:
    value, extras = view.value_of(chosen), _extras(view, names, chosen)
    said = (
        ngettext(
            "Worth {count} army, and +{bonus} on {territories}.",
            "Worth {count} armies, and +{bonus} on {territories}.",
            value,
        )
        if extras
        else ngettext("Worth {count} army.", "Worth {count} armies.", value)
    )
    return said.format(count=value, bonus=view.options.preset.territory_bonus, territories=extras)


def _extras(view: View, names: Names, chosen: Sequence[Card]) -> str:
    shown = [each.territory for each in chosen]
    return listing(
        names.territory(each) for each in view.territories_of(view.viewer) if each in shown
    )


def hand_heading(view: View) -> str:
    return _("### Your cards ({number})").format(number=len(view.hand))


def hand_lines(view: View, *, can_trade: bool) -> list[str]:
    if view.options.sets is Sets.NONE:
        return [_("This game is played without cards.")]
    if not view.hand:
        return [_("You hold no cards. Take a territory in your turn to draw one.")]
    names, sets = Names(view), view.sets()
    if not sets:
        return [cards(names, view.hand), joined(_("No set yet."), str(WHAT_A_SET_IS))]
    best = _("**Best set:** {cards}") if len(sets) > 1 else _("**Set:** {cards}")
    lines = [
        cards(names, view.hand),
        best.format(cards=cards(names, sets[0])),
        _worth(view, names, sets[0]),
    ]
    if others := len(sets) - 1:
        lines.append(
            ngettext(
                "-# Your cards make {count} other set too.",
                "-# Your cards make {count} other sets too.",
                others,
            ).format(count=others)
        )
    if len(view.hand) >= FULL_HAND:
        lines.append(
            _("With {number} or more cards you must trade before you place.").format(
                number=FULL_HAND
            )
        )
    elif not can_trade:
        lines.append(
            _("You can trade it at the start of your turn, or save it: sets rise in value.")
            if view.options.sets is Sets.RISING
            else _("You can trade it at the start of your turn, or save it.")
        )
    return lines


def hand_alt(view: View) -> str:
    return _("Your cards: {cards}.").format(cards=cards(Names(view, markdown=False), view.hand))


def from_game(map_name: str, channel_id: int) -> str:
    return _("-# {map}, in {channel}").format(map=map_name, channel=f"<#{channel_id}>")


def traded(view: View) -> str:
    return ngettext(
        "Traded. You have {count} army to place on the board.",
        "Traded. You have {count} armies to place on the board.",
        view.in_hand,
    ).format(count=view.in_hand)


translate_constants(__name__)
