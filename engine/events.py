"""The events that actions cause, and their JSON in a game record."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import MISSING, dataclass, fields
from enum import StrEnum
from functools import lru_cache
from typing import Any, ClassVar

from engine.board import NEUTRAL, Seat
from engine.cards import Card
from engine.mission import Mission


class Victory(StrEnum):
    WORLD = "world"
    SHARE = "share"
    CAPITALS = "capitals"
    MISSION = "mission"
    ROUNDS = "rounds"
    CONCEDED = "conceded"
    FORFEIT = "forfeit"
    AWARDED = "awarded"


@dataclass(frozen=True, slots=True)
class Claimed:
    seat: Seat
    territory: str


@dataclass(frozen=True, slots=True)
class Neutral:
    """A territory that starts as neutral land."""

    seat: ClassVar[Seat] = NEUTRAL
    territory: str
    armies: int


@dataclass(frozen=True, slots=True)
class Placed:
    seat: Seat
    territory: str
    armies: int


@dataclass(frozen=True, slots=True)
class Capital:
    seat: Seat
    territory: str


@dataclass(frozen=True, slots=True)
class MissionDealt:
    seat: Seat
    """The first of its side."""
    mission: Mission | None
    """None for anyone who may not see it."""


@dataclass(frozen=True, slots=True)
class TurnBegan:
    seat: Seat
    armies: int | None
    """None where fog hides it."""
    round: int | None = None


@dataclass(frozen=True, slots=True)
class Traded:
    seat: Seat
    cards: tuple[Card, ...]
    armies: int
    bonus: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Rolled:
    seat: Seat
    source: str
    target: str
    attack: tuple[int, ...]
    defence: tuple[int, ...]
    defender: Seat | None = None
    fell: bool = False
    """Whether this roll took the target."""

    @property
    def losses(self) -> tuple[int, int]:
        """The attacker's and the defender's."""
        return losses(self.attack, self.defence)


@dataclass(frozen=True, slots=True)
class Occupied:
    seat: Seat
    source: str
    target: str
    armies: int


@dataclass(frozen=True, slots=True)
class Eliminated:
    seat: Seat
    by: Seat
    cards_taken: int = 0


@dataclass(frozen=True, slots=True)
class Fortified:
    seat: Seat
    source: str
    target: str
    armies: int


@dataclass(frozen=True, slots=True)
class Drew:
    seat: Seat
    card: Card | None
    """None for anyone who may not see it."""


@dataclass(frozen=True, slots=True)
class TurnEnded:
    seat: Seat


@dataclass(frozen=True, slots=True)
class Delegated:
    seat: Seat


@dataclass(frozen=True, slots=True)
class Covered:
    seat: Seat


@dataclass(frozen=True, slots=True)
class Resigned:
    seat: Seat
    removed: bool = False


@dataclass(frozen=True, slots=True)
class TimedOut:
    seat: Seat
    missed: int
    """Which of the seat's missed turns this is; 0 if the person had moved."""


@dataclass(frozen=True, slots=True)
class Returned:
    seat: Seat


@dataclass(frozen=True, slots=True)
class TookOver:
    seat: Seat
    name: str
    replaces: str


@dataclass(frozen=True, slots=True)
class Undone:
    """Cancels the latest placement or move-in that still stands. Records leave out both."""

    seat: Seat
    territory: str
    armies: int


@dataclass(frozen=True, slots=True)
class Won:
    seat: Seat
    reason: Victory


@dataclass(frozen=True, slots=True)
class NobodyWon:
    """The seat would have won for that reason, but it had made no move or was level."""

    seat: Seat
    reason: Victory


Event = (
    Claimed
    | Neutral
    | Placed
    | Capital
    | MissionDealt
    | TurnBegan
    | Traded
    | Rolled
    | Occupied
    | Eliminated
    | Fortified
    | Drew
    | TurnEnded
    | Delegated
    | Covered
    | Resigned
    | TimedOut
    | Returned
    | TookOver
    | Undone
    | Won
    | NobodyWon
)


def losses(attack: Iterable[int], defence: Iterable[int]) -> tuple[int, int]:
    """Armies lost by attacker and defender: highest dice pair off, and a tie is the defender's."""
    return cached_losses(tuple(attack), tuple(defence))


@lru_cache(maxsize=4096)  # Room for every roll there is, with its faces sorted.
def cached_losses(attack: tuple[int, ...], defence: tuple[int, ...]) -> tuple[int, int]:
    pairs = zip(sorted(attack, reverse=True), sorted(defence, reverse=True), strict=False)
    hits = [attacking > defending for attacking, defending in pairs]
    return hits.count(False), hits.count(True)


def standing(events: Iterable[Event]) -> list[Event]:
    """The events without those that were undone."""
    kept: list[Event] = []
    for event in events:
        if not isinstance(event, Undone):
            kept.append(event)
            continue
        for index in range(len(kept) - 1, -1, -1):
            if isinstance(kept[index], Placed | Occupied):
                del kept[index]
                break
    return kept


# Records and databases hold these names, so they must never change.
_TYPES: Mapping[type, str] = {
    Claimed: "claimed",
    Neutral: "neutral",
    Placed: "placed",
    Capital: "capital",
    MissionDealt: "mission",
    TurnBegan: "turn_began",
    Traded: "traded",
    Rolled: "rolled",
    Occupied: "occupied",
    Eliminated: "eliminated",
    Fortified: "fortified",
    Drew: "drew",
    TurnEnded: "turn_ended",
    Delegated: "delegated",
    Covered: "covered",
    Resigned: "resigned",
    TimedOut: "timed_out",
    Returned: "returned",
    TookOver: "took_over",
    Undone: "undone",
    Won: "won",
    NobodyWon: "nobody_won",
}
_KINDS: Mapping[str, type] = {name: kind for kind, name in _TYPES.items()}
_KEYS = {"source": "from", "target": "to"}
_READERS: Mapping[str, Callable[[Any], Any]] = {
    "card": lambda data: None if data is None else Card.from_json(data),
    "cards": lambda data: tuple(Card.from_json(card) for card in data),
    "mission": lambda data: None if data is None else Mission.from_json(data),
    "bonus": tuple,
    "attack": tuple,
    "defence": tuple,
    "reason": Victory,
}


def _plain(value: object) -> object:
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    if isinstance(value, Card | Mission):
        return value.to_json()
    return value.value if isinstance(value, StrEnum) else value


def event_to_json(event: Event) -> dict[str, Any]:
    values = {
        _KEYS.get(field.name, field.name): _plain(getattr(event, field.name))
        for field in fields(event)
    }
    return {"type": _TYPES[type(event)], **values}


def event_from_json(data: Mapping[str, Any]) -> Event | None:
    """Reads an event. Returns None for an unknown type, which a later release may add."""
    kind = _KINDS.get(data["type"])
    if kind is None:
        return None
    values = {}
    for field in fields(kind):
        key = _KEYS.get(field.name, field.name)
        if key in data or field.default is MISSING:
            read = _READERS.get(field.name)
            values[field.name] = read(data[key]) if read else data[key]
    event: Event = kind(**values)
    return event
