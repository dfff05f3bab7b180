"""Looks sentences up in the language now in use. `bot.words.languages` loads the catalogues.

It lies in the lowest layer because map errors and pictures have words too.
"""

from collections.abc import Callable, Mapping
from contextvars import ContextVar
from typing import Any, Self


class Catalogue:
    """One language's translations. What it lacks stays in English."""

    def __init__(
        self,
        language: str,
        texts: Mapping[str | tuple[str, str], str],
        plurals: Mapping[str, tuple[str, ...]],
        form_for: Callable[[int], int],
        separators: tuple[str, str] = (",", "."),
    ) -> None:
        self.language = language
        self.texts = texts
        """By the English text, or by its context and the English text."""
        self.plurals = plurals
        self.form_for = form_for
        self.separators = str.maketrans(dict(zip(",.", separators, strict=True)))

    def __reduce__(self) -> str | tuple[Any, ...]:
        """Another process uses its own copy, so that caches keyed by the catalogue hold there."""
        return "ENGLISH"


ENGLISH = Catalogue("en", {}, {}, lambda count: count != 1)
catalogue: ContextVar[Catalogue] = ContextVar("catalogue", default=ENGLISH)
"""A cache that holds words takes `catalogue.get()` as part of its key."""


def _(message: str) -> str:
    return catalogue.get().texts.get(message, message)


def ngettext(singular: str, plural: str, count: int) -> str:
    now = catalogue.get()
    if forms := now.plurals.get(singular):
        return forms[now.form_for(count)]
    return singular if count == 1 else plural


def pgettext(context: str, message: str) -> str:
    """For a short text that another language may word in several ways."""
    return catalogue.get().texts.get((context, message), message)


def number(value: float, decimals: int = 0) -> str:
    """With the language's signs for thousands and decimals."""
    return f"{value:,.{decimals}f}".translate(catalogue.get().separators)


class Message(str):
    """A constant's English text. `str`, an f-string and `format` give the language in use."""

    _look_up: Callable[[], str]

    def __new__(cls, look_up: Callable[[], str]) -> Self:
        message = super().__new__(cls, look_up())
        message._look_up = look_up
        return message

    def __str__(self) -> str:
        return self._look_up()

    def format(self, *values: object, **named: object) -> str:
        return self._look_up().format(*values, **named)

    def __reduce__(self) -> tuple[Any, ...]:
        return str, (str(self),)


def N_(message: str) -> str:
    """`_` for a constant."""
    return Message(lambda: _(message))


def NP_(context: str, message: str) -> str:
    """`pgettext` for a constant."""
    return Message(lambda: pgettext(context, message))


class NN_(str):
    """`ngettext` for a constant. `format` picks the form by its `count`."""

    _singular: str
    _plural: str

    def __new__(cls, singular: str, plural: str) -> Self:
        message = super().__new__(cls, plural)
        message._singular, message._plural = singular, plural
        return message

    def form(self, count: int) -> str:
        return ngettext(self._singular, self._plural, count)

    def format(self, *values: object, **named: Any) -> str:
        return self.form(named["count"]).format(*values, **named)
