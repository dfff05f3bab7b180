"""Validators for parsed JSON. Errors give the path of the bad value."""

import json
from collections.abc import Callable, Collection, Mapping
from typing import Any

LARGEST_NUMBER = 10**9
"""Far beyond any game, and small enough to be drawn."""
QUOTED_CHARACTERS = 40

Check = Callable[[Any, str], None]
"""Takes a value and its path in the record, and raises if it is invalid."""


class RecordError(ValueError):
    """Says in one line what is wrong with a record."""


def quoted(value: object) -> str:
    """A value as short, single-line text for an error message."""
    if isinstance(value, dict | list):
        return "an object" if isinstance(value, dict) else "a list"
    shown = json.dumps(value, default=str)
    return shown if len(shown) <= QUOTED_CHARACTERS else f"{shown[:QUOTED_CHARACTERS]}..."


def rule(expected: str, holds: Callable[[Any], bool]) -> Check:
    def check(value: Any, path: str) -> None:
        if not holds(value):
            raise RecordError(f"{path or 'a record'} should be {expected}, not {quoted(value)}")

    return check


def _is_text(value: object) -> bool:
    # JSON can spell half a surrogate pair, which can be neither hashed nor printed.
    return isinstance(value, str) and not any("\ud800" <= each <= "\udfff" for each in value)


text = rule("text", _is_text)
flag = rule("true or false", lambda value: isinstance(value, bool))
any_list = rule("a list", lambda value: isinstance(value, list))
any_object = rule("a JSON object", lambda value: isinstance(value, dict))


def number(least: int, most: int = LARGEST_NUMBER, noun: str = "a whole number") -> Check:
    return rule(
        f"{noun} from {least:,} to {most:,}",
        lambda value: type(value) is int and least <= value <= most,
    )


def one_of(names: Collection[str], expected: str = "") -> Check:
    return rule(
        expected or f"one of {', '.join(names)}",
        lambda value: isinstance(value, str) and value in names,
    )


def or_null(check: Check) -> Check:
    return lambda value, path: None if value is None else check(value, path)


def list_of(item: Check, least: int = 0, most: int = LARGEST_NUMBER) -> Check:
    def check(value: Any, path: str) -> None:
        any_list(value, path)
        if not least <= len(value) <= most:
            limit = f"at least {least}" if len(value) < least else f"at most {most}"
            raise RecordError(f"{path} should list {limit}, not {len(value)}")
        for index, each in enumerate(value):
            item(each, f"{path}[{index}]")

    return check


def object_with(
    required: Mapping[str, Check], optional: Mapping[str, Check] | None = None
) -> Check:
    """Checks an object's keys. Unknown keys pass, because the format may grow."""
    known = {**required, **(optional or {})}

    def check(value: Any, path: str) -> None:
        any_object(value, path)
        for key, part in known.items():
            if key in value:
                part(value[key], f"{path}.{key}" if path else key)
            elif key in required:
                raise RecordError(f'{path or "the record"} has no "{key}"')

    return check
