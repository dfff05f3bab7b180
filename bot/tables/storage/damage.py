"""After a read has failed, decides whether the row is corrupt or the reader has a bug.

The checks share no code with the readers.
"""

import sqlite3
from collections.abc import Iterable
from typing import Any

from pydantic import BaseModel, ValidationError

from bot.tables.model.table import Status, Table
from engine.board import Board
from engine.position import Phase

Objects = list[dict[str, Any]]


class _State(BaseModel):
    """The keys that every stored state has had since the first format."""

    seat: int
    round: int
    turn: int
    sets_traded: int
    conquered: bool
    winner: int | None
    seed: str
    options: dict[str, Any]
    seats: Objects
    phase: Phase
    owner: list[int | None]
    armies: list[int]
    reserve: list[int]
    move_in: dict[str, Any] | None
    undoable: Objects
    hands: list[Objects]
    deck: Objects
    discards: Objects
    dice_used: int
    shuffles_used: int


class _Event(BaseModel):
    type: str


def in_game(row: sqlite3.Row, board: Board) -> bool:
    try:
        Table.model_validate_json(row["table_json"])
        state = _State.model_validate_json(row["state_json"]) if row["state_json"] else None
    except ValidationError:
        return True
    fits_map = state is None or len(state.owner) == len(state.armies) == len(board.territories)
    return not fits_map or row["status"] not in tuple(Status)


def in_events(texts: Iterable[str]) -> bool:
    try:
        for text in texts:
            _Event.model_validate_json(text)
    except ValidationError:
        return True
    return False
