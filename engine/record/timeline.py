"""A game turn by turn and round by round, as a spectator saw it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, fields, replace

from engine.events import Event, TurnBegan
from engine.record.document import Record
from engine.record.recount import positions
from engine.view import View


@dataclass(frozen=True, slots=True)
class Moment:
    number: int
    """0 for the setup, then 1 for the first turn."""
    view: View
    """After the events. Its `seat` and `round` are those of this turn."""
    events: tuple[Event, ...]


@dataclass(frozen=True, slots=True)
class Standing:
    round: int
    """0 for the setup."""
    territories: tuple[int, ...]
    """By seat."""
    armies: tuple[int, ...]
    """By seat, without those still in hand."""


def moments(record: Record) -> Iterator[Moment]:
    """The setup and then each turn. In a game that is not over, the last may be unfinished."""
    number = began = 0
    for index, position in enumerate(positions(record)):
        if index == len(record.events) or isinstance(record.events[index], TurnBegan):
            yield Moment(number, copy_of(position), record.events[began:index])
            number, began = number + 1, index


def moment_count(record: Record) -> int:
    return 1 + sum(isinstance(event, TurnBegan) for event in record.events)


def standings(record: Record) -> list[Standing]:
    """After the setup and after each round, the last as far as it went."""
    views = {moment.view.round: moment.view for moment in moments(record)}
    return [_standing(view) for view in views.values()]


def _standing(view: View) -> Standing:
    seats = range(len(view.seats))
    held = Counter(view.owner.values())
    return Standing(
        view.round, tuple(held[seat] for seat in seats), tuple(map(view.armies_of, seats))
    )


def copy_of(position: View) -> View:
    """Copies the view, so that later events do not change it."""
    twin = replace(position)
    for field in fields(position):
        if isinstance(value := getattr(position, field.name), dict | list | set):
            setattr(twin, field.name, value.copy())
    return twin
