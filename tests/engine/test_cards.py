from collections import Counter
from itertools import combinations_with_replacement

import pytest

from engine.actions import Attack, Blitz, EndTurn, Fortify, Occupy, Place, Trade
from engine.cards import WILD, Card, Symbol, full_deck, is_set, sets_in
from engine.events import Drew, Traded
from engine.options import PRESETS
from engine.refusal import Reason
from tests.engine.positions import BLUE, RED, cards, grid, position


def test_the_deck_has_a_card_per_territory_evenly_spread_and_two_wilds():
    board = grid(10, 5)
    deck = full_deck(board)
    assert [card.territory for card in deck] == [*board.territories, None, None]
    assert Counter(card.symbol for card in deck) == {
        "foot": 17,
        "horse": 17,
        "cannon": 16,
        "wild": 2,
    }


@pytest.mark.parametrize(
    "hand", ["foot foot foot", "foot horse cannon", "foot foot wild", "foot horse wild"]
)
def test_a_set_is_three_alike_one_of_each_or_any_three_with_a_wild(hand):
    assert is_set(cards(hand))


@pytest.mark.parametrize("hand", ["foot foot horse", "foot wild", "foot foot foot foot", ""])
def test_nothing_else_is_a_set(hand):
    assert not is_set(cards(hand))


def test_five_cards_always_hold_a_set():
    hands = combinations_with_replacement(map(Card, Symbol), 5)
    assert all(sets_in(hand) for hand in hands)


@pytest.mark.parametrize(
    ("rules", "values"),
    [("frontier", [5, 7, 9, 11, 14, 17, 20, 23]), ("classic", [4, 6, 8, 10, 12, 15, 20, 25])],
)
def test_sets_rise_as_the_preset_says(rules, values):
    assert [PRESETS[rules].set_value(count) for count in range(8)] == values


def test_a_set_rises_whoever_traded_the_one_before():
    game = position("red: ohio 1 +3 [foot foot foot] | blue: [horse horse horse]")
    game.play(Trade(), Place("ohio"), EndTurn(), Trade())
    assert [(each.seat, each.armies) for each in game.of_kind(Traded)] == [(RED, 4), (BLUE, 6)]


def test_sets_may_be_traded_between_placements_and_several_in_a_row():
    game = position("red: ohio 1 +3 [foot foot foot horse horse horse] | blue:")
    game.play(Trade(), Place("ohio", 1), Trade())
    assert game.state.in_hand == 3 + 4 - 1 + 6
    assert len(game.state.discards) == 6


@pytest.mark.parametrize("hand", ["foot foot foot", "foot foot foot horse"])
def test_a_set_among_three_or_four_cards_may_be_kept(hand):
    game = position(f"red: ohio 1 +3 [{hand}] | blue:")
    game.play(Place("ohio"))
    assert game.refuses(Trade()) is Reason.TRADE_TOO_LATE


def test_five_cards_must_be_traded_before_placing():
    game = position("red: ohio 1 +3 [foot foot foot horse horse] | blue:")
    assert game.refuses(Place("ohio")) is Reason.TRADE_FIRST
    game.play(Trade(), Place("ohio"))
    assert game.armies("ohio") == (8,)


def test_a_set_with_two_wilds_pays_in_full():
    game = position("red: ohio 1 +3 [wild wild foot] | blue:")
    assert game.play(Trade())[0].armies == 4


@pytest.mark.parametrize(("rules", "bonus"), [("frontier", 3), ("classic", 2)])
def test_each_traded_card_of_a_held_territory_puts_armies_there(rules, bonus):
    game = position("red: ohio 1, utah 1 +3 [foot@ohio foot@utah foot@hawaii] | blue:", rules=rules)
    assert game.play(Trade())[0].bonus == ("ohio", "utah")
    assert game.armies("ohio", "utah", "hawaii") == (1 + bonus, 1 + bonus, 1)


def test_cards_of_territories_not_held_earn_nothing_even_the_maps_first():
    game = position("red: utah 1 +3 [foot@ohio foot@hawaii wild] | blue:")
    assert game.play(Trade())[0].bonus == ()
    assert game.armies("ohio", "utah") == (1, 1)


def test_the_default_trade_saves_wilds_and_then_seeks_bonuses():
    game = position("red: ohio 1 +3 [wild foot@utah foot@nevada foot@hawaii foot@ohio] | blue:")
    assert game.play(Trade())[0].bonus == ("ohio",)
    assert WILD in game.state.hands[RED]


def test_a_trade_needs_a_set_from_the_hand():
    game = position("red: ohio 1 +3 [foot foot horse horse] | blue:")
    assert game.refuses(Trade()) is Reason.NO_SET
    assert game.refuses(Trade(cards("foot foot horse"))) is Reason.NOT_A_SET
    assert game.refuses(Trade(cards("foot foot foot"))) is Reason.CARDS_NOT_HELD


def conquering_turn():
    game = position("red: ohio 9 | blue:", dice=[6, 6, 6, 1] * 2)
    game.play(Blitz("ohio", "indiana"), Occupy(3), Blitz("ohio", "michigan"), Occupy(3))
    return game


@pytest.mark.parametrize("ending", [EndTurn(), Fortify("indiana", "ohio")])
def test_any_number_of_conquests_earns_one_card_as_the_turn_ends(ending):
    game = conquering_turn()
    top = game.state.deck[-1]
    assert game.state.hands[RED] == []
    game.play(ending, Place("utah"), EndTurn())
    assert game.state.hands == [[top], []]


def test_a_turn_without_a_conquest_earns_no_card():
    game = position("red: ohio 2 | blue: indiana 2", dice=[6, 1, 1])
    game.play(Attack("ohio", "indiana"), EndTurn())
    assert game.of_kind(Drew) == []


def test_the_discards_become_the_deck_when_it_runs_out():
    game = conquering_turn()
    pile = game.state.deck
    game.state.deck, game.state.discards = [], pile.copy()
    game.play(EndTurn())
    reshuffled = game.state.deck + game.state.hands[RED]
    assert reshuffled != pile
    assert Counter(reshuffled) == Counter(pile)
    assert game.state.discards == []


def test_with_no_deck_and_no_discards_no_card_is_drawn():
    game = conquering_turn()
    game.state.deck = []
    game.play(EndTurn())
    assert (game.of_kind(Drew), game.state.seat) == ([], BLUE)
