"""The shape of a record's JSON, checked so that a fault is named by where it is."""

import json
from collections.abc import Callable, Collection, Mapping
from typing import Any

from engine.board import Board
from engine.cards import Symbol
from engine.events import Victory
from engine.options import PRESETS, Level, Setup

LARGEST_NUMBER = 10**9
"""Far beyond any game, and small enough to be drawn."""
QUOTED_CHARACTERS = 40

Check = Callable[[Any, str], None]
"""Takes a value and its path in the record, and raises if it will not do."""


class RecordError(ValueError):
    """Says in one line what is wrong with a record."""


def quoted(value: object) -> str:
    """Short and on one line, whatever the record holds."""
    if isinstance(value, dict | list):
        return "an object" if isinstance(value, dict) else "a list"
    shown = json.dumps(value, default=str)
    return shown if len(shown) <= QUOTED_CHARACTERS else f"{shown[:QUOTED_CHARACTERS]}..."


def _rule(expected: str, holds: Callable[[Any], bool]) -> Check:
    def check(value: Any, path: str) -> None:
        if not holds(value):
            raise RecordError(f"{path or 'a record'} should be {expected}, not {quoted(value)}")

    return check


def _is_text(value: object) -> bool:
    # JSON can spell half a surrogate pair, which can be neither hashed nor printed.
    return isinstance(value, str) and not any("\ud800" <= each <= "\udfff" for each in value)


_text = _rule("text", _is_text)
_flag = _rule("true or false", lambda value: isinstance(value, bool))
_any_list = _rule("a list", lambda value: isinstance(value, list))
_any_object = _rule("a JSON object", lambda value: isinstance(value, dict))


def _number(least: int, most: int = LARGEST_NUMBER, noun: str = "a whole number") -> Check:
    return _rule(
        f"{noun} from {least:,} to {most:,}",
        lambda value: type(value) is int and least <= value <= most,
    )


def _one_of(names: Collection[str], expected: str = "") -> Check:
    return _rule(
        expected or f"one of {', '.join(names)}",
        lambda value: isinstance(value, str) and value in names,
    )


def _or_null(check: Check) -> Check:
    return lambda value, path: None if value is None else check(value, path)


def _list_of(item: Check, least: int = 0, most: int = LARGEST_NUMBER) -> Check:
    def check(value: Any, path: str) -> None:
        _any_list(value, path)
        if not least <= len(value) <= most:
            limit = f"at least {least}" if len(value) < least else f"at most {most}"
            raise RecordError(f"{path} should list {limit}, not {len(value)}")
        for index, each in enumerate(value):
            item(each, f"{path}[{index}]")

    return check


def _object(required: Mapping[str, Check], optional: Mapping[str, Check] | None = None) -> Check:
    """Keys that are not named pass: the format lets them be added."""
    known = {**required, **(optional or {})}

    def check(value: Any, path: str) -> None:
        _any_object(value, path)
        for key, part in known.items():
            if key in value:
                part(value[key], f"{path}.{key}" if path else key)
            elif key in required:
                raise RecordError(f'{path or "the record"} has no "{key}"')

    return check


check_format = _object({"format": _number(1)})

check_outline = _object(
    {
        "map": _object(
            {
                "id": _text,
                "regions": _list_of(
                    _object({"id": _text, "name": _text, "bonus": _number(-LARGEST_NUMBER)})
                ),
                "territories": _list_of(
                    _object(
                        {"id": _text, "name": _text, "region": _text, "borders": _list_of(_text)},
                        {"code": _text},
                    )
                ),
            }
        ),
        "options": _object({"rules": _one_of(PRESETS), "setup": _one_of(tuple(Setup))}),
        "seats": _list_of(_object({"name": _text}, {"cpu": _or_null(_one_of(tuple(Level)))})),
        "seed_hash": _text,
        "events": _any_list,
    },
    {"seed": _or_null(_text)},
)


def check_events(events: Any, board: Board, seats: int) -> None:
    seat = _number(0, seats - 1, "a seat")
    territory = _one_of(board.territories, "a territory of the map")
    armies = _number(1)
    die = _number(1, 6, "a die")
    card = _object({"symbol": _one_of(tuple(Symbol)), "territory": _or_null(territory)})
    actor = {"seat": seat}
    route = {**actor, "from": territory, "to": territory}
    shapes = {
        "claimed": _object({**actor, "territory": territory}),
        "placed": _object({**actor, "territory": territory, "armies": armies}),
        "turn_began": _object({**actor, "armies": _number(0)}, {"round": _or_null(_number(1))}),
        "traded": _object(
            {**actor, "cards": _list_of(card, 3, 3), "armies": armies, "bonus": _list_of(territory)}
        ),
        "rolled": _object(
            {**route, "attack": _list_of(die, 1, 3), "defence": _list_of(die, 1, 2)},
            {"defender": _or_null(seat), "fell": _flag},
        ),
        "occupied": _object({**route, "armies": armies}),
        "eliminated": _object({**actor, "by": seat}, {"cards_taken": _number(0)}),
        "fortified": _object({**route, "armies": armies}),
        "drew": _object({**actor, "card": _or_null(card)}),
        "turn_ended": _object(actor),
        "delegated": _object(actor),
        "resigned": _object(actor, {"removed": _flag}),
        "timed_out": _object({**actor, "missed": _number(0)}),
        "returned": _object(actor),
        "took_over": _object({**actor, "name": _text, "replaces": _text}),
        "undone": _rule("a step that stands (undone ones are left out)", lambda _: False),
        "won": _object({**actor, "reason": _one_of(tuple(Victory))}),
    }
    typed = _object({"type": _text})

    def event(value: Any, path: str) -> None:
        typed(value, path)
        if shape := shapes.get(value["type"]):
            shape(value, path)

    _list_of(event)(events, "events")
