"""The messages that a change queues. They are stored in its transaction, and sent afterwards."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, Literal

from pydantic import BaseModel, Field, TypeAdapter

from bot.tables.model.durations import DAY


class BoardDue(BaseModel):
    """The board or lobby needs updating. It is drawn from the game as it is when sent."""

    kind: Literal["board"] = "board"
    anew: bool = False
    ping_turn: int | None = None
    """Pings the person on turn, unless that turn has passed by the time of sending."""


class OpeningDue(BaseModel):
    """The game's opening message, which replaces the lobby."""

    kind: Literal["opening"] = "opening"


class SummaryDue(BaseModel):
    """A summary of the events from `start` up to `stop`, which replaces their board."""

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
    CHALLENGED = "challenged"
    DECLINED = "declined"
    REMATCH = "rematch"
    AWARDED = "awarded"
    TEAM_WROTE = "team_wrote"
    SILENT = "silent"
    VOTE_OUT = "vote_out"
    VOTED_OUT = "voted_out"
    CUP_GAME = "cup_game"


class NoticeDue(BaseModel):
    kind: Literal["notice"] = "notice"
    news: News
    seat: int
    other_seats: tuple[int, ...] = ()
    """Whose people are pinged in the same message."""
    by: int | None = None
    turn: int | None = None
    """If set, the notice is dropped once that turn has passed."""
    name: str | None = None
    """The name of the seat's previous player, or of whoever awarded the game."""
    despite_choice: bool = False
    """The player chose DMs, but the DM failed, so the channel must ping them."""


class MotionDue(BaseModel):
    """Asks the others to agree, unless the motion is settled by the time of sending."""

    kind: Literal["motion"] = "motion"
    key: str


class LeftoverDue(BaseModel):
    """An old board or ping to delete. No other message waits for it."""

    kind: Literal["leftover"] = "leftover"
    message_id: int


class Chore(StrEnum):
    NOTICE = "notice"
    RENAME = "rename"
    ARCHIVE = "archive"


class ThreadDue(BaseModel):
    """Upkeep of the game's thread. No other message waits for it."""

    kind: Literal["thread"] = "thread"
    chore: Chore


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
    """No ping was sent in the channel, so one must be if the DM is refused."""


class FollowerDue(BaseModel):
    """Tells a follower of a knock-out or, if `out` is None, of the game's end."""

    kind: Literal["follower"] = "follower"
    user_id: int
    out: int | None = None
    by: int | None = None


class AlertDue(BaseModel):
    """A copy of a channel notice, for a person whom it concerns and who may want it by DM."""

    kind: Literal["alert"] = "alert"
    user_id: int
    notice: NoticeDue


class TalkDue(BaseModel):
    """A teammate's message, by its number, so that the text is stored in one place only."""

    kind: Literal["talk"] = "talk"
    user_id: int
    number: int


ByDm = TalkDue | HandDue | CallDue | FollowerDue | AlertDue
Due = BoardDue | OpeningDue | SummaryDue | NoticeDue | MotionDue | LeftoverDue | ThreadDue | ByDm
DUE: TypeAdapter[Due] = TypeAdapter(Annotated[Due, Field(discriminator="kind")])


def delay_of(message: Due) -> float:
    """A thread stays open for a day after its game, for talk and a rematch."""
    return DAY if isinstance(message, ThreadDue) and message.chore is Chore.ARCHIVE else 0


@dataclass(frozen=True, slots=True)
class Owed:
    """A queued message: one row of the outbox."""

    id: int
    message: Due
    due_at: float
    failures: int
    owed_at: float = 0
