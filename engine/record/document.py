"""A record, and its JSON."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from operator import attrgetter
from typing import Any, Self, SupportsIndex

from engine.board import Board, BoardError
from engine.chance import seed_hash
from engine.events import Event, event_from_json, event_to_json, standing
from engine.options import Options, Player
from engine.position import Phase
from engine.record.checks import RecordError, check_events, check_format, check_outline
from engine.setup import check_seating
from engine.state import State
from engine.view import SPECTATOR, seen_by

FORMAT = 1


@dataclass(frozen=True, slots=True)
class Record:
    board: Board = field(repr=False)
    options: Options
    seats: tuple[Player, ...]
    seed_hash: str
    seed: str | None
    """None until the game is over."""
    events: tuple[Event, ...] = field(repr=False)
    indexes: tuple[int, ...] = field(default=(), repr=False, compare=False)
    """Each event's index in the JSON, which may include skipped unknown types."""
    abandoned: bool = False
    """Distinguishes an abandoned game from a truncated record."""
    forfeit_after: int | None = None
    """None unless the game was under fair play."""

    def __reduce_ex__(self, protocol: SupportsIndex) -> str | tuple[Any, ...]:
        """Pickles events as tuples, which halves the time to send them to a worker."""
        if not self.events:
            return object.__reduce_ex__(self, protocol)
        kinds = {type(event) for event in self.events}
        row = {kind: attrgetter("__class__", *kind.__match_args__) for kind in kinds}
        return _unpickle, (replace(self, events=()), [row[type(e)](e) for e in self.events])

    def misfit(self, index: int, cause: str) -> RecordError:
        kind = event_to_json(self.events[index])["type"]
        place = self.indexes[index] if self.indexes else index
        return RecordError(f"events[{place}] ({kind}) does not fit: {cause}")

    def to_json(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "map": self.board.to_json(),
            "options": self.options.to_json(),
            **({"fair_play": {"missed_turns": self.forfeit_after}} if self.forfeit_after else {}),
            "seats": [player.to_json() for player in self.seats],
            "seed_hash": self.seed_hash,
            **({} if self.seed is None else {"seed": self.seed}),
            **({"abandoned": True} if self.abandoned else {}),
            "events": [event_to_json(event) for event in self.events],
        }

    @classmethod
    def from_json(cls, data: Any) -> Self:
        """Validates and reads parsed JSON. Unknown keys and event types are skipped."""
        check_format(data, "")
        if data["format"] > FORMAT:
            raise RecordError(
                f"the record is in format {data['format']} and this release reads format "
                f"{FORMAT}: update Marchlands"
            )
        check_outline(data, "")
        try:
            board = Board.from_json(data["map"])
        except BoardError as error:
            raise RecordError(f"in the map, {error}") from error
        try:
            check_seating(board, len(data["seats"]), Options.from_json(data["options"]).teams)
        except ValueError as error:
            raise RecordError(str(error)) from error
        check_events(data["events"], board, len(data["seats"]))
        events = {
            index: event
            for index, each in enumerate(data["events"])
            if (event := event_from_json(each))
        }
        return cls(
            board,
            Options.from_json(data["options"]),
            tuple(map(Player.from_json, data["seats"])),
            data["seed_hash"],
            data.get("seed"),
            tuple(events.values()),
            tuple(events),
            abandoned=data.get("abandoned") is True,
            forfeit_after=data.get("fair_play", {}).get("missed_turns"),
        )


def _unpickle(record: Record, rows: list[tuple[Any, ...]]) -> Record:
    return replace(record, events=tuple(row[0](*row[1:]) for row in rows))


def make_record(state: State, events: Iterable[Event], *, closed: bool = False) -> Record:
    """The record that may be published now. A `closed` (abandoned) game hides nothing."""
    revealed = closed or state.phase is Phase.OVER
    kept = standing(events)
    return Record(
        state.board,
        state.options,
        state.seats,
        seed_hash(state.seed),
        state.seed if revealed else None,
        tuple(kept if revealed else seen_by(kept, state, SPECTATOR)),
        abandoned=closed and state.phase is not Phase.OVER,
        forfeit_after=state.forfeit_after,
    )
