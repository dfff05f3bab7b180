"""A typed turn in a language's own grammar means what the English one does."""

import pytest

from bot.parsing import lookup, times, typed
from bot.tables.rules.queued_orders import Mistake
from bot.words import languages
from engine.refusal import Refusal
from maps import load_builtin
from tests.engine.positions import position

BOARD = load_builtin("usa").board


def meaning(line, language="en"):
    view = position("red: ohio 9, kentucky 2, texas 2 | blue: indiana 2", board=BOARD).view()
    with languages.speaking(language):
        orders = typed.read_orders(line, view)
    return [(each.deed, each.source, each.target, each.amount) for each in orders]


@pytest.mark.parametrize(
    ("language", "line", "english"),
    [
        ("de", "Indiana angreifen", "attack Indiana"),
        ("de", "Zug beenden", "done"),
        ("de", "Karten tauschen, 3 auf Ohio setzen und Zug beenden", "trade; place 3 Ohio; done"),
        ("de", "Indiana, Illinois erobern; 3 nachrücken", "blitz Indiana, Illinois; occupy 3"),
        ("de", "Indiana angreifen mit 2 Würfeln", "attack Indiana 2"),
        ("de", "setze 7 Ohio, Indiana erobern", "place 7 Ohio; blitz Indiana"),
        ("de", "Indiana erobern, rücke 3 nach, Zug beenden", "blitz Indiana; occupy 3; done"),
        ("de", "erobere Indiana, 3 nachrücken", "blitz Indiana; occupy 3"),
        ("de", "setze 3 Ohio, 2 Texas fertig", "place 3 Ohio, 2 Texas; done"),
        ("de", "rücke 3 nach", "occupy 3"),
        ("de", "greife Indiana aus Ohio an", "attack Indiana from Ohio"),
        ("de", "greife von Ohio aus Indiana an", "attack Indiana from Ohio"),
        ("de", "Indiana von Ohio aus angreifen", "attack Indiana from Ohio"),
        ("de", "3 aus Ohio nach Kentucky verlegen", "fortify 3 Ohio to Kentucky"),
        ("fr", "attaque l'Indiana avec 1 dé", "attack Indiana 1"),
        ("fr", "attaque Indiana 1 dé depuis Ohio", "attack Indiana from Ohio 1"),
        ("fr", "attaque la Pennsylvanie de l'Ohio", "attack Pennsylvania from Ohio"),
        ("fr", "déplace 3 du Kentucky vers l'Ohio", "fortify 3 Kentucky to Ohio"),
        ("fr", "blitz MD DE NJ", "blitz Maryland, Delaware, New Jersey"),
        ("fr", "blitz md de", "blitz Maryland, Delaware"),
        ("fr", "place 2 la, 1 de", "place 2 Louisiana, 1 Delaware"),
        ("es", "ataca la Florida desde Georgia", "attack Florida from Georgia"),
        ("pl", "rozstaw 3 w Teksasie, 2 w Nowym Jorku", "place 3 Texas, 2 New York"),
        ("pl", "zaatakuj Indianę z Ohio", "attack Indiana from Ohio"),
        ("ru", "атакуй Индиану из Огайо с 2 кубиками", "attack Indiana from Ohio 2"),
        ("ru", "Западную Виргинию атаковать", "attack West Virginia"),
        ("ru", "блиц Северную Каролину, Юту", "blitz North Carolina, Utah"),
    ],
)
def test_a_natural_line_is_understood(language, line, english):
    assert meaning(line, language) == meaning(english)


@pytest.mark.parametrize(
    ("language", "line"),
    [("en", "Indiana attack"), ("en", "attack Indiana from"), ("fr", "blitz la ms")],
)
def test_what_is_unclear_is_refused(language, line):
    with pytest.raises(Mistake):
        meaning(line, language)


def test_english_names_are_not_declined():
    with pytest.raises(Refusal):
        lookup.territory(BOARD, "Texasie")


def test_a_word_of_a_turn_still_turns_the_clock_off():
    with languages.speaking("de"):
        assert times.turn_time("aus") is None
