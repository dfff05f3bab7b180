"""Looks sentences up in the language now in use. `bot.words.languages` loads the catalogues.

It lies in the lowest layer because map errors and pictures have words too.
"""

from contextvars import ContextVar
from gettext import NullTranslations

ENGLISH = NullTranslations()
catalogue: ContextVar[NullTranslations] = ContextVar("catalogue", default=ENGLISH)


def _(message: str) -> str:
    return catalogue.get().gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return catalogue.get().ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    """For a short text that another language may word in several ways."""
    return catalogue.get().pgettext(context, message)


def N_(message: str) -> str:
    """Marks a constant for the catalogues. Pass it to `_` where it is shown."""
    return message
