"""A table's clock, votes and queued orders. Stored as JSON: a new field needs a default."""

from enum import StrEnum
from typing import Literal

from pydantic import BaseModel

from bot.tables.model.personal import Impersonal, UserId, UserName
from engine.cards import Card

Amount = int | Literal["half", "all"] | None
"""None stands for the action's own default."""


class Wait(BaseModel):
    """The current turn, while a person is to move."""

    turn: Impersonal[int]
    user_id: UserId
    began_at: float
    left: float | None
    """Seconds on the clock as of `counted_at`; None in a game without one."""
    counted_at: float
    moved: bool = False
    """A move was made, by the person or by their queued orders."""
    answered: bool = False
    """The person has made a move themself."""
    called: bool = False
    """The turn's first ping is owed, sent, or not needed."""
    ping_in_channel: bool = False
    reminded: bool = False
    graced: bool = False
    warned_at: float | None = None
    """With no clock, when the person was warned that the others may vote them out."""
    vote_called: bool = False
    votes_out: list[UserId] = []


class Pause(StrEnum):
    AGREED = "agreed"
    BY_MODERATOR = "by_moderator"


class Topic(StrEnum):
    PAUSE = "pause"
    RESUME = "resume"
    CONCEDE = "concede"
    TAKEOVER = "takeover"


class Motion(BaseModel):
    """Something that happens once everyone with a say has agreed."""

    topic: Topic
    mover_name: UserName
    round: Impersonal[int]
    seat: Impersonal[int] | None = None
    """The seat that is conceded to, or asked for."""
    newcomer: UserId | None = None
    ayes: list[UserId] = []

    @property
    def key(self) -> str:
        return f"{self.topic}.{self.seat}.{self.newcomer}"


class OrderKind(StrEnum):
    TRADE = "trade"
    PLACE = "place"
    ATTACK = "attack"
    BLITZ = "blitz"
    OCCUPY = "occupy"
    FORTIFY = "fortify"
    DONE = "done"


class Order(BaseModel):
    """One step of a typed line. Each target of a chain is a step."""

    deed: OrderKind
    source: str | None = None
    target: str | None = None
    amount: Amount = None
    """Armies; for an attack its dice, and for a blitz its floor."""
    keep: int | None = None
    """For a fortify that says how many stay, not how many go."""
    cards: tuple[Card, ...] | None = None
    span: tuple[int, int] = (0, 0)
    """Its start and end in the typed line."""


class Setback(StrEnum):
    CHANGED_HANDS = "changed_hands"
    GREW = "grew"
    NO_LONGER_FITS = "no_longer_fits"


class Plan(BaseModel):
    """A typed line, queued for its player's next turn."""

    line: Impersonal[str]
    orders: Impersonal[list[Order]]
    watched: Impersonal[dict[str, tuple[int | None, int]]]
    """The owner and the armies of each territory named, when it was queued."""
    setback: Setback | None = None
    """Why it was not played. The plan is kept for that turn, so that it can be corrected."""
    spoilt_by: Impersonal[str] | None = None
