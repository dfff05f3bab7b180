"""Verifies that a record is a fair game and matches its posted digest."""

import json
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

from engine.board import Seat
from engine.position import Phase
from engine.record.checks import RecordError
from engine.record.document import Record
from engine.record.rerun import replay
from engine.setup import draw_seat_order, draw_team_order


@dataclass(frozen=True, slots=True)
class Verdict:
    """The result of a successful verification."""

    record: Record
    digest: str
    winner: Seat | None
    """None if the game was abandoned, or nobody won it."""
    rounds: int
    passed_over: int
    """Events of types that this release does not know, and so has not checked."""
    lobby_order: tuple[Seat, ...]
    """The seats as a lobby must have listed them, for the seed to give this turn order."""


def digest(data: Any) -> str:
    """SHA-256 of a record's parsed JSON, in the canonical form of RFC 8785.

    It takes the JSON and not a `Record`, which drops what it does not know and fills in defaults.
    """
    canonical = json.dumps(data, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    return sha256(canonical.encode(errors="surrogatepass")).hexdigest()


def verify(data: Any, posted_digest: str | None = None) -> Verdict:
    """Verifies parsed JSON. Raises a RecordError at the first mismatch."""
    record = Record.from_json(data)
    state = replay(record)
    try:
        found = digest(data)
    except RecursionError:
        raise RecordError("the record is nested too deep to have a digest") from None
    if posted_digest is not None and found != posted_digest.lower():
        raise RecordError(
            f"its events fit the seed, but its digest is {found}, not the one given: "
            "it was changed, or is of another game"
        )
    if state.phase is not Phase.OVER and not record.abandoned and posted_digest is None:
        raise RecordError(
            f"the record is cut short: its {len(record.events):,} events fit the seed, "
            "but nobody has won and it is not marked as abandoned"
        )
    if state.phase is Phase.OVER and record.abandoned:
        end = "was played out" if state.winner is None else "was won"
        raise RecordError(f"the record is marked as abandoned, but its game {end}")
    seats = range(len(record.seats))
    teams = record.options.teams
    places = (
        draw_team_order(seats, state.seed, teams) if teams else draw_seat_order(seats, state.seed)
    )
    return Verdict(
        record,
        found,
        state.winner,
        state.round,
        len(data["events"]) - len(record.events),
        tuple(sorted(seats, key=places.__getitem__)),
    )
