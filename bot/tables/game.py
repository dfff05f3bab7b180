"""A channel's game: who sits at its table, its map and, once started, its state."""

from dataclasses import dataclass, field
from enum import StrEnum

from pydantic import BaseModel

from bot.tables.objections import Objection
from bot.tables.pending import Motion, Pause, Plan, Wait
from engine.board import Seat
from engine.chance import seed_hash
from engine.events import Event, Victory
from engine.options import MAX_SEATS, Level, Options
from engine.refusal import Refusal
from engine.state import State
from engine.view import SPECTATOR, View, seen_by, view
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
    removed: bool = False
    newcomer: bool = False
    left_at_event: int | None = None
    """When they resigned, lost the seat or were knocked out, whichever came first."""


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
    speed_in_play: Speed | None = None
    """Kept for a rematch when the speed is changed with nobody left playing."""
    hints: bool | None = None
    """None until the host has chosen."""
    revision: int = 0
    """Rises with every move, so that a button from an earlier board is known."""
    event_count: int = 0
    summarised: int = 0
    """Events before this one are covered by a summary in the channel."""
    recent: int = 0
    """The board shows what happened from this event on."""
    unshown: bool = False
    """CPUs are in the middle of a run of placements, which `recent` is to cover whole."""
    moved_at: dict[int, float] = {}
    end_votes: dict[int, int] = {}
    """The round in which each user asked to end the game."""
    told_dms_closed: list[int] = []
    requests: list[int] = []
    """The latest requests that changed the table, so that a repeat is known."""

    turn_seconds: int | None = None
    clock_chosen: bool = True
    """A clock that nobody asked for is dropped if one person starts alone."""
    dropped_turn_seconds: int | None = None
    """That clock, kept for a rematch."""
    wait: Wait | None = None
    paused: Pause | None = None
    shut_out_at: float | None = None
    """When the channel was last found closed to the bot, while it is."""
    down_seconds: float = 0
    """As much of the game's downtime as has been given back."""
    allow_away: bool = True
    away_until: dict[int, float] = {}
    away_booked: dict[int, float] = {}
    """Seconds of each user's allowance that are spent or planned."""
    active_at: float | None = None
    """A person's latest move, or the lobby's latest change."""
    warned_at: float | None = None
    expired: bool = False
    victory: Victory | None = None

    rematch_of: int | None = None
    line_up: list[int | str] = []
    """In a rematch's lobby, the last game's users and CPUs, team by team."""
    rated: bool = False
    played_by_cpu: set[int] = set()
    """People's seats for which a CPU has played a turn."""
    followers: list[int] = []
    motions: list[Motion] = []
    former: list[Entrant] = []
    """People whose seats were taken over."""
    moved_in_setup: set[int] = set()
    turn_ended: dict[int, int] = {}
    """By seat, the first event after the latest turn that its person saw."""
    plans: dict[int, Plan] = {}
    """By user, and secret, as are `picks`."""
    picks: dict[int, list[str]] = {}

    @property
    def hints_allowed(self) -> bool:
        """Unless the host says otherwise, only someone alone with CPUs gets them."""
        alone = sum(each.cpu is None for each in self.entrants) <= 1
        return alone if self.hints is None else self.hints

    def user_ids(self) -> set[int]:
        """Everyone of whom a change can leave a first trace here."""
        seated = (each.user_id for each in self.entrants)
        expected = (each for each in self.line_up if isinstance(each, int))
        asking = (each.newcomer for each in self.motions)
        return {user for user in (*seated, *asking, *self.followers, *expected) if user is not None}

    def note_activity(self, now: float) -> None:
        self.active_at, self.warned_at = now, None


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
    wake_at: float | None = None
    pinged_turn: int | None = None
    ping_message_id: int | None = None
    given_back: float = 0
    """Downtime that was added to the clock as the game was read."""
    version: int = field(default=0, compare=False)
    """Rises with every save, so that saving an outdated copy is refused."""
    recent_json: str | None = field(default=None, compare=False, repr=False)
    """The events from `table.recent` on, if they were read with the game to save a trip."""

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

    def has_sat(self, user_id: int | None) -> bool:
        return any(each.user_id == user_id for each in (*self.table.entrants, *self.table.former))

    def user_at(self, seat: Seat) -> int | None:
        return self.table.entrants[seat].user_id

    def started_state(self) -> State:
        if self.state is None:
            raise Refusal(Objection.NOT_STARTED if self.is_open else Objection.ENDED)
        return self.state

    def view(self, user_id: int | None = None) -> View:
        """As that user may see it; by default as the channel does."""
        return view(self.started_state(), self._viewer(user_id), closed=not self.is_open)

    def seen(self, events: list[Event], user_id: int | None = None) -> list[Event]:
        """For a user, the events must run up to the present."""
        return seen_by(events, self.started_state(), self._viewer(user_id), closed=not self.is_open)

    def _viewer(self, user_id: int | None) -> Seat | None:
        seat = SPECTATOR if user_id is None else self.seat_of(user_id)
        # A resigned seat's later cards are the CPU's secret.
        return SPECTATOR if seat in self.started_state().resigned else seat

    @property
    def is_fogged(self) -> bool:
        return self.status is Status.PLAYING and self.table.options.fog

    def people(self) -> list[int]:
        """The users who are still in the game."""
        return self._users(self.started_state().people())

    def present(self) -> list[int]:
        """Those of them for whom no CPU stands in."""
        return self._users(self.started_state().present())

    @property
    def is_deserted(self) -> bool:
        """Everyone still in the game has missed too many turns. It waits for one to come back."""
        return self.status is Status.PLAYING and bool(self.people()) and not self.present()

    def cpu_is_to_move(self) -> bool:
        state = self.started_state()
        # A conquest is finished first, or the board would show a territory with no army.
        waits = self.is_deserted and state.move_in is None
        return self.is_open and state.cpu_of(state.seat) is not None and not waits

    def free_seats(self) -> list[Seat]:
        """An absent person's is not free unless someone is there to agree."""
        state = self.started_state()
        return [seat for seat in state.vacant() if seat in state.resigned or state.present()]

    def awaited(self) -> int | None:
        """The user whose move it is, if it is a person's."""
        if self.status is not Status.PLAYING:
            return None
        state = self.started_state()
        return None if state.cpu_of(state.seat) else self.user_at(state.seat)

    def _users(self, seats: list[Seat]) -> list[int]:
        return [user for user in map(self.user_at, seats) if user is not None]

    @property
    def seed_hash(self) -> str:
        return seed_hash(self.started_state().seed)

    @property
    def revealed_seed(self) -> str | None:
        return None if self.is_open else self.started_state().seed
