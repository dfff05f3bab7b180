"""A channel's game: who sits at its table, its map and, once started, its state."""

from dataclasses import dataclass
from enum import StrEnum

from pydantic import BaseModel

from bot.tables.objections import Objection
from engine.board import Seat
from engine.chance import seed_hash
from engine.options import MAX_SEATS, Level, Options
from engine.refusal import Refusal
from engine.state import State
from engine.view import SPECTATOR, View, view
from maps import GameMap


class Status(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    FINISHED = "finished"
    ABANDONED = "abandoned"


class Speed(StrEnum):
    SLOW = "slow"
    FAST = "fast"
    INSTANT = "instant"


@dataclass(frozen=True, slots=True)
class Caller:
    """The person behind one request."""

    user_id: int
    name: str
    request_id: int
    moderator: bool = False


class Entrant(BaseModel):
    name: str
    user_id: int | None = None
    cpu: Level | None = None


class Table(BaseModel):
    """Stored as JSON. A new field needs a default, so that stored tables still load."""

    host_id: int
    host_name: str
    options: Options
    entrants: list[Entrant]
    """In the order of joining; from the start on, in seat order."""
    size: int = MAX_SEATS
    """The lobby's seats, open ones included."""
    level: Level = Level.NORMAL
    """Of CPUs that are added with none named."""
    speed: Speed = Speed.FAST
    revision: int = 0
    """Rises with every move, so that a button from an earlier board is known."""
    event_count: int = 0
    summarised: int = 0
    """Events before this one are covered by a summary in the channel."""
    recent: int = 0
    """The board shows what happened from this event on."""
    moved_at: dict[int, float] = {}
    end_votes: dict[int, int] = {}
    """The round in which each user asked to end the game."""
    told_dms_closed: list[int] = []
    requests: list[int] = []
    """The latest requests that changed the table, so that a repeat is known."""


@dataclass(slots=True, kw_only=True)
class Game:
    id: int
    guild_id: int
    channel_id: int
    status: Status
    map: GameMap
    table: Table
    state: State | None = None
    """For `bot.tables` alone. Everyone else asks for a view."""
    board_message_id: int | None = None
    cpu_due_at: float | None = None

    @property
    def is_open(self) -> bool:
        return self.status in (Status.LOBBY, Status.PLAYING)

    @property
    def has_started(self) -> bool:
        return self.state is not None

    def seat_of(self, user_id: int) -> Seat | None:
        seats = (seat for seat, each in enumerate(self.table.entrants) if each.user_id == user_id)
        return next(seats, None)

    def hosted_or_sat(self, user_id: int) -> bool:
        return user_id == self.table.host_id or self.seat_of(user_id) is not None

    def user_at(self, seat: Seat) -> int | None:
        return self.table.entrants[seat].user_id

    def started_state(self) -> State:
        if self.state is None:
            raise Refusal(Objection.NOT_STARTED if self.is_open else Objection.ENDED)
        return self.state

    def view(self, user_id: int | None = None) -> View:
        """As that user may see it; by default as the channel does."""
        state = self.started_state()
        seat = SPECTATOR if user_id is None else self.seat_of(user_id)
        # A resigned seat's later cards are the CPU's secret.
        return view(state, SPECTATOR if seat in state.resigned else seat)

    def people(self) -> list[int]:
        """The users who are still in the game."""
        seats = self.started_state().people()
        return [user for user in map(self.user_at, seats) if user is not None]

    @property
    def seed_hash(self) -> str:
        return seed_hash(self.started_state().seed)

    @property
    def revealed_seed(self) -> str | None:
        return None if self.is_open else self.started_state().seed
