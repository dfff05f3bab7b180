"""The messages that a change owes. They are stored with it, and sent only afterwards."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, Literal

from pydantic import BaseModel, Field, TypeAdapter


class BoardDue(BaseModel):
    """The live board, or the lobby, is behind. It is drawn from the game as it stands by then."""

    kind: Literal["board"] = "board"
    anew: bool = False
    ping_turn: int | None = None
    """Pings the person on turn, unless that turn has passed by the time of sending."""


class OpeningDue(BaseModel):
    """Takes the lobby's place."""

    kind: Literal["opening"] = "opening"


class SummaryDue(BaseModel):
    """Takes the place of the board on which the events from `start` up to `stop` were played."""

    kind: Literal["summary"] = "summary"
    start: int
    stop: int


class News(StrEnum):
    KNOCKED_OUT = "knocked_out"
    RESIGNED = "resigned"
    END_VOTE = "end_vote"
    DMS_CLOSED = "dms_closed"


class NoticeDue(BaseModel):
    kind: Literal["notice"] = "notice"
    news: News
    seat: int
    by: int | None = None


class HandDue(BaseModel):
    kind: Literal["hand"] = "hand"
    user_id: int


Due = BoardDue | OpeningDue | SummaryDue | NoticeDue | HandDue
DUE: TypeAdapter[Due] = TypeAdapter(Annotated[Due, Field(discriminator="kind")])


@dataclass(frozen=True, slots=True)
class Owed:
    id: int
    message: Due
    due_at: float
    failures: int
