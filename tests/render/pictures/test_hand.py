import pytest
from PIL import ImageChops

from engine.cards import WILD, Card, Symbol, full_deck
from render import draw_hand
from render.pictures.hand import CARD_WIDTH, GAP

NAMES = {symbol: symbol.value.title() for symbol in Symbol}
OHIO, TEXAS = Card(Symbol.FOOT, "ohio"), Card(Symbol.HORSE, "texas")


def places_that_differ(one, other):
    change, step = ImageChops.difference(one, other), CARD_WIDTH + GAP
    boxes = [
        (GAP // 2 + place * step, 0, GAP // 2 + (place + 1) * step, one.height)
        for place in range(3)
    ]
    return [place for place, box in enumerate(boxes) if change.crop(box).getbbox()]


@pytest.mark.parametrize(("count", "size"), [(0, (832, 450)), (5, (1368, 450)), (12, (1100, 1294))])
def test_a_hand_is_laid_out_in_rows_of_at_most_five(usa, opened, count, size):
    assert opened(draw_hand(usa, full_deck(usa.board)[:count], (), (), NAMES)).size == size


def test_symbols_and_territories_each_make_a_card_look_different(usa):
    cards = [OHIO, Card(Symbol.HORSE, "ohio"), Card(Symbol.CANNON, "ohio"), TEXAS, WILD]
    assert len({draw_hand(usa, [card], ()) for card in cards}) == len(cards)


def test_only_a_card_whose_territory_is_held_is_marked(usa, opened):
    plain, held = (opened(draw_hand(usa, [OHIO, TEXAS, WILD], held)) for held in ((), ["texas"]))
    assert places_that_differ(plain, held) == [1]


def test_a_set_with_one_wild_marks_one_of_the_two(usa, opened):
    plain, marked = (opened(draw_hand(usa, [OHIO, WILD, WILD], (), best)) for best in ((), [WILD]))
    assert places_that_differ(plain, marked) == [1]


def test_the_names_of_the_symbols_come_from_the_caller(usa):
    assert draw_hand(usa, [OHIO], (), (), NAMES) != draw_hand(
        usa, [OHIO], (), (), {Symbol.FOOT: "Fuß"}
    )
