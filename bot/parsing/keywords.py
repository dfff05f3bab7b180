"""Turns a typed keyword, in any language that is understood, into the English one."""

from collections.abc import Mapping
from functools import lru_cache

from bot.parsing.lookup import fold
from bot.words import keywords, languages, orders, times
from bot.words.commands import ALL_WORDS, HALF_WORDS

ALWAYS_ENGLISH = frozenset(
    {
        *(*orders.VERBS, *orders.THEN, *orders.AND, *orders.ONTO, *orders.FROM, *orders.KEEP),
        *(*orders.REST, *orders.NUMBERS, *ALL_WORDS, *HALF_WORDS, *times.OFF_WORDS),
    }
)
"""No catalogue can give these another meaning. A filler may get one, as "a" does in Spanish."""


def english(typed: str) -> str:
    """The word as `fold` gives it, in English if it is a keyword."""
    word = fold(typed)
    return foreign().get(word, word)


def foreign() -> Mapping[str, str]:
    """The English keyword for each of the other languages that are understood."""
    return _foreign(languages.understood())


@lru_cache(maxsize=256)
def _foreign(understood: tuple[str, ...]) -> Mapping[str, str]:
    meanings: dict[str, str] = {}
    for language in understood:
        with languages.speaking(language):
            for meaning in (each for each in keywords.KEYWORDS if each != times.OFF):
                for word in map(fold, keywords.words_for(meaning)):
                    is_filler_already = word in orders.FILLERS and meaning in orders.FILLERS
                    if word not in ALWAYS_ENGLISH and not is_filler_already:
                        meanings.setdefault(word, meaning)
    return meanings
