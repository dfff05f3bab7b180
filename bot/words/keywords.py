"""The words that people may type in their own language. The English ones are in `orders`."""

from bot.words.constants import Translated
from engine.translation import NP_

KEYWORDS = Translated(
    {
        # Translators: every "keywords" entry lists single words that people may type in a turn,
        # with commas between, the usual one first. Capitals and accents do not matter.
        # This one starts a step, as in "trade".
        "trade": NP_("keywords", "trade"),
        # Translators: as in "place 3 Ohio".
        "place": NP_("keywords", "place"),
        # Translators: one roll, as in "attack Indiana".
        "attack": NP_("keywords", "attack"),
        # Translators: a battle to the end, as in "blitz Indiana".
        "blitz": NP_("keywords", "blitz"),
        # Translators: moves into the territory just taken, as in "occupy 3".
        "occupy": NP_("keywords", "occupy"),
        # Translators: as in "fortify Ohio to Kentucky".
        "fortify": NP_("keywords", "fortify"),
        # Translators: means "occupy" or "fortify", whichever fits.
        "move": NP_("keywords", "move"),
        # Translators: ends the turn.
        "done": NP_("keywords", "done"),
        # Translators: between two steps.
        "then": NP_("keywords", "then"),
        # Translators: between two territories.
        "and": NP_("keywords", "and"),
        # Translators: before the target of any step, as in "fortify Ohio to Kentucky".
        "to": NP_("keywords", "to"),
        # Translators: only before where armies go, as in "place 3 on Ohio".
        "on": NP_("keywords", "on"),
        # Translators: as in "attack Indiana from Ohio".
        # It is passed over beside a number, so French "de" serves for "1 dé" too.
        "from": NP_("keywords", "from"),
        # Translators: before the armies that stay, as in "blitz Indiana keep 3".
        "keep": NP_("keywords", "keep"),
        # Translators: as in "place all Ohio".
        "all": NP_("keywords", "all"),
        # Translators: as in "place 2 Ohio, rest Texas".
        "rest": NP_("keywords", "rest"),
        # Translators: as in "occupy half".
        "half": NP_("keywords", "half"),
        # Translators: words that are passed over. Give every form of each.
        "the": NP_("keywords", "army, armies, die, dice, cards, set, turn, with, a, the"),
        "one": NP_("keywords", "one"),
        "two": NP_("keywords", "two"),
        "three": NP_("keywords", "three"),
        # Translators: turns a clock or the quiet hours off. These may have a meaning above too.
        "off": NP_("keywords", "off"),
    }
)


def words_for(meaning: str) -> list[str]:
    """In the language in use, the usual one first."""
    return [each.strip() for each in KEYWORDS[meaning].split(",")]
