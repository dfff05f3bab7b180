"""Sentences whose wording depends on the language in more than their words."""

import re

import pytest

from bot.parsing import language_choice
from bot.words import languages, looking_back, story
from bot.words.plain import Names, labelled, semicolons
from engine.board import NEUTRAL
from engine.events import Rolled
from engine.record.battles import Battle, Highlights
from engine.refusal import Refusal
from engine.translation import ngettext
from maps import load_builtin
from tests.engine.positions import position

START = position("red: ohio 9 | blue: indiana 1", board=load_builtin("usa").board)


def told(tell, language, **losers):
    rolls = [
        Rolled(
            seat=0, source="ohio", target=each, defender=loser, attack=(6,), defence=(1,), fell=True
        )
        for each, loser in losers.items()
    ]
    with languages.speaking(language):
        names = Names(START.view(), markdown=False)
        return " ".join(tell(names, rolls)), names.seat(NEUTRAL), names.seat(1)


def biggest_battle(names, rolls):
    roll = rolls[0]
    battle = Battle(1, roll.seat, roll.defender, roll.source, roll.target, armies=9, defenders=1)
    return looking_back.highlights(START.view(), Highlights(battle, None))


@pytest.mark.parametrize("tell", [story.in_brief, story.in_detail, biggest_battle])
@pytest.mark.parametrize("language", ["en", "de", "fr", "pl"])
def test_neutral_land_is_not_a_players(tell, language):
    six = dict.fromkeys(("indiana", "texas", "utah", "iowa", "idaho", "maine"), NEUTRAL)
    for losers in ({"indiana": NEUTRAL}, six):
        text, as_a_name, _ = told(tell, language, **losers)
        assert as_a_name not in re.findall(r"\w+", text)
        assert "neutr" in text.lower()


def test_each_loser_has_a_clause():
    text, _, loser = told(story.in_brief, "en", indiana=1, texas=NEUTRAL, utah=1)
    assert text.endswith(f"took Indiana and Utah from {loser}, took Texas from the neutrals.")


@pytest.mark.parametrize(("language", "like"), [("pt_BR", 2), ("fr", 1)])
def test_zero_takes_the_form_of_everyday_speech(language, like):
    texts = "{count} territory is neutral.", "{count} territories are neutral."
    with languages.speaking(language):
        assert ngettext(*texts, 0) == ngettext(*texts, like) != ngettext(*texts, 3 - like)


def test_french_has_its_space_before_a_colon_and_a_semicolon():
    with languages.speaking("fr"):
        assert labelled("a", semicolons("bc")) == "a\u00a0: b\u00a0; c"


def test_automatic_is_not_capitalised_within_a_sentence():
    with languages.speaking("de"), pytest.raises(Refusal) as raised:
        language_choice.chosen("Klingonisch")
    assert raised.value.facts["candidates"][0] == "automatisch"


async def test_options_of_one_english_name_may_differ(club):
    [commands] = [each.body for each in club.wire.requests if each.method == "PUT"]
    german = {
        command["name"]: option["name_localizations"]["de"]
        for command in commands
        for option in command.get("options", ())
        if option["name"] == "to"
    }
    assert german == {"fortify": "nach", "concede": "an"}
