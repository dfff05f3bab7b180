"""Sentences whose wording depends on the language in more than their words."""

import pytest

from bot.parsing import language_choice
from bot.words import languages, story
from bot.words.plain import Names, labelled, semicolons
from engine.board import NEUTRAL
from engine.events import Rolled
from engine.refusal import Refusal
from maps import load_builtin
from tests.engine.positions import position


def told(tell, language, **losers):
    start = position("red: ohio 9 | blue: indiana 1", board=load_builtin("usa").board)
    rolls = [
        Rolled(
            seat=0, source="ohio", target=each, defender=loser, attack=(6,), defence=(1,), fell=True
        )
        for each, loser in losers.items()
    ]
    with languages.speaking(language):
        names = Names(start.view(), markdown=False)
        return " ".join(tell(names, rolls)), names.seat(NEUTRAL), names.seat(1)


@pytest.mark.parametrize("tell", [story.in_brief, story.in_detail])
@pytest.mark.parametrize("language", ["de", "fr", "pl"])
def test_neutral_land_is_not_a_players(tell, language):
    six = dict.fromkeys(("indiana", "texas", "utah", "iowa", "idaho", "maine"), NEUTRAL)
    for losers in ({"indiana": NEUTRAL}, six):
        text, as_a_name, _ = told(tell, language, **losers)
        assert as_a_name not in text.replace(",", " ").replace(".", " ").split()
        assert "neutr" in text.lower()


def test_each_loser_has_a_clause():
    text, _, loser = told(story.in_brief, "en", indiana=1, texas=NEUTRAL, utah=1)
    assert text.endswith(f"took Indiana and Utah from {loser}, took Texas from Neutral.")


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
