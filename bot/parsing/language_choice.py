"""Finds the language that a typed name or code means."""

from bot.parsing import lookup
from bot.words import languages, personal
from bot.words.input_reasons import InputReason
from engine.refusal import Refusal

AUTOMATIC = "auto"


def entries() -> list[lookup.Entry]:
    """Each is shown by its own name, which is the one that its speakers can read."""
    offered = [
        lookup.Entry(
            each,
            languages.name_of(each),
            other_names=tuple(languages.name_of(each, said) for said in languages.understood()),
        )
        for each in languages.available()
    ]
    return [lookup.Entry(AUTOMATIC, personal.AUTOMATIC), *offered]


def chosen(typed: str) -> str | None:
    """A language's code, or None to leave it to Discord's language."""
    found = lookup.find(typed, entries())
    if found is None:
        names = [
            str(each.name).lower() if each.id == AUTOMATIC else each.name for each in entries()
        ]
        raise Refusal(InputReason.UNKNOWN_LANGUAGE, typed=typed, candidates=names)
    return None if found.id == AUTOMATIC else found.id
