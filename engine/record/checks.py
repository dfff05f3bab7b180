"""Validates a record's JSON. Errors give the path of the bad value."""

from typing import Any

from engine.absence import MISSES_ALLOWED
from engine.board import NEUTRAL, Board
from engine.cards import Symbol
from engine.events import Victory
from engine.mission import Kind
from engine.options import OPTIONS, Level, OptionSpec
from engine.record.shapes import (
    LARGEST_NUMBER,
    Check,
    any_list,
    flag,
    list_of,
    number,
    object_with,
    one_of,
    or_null,
    rule,
    text,
)
from engine.record.shapes import RecordError as RecordError
from engine.record.shapes import quoted as quoted


def or_neutral(seat: Check) -> Check:
    def check(value: Any, path: str) -> None:
        if type(value) is not int or value != NEUTRAL:
            seat(value, path)

    return check


def check_option(spec: OptionSpec) -> Check:
    check = one_of(spec.choices) if spec.choices else number(*spec.limits) if spec.limits else flag
    return or_null(check) if spec.nullable else check


check_format = object_with({"format": number(1)})

check_outline = object_with(
    {
        "map": object_with(
            {
                "id": text,
                "regions": list_of(
                    object_with({"id": text, "name": text, "bonus": number(-LARGEST_NUMBER)})
                ),
                "territories": list_of(
                    object_with(
                        {"id": text, "name": text, "region": text, "borders": list_of(text)},
                        {"code": text},
                    )
                ),
            }
        ),
        "options": object_with(
            {name: check_option(OPTIONS[name]) for name in ("rules", "setup")},
            {name: check_option(spec) for name, spec in OPTIONS.items()},
        ),
        "seats": list_of(object_with({"name": text}, {"cpu": or_null(one_of(tuple(Level)))})),
        "seed_hash": text,
        "events": any_list,
    },
    {"seed": or_null(text), "fair_play": object_with({"missed_turns": number(1, MISSES_ALLOWED)})},
)


def check_mission(board: Board, seat: Check) -> Check:
    count = {"territories": number(1, len(board.territories))}
    regions = {"regions": list_of(one_of(board.regions, "a region of the map"), 2, 3)}
    target = {"target": seat}
    outline = object_with({"kind": one_of(tuple(Kind))}, count | regions | target)
    needed = {Kind.REGIONS: regions, Kind.KNOCK_OUT: count | target}

    def check(value: Any, path: str) -> None:
        outline(value, path)
        object_with(needed.get(value["kind"], count))(value, path)

    return check


def check_events(events: Any, board: Board, seats: int) -> None:
    seat = number(0, seats - 1, "a seat")
    territory = one_of(board.territories, "a territory of the map")
    armies = number(1)
    die = number(1, 6, "a die")
    card = object_with({"symbol": one_of(tuple(Symbol)), "territory": or_null(territory)})
    actor = {"seat": seat}
    route = {**actor, "from": territory, "to": territory}
    shapes = {
        "claimed": object_with({**actor, "territory": territory}),
        "neutral": object_with({"territory": territory, "armies": armies}),
        "placed": object_with({**actor, "territory": territory, "armies": armies}),
        "capital": object_with({**actor, "territory": territory}),
        "mission": object_with({**actor, "mission": or_null(check_mission(board, seat))}),
        "turn_began": object_with(
            {**actor, "armies": or_null(number(0))}, {"round": or_null(number(1))}
        ),
        "traded": object_with(
            {**actor, "cards": list_of(card, 3, 3), "armies": armies, "bonus": list_of(territory)}
        ),
        "rolled": object_with(
            {**route, "attack": list_of(die, 1, 3), "defence": list_of(die, 1, 2)},
            {"defender": or_null(or_neutral(seat)), "fell": flag},
        ),
        "occupied": object_with({**route, "armies": armies}),
        "eliminated": object_with({**actor, "by": seat}, {"cards_taken": number(0)}),
        "fortified": object_with({**route, "armies": armies}),
        "drew": object_with({**actor, "card": or_null(card)}),
        "turn_ended": object_with(actor),
        "delegated": object_with(actor),
        "covered": object_with(actor),
        "resigned": object_with(actor, {"removed": flag}),
        "timed_out": object_with({**actor, "missed": number(0)}),
        "returned": object_with(actor),
        "took_over": object_with({**actor, "name": text, "replaces": text}),
        "undone": rule("a step that stands (undone ones are left out)", lambda _: False),
        "won": object_with({**actor, "reason": one_of(tuple(Victory))}),
        "nobody_won": object_with({**actor, "reason": one_of(tuple(Victory))}),
    }
    typed = object_with({"type": text})

    def event(value: Any, path: str) -> None:
        typed(value, path)
        if shape := shapes.get(value["type"]):
            shape(value, path)

    list_of(event)(events, "events")
