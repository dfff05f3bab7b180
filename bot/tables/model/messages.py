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
    REMOVED = "removed"
    REMINDER = "reminder"
    SETUP_TIMED_OUT = "setup_timed_out"
    ABSENT = "absent"
    AWAY = "away"
    BACK = "back"
    TOOK_OVER = "took_over"
    PAUSED = "paused"
    RESUMED = "resumed"
    EXPIRING = "expiring"
    HINTS_ON = "hints_on"
    HINTS_OFF = "hints_off"
    RESTORED = "restored"
    REOPENED = "reopened"
    ENDED = "ended"
    DESERTED = "deserted"
    REMATCH = "rematch"


class NoticeDue(BaseModel):
    kind: Literal["notice"] = "notice"
    news: News
    seat: int
    by: int | None = None
    turn: int | None = None
    """It is dropped if that turn has passed."""
    name: str | None = None
    """Of whoever had the seat before."""
    despite_choice: bool = False
    """The seat's person wanted it by DM, which failed, so the channel must ping them."""


class MotionDue(BaseModel):
    """Asks the others to agree, unless the motion is settled by the time of sending."""

    kind: Literal["motion"] = "motion"
    key: str


class LeftoverDue(BaseModel):
    """An old board or ping is still to be deleted. Nothing waits behind this."""

    kind: Literal["leftover"] = "leftover"
    message_id: int


class HandDue(BaseModel):
    kind: Literal["hand"] = "hand"
    user_id: int


class CallDue(BaseModel):
    """A turn's ping, by DM."""

    kind: Literal["call"] = "call"
    user_id: int
    turn: int
    reminder: bool
    alone: bool
    """The channel has none, so it must if the DM is refused."""


class FollowerDue(BaseModel):
    """A knock-out, or with none named the game's end."""

    kind: Literal["follower"] = "follower"
    user_id: int
    out: int | None = None
    by: int | None = None


class AlertDue(BaseModel):
    """A notice of the channel's, for a person whom it concerns and who may want it by DM."""

    kind: Literal["alert"] = "alert"
    user_id: int
    notice: NoticeDue


ByDm = HandDue | CallDue | FollowerDue | AlertDue
Due = BoardDue | OpeningDue | SummaryDue | NoticeDue | MotionDue | LeftoverDue | ByDm
DUE: TypeAdapter[Due] = TypeAdapter(Annotated[Due, Field(discriminator="kind")])


@dataclass(frozen=True, slots=True)
class Owed:
    id: int
    message: Due
    due_at: float
    failures: int
    owed_at: float = 0
