"""A channel's game: who sits at its table, its map and, once started, its state."""

from dataclasses import dataclass, field

from bot.tables.model.objections import Objection
from bot.tables.model.table import Status, Table
from engine.board import Seat
from engine.chance import seed_hash
from engine.events import Event
from engine.refusal import Refusal
from engine.state import State
from engine.view import SPECTATOR, View, seen_by, view
from maps import GameMap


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
