"""A whole game, secrets included: its table, its map and, once started, its state."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from bot.tables.model.game_facts import GameFacts
from bot.tables.model.preferences import Preferences
from bot.tables.model.table import Status, Table
from engine.board import Seat
from engine.chance import seed_hash
from engine.events import Event
from engine.state import State
from engine.view import SPECTATOR, View, seen_by, view
from maps import GameMap


class Reading(NamedTuple):
    """A game's row, with all that a change or a delivery needs to know besides."""

    row: Any
    began_at: float

    def awaited(self) -> Preferences:
        """Those of the person on turn."""
        return Preferences.model_validate_json(self.row["awaited"] or "{}")


@dataclass(slots=True, kw_only=True)
class Game(GameFacts):
    id: int
    guild_id: int
    channel_id: int
    status: Status
    map: GameMap
    table: Table
    state: State | None = None
    """None in a lobby."""
    board_message_id: int | None = None
    cpu_due_at: float | None = None
    wake_at: float | None = None
    pinged_turn: int | None = None
    ping_message_id: int | None = None
    given_back: float = 0
    """Downtime that was added to the clock as the game was read."""
    version: int = field(default=0, compare=False)
    """Rises with every save, so that saving an outdated copy is refused."""
    reading: Reading | None = field(default=None, compare=False, repr=False)
    """What storage knew of it last, which saves the next step of a request a trip."""

    @property
    def has_started(self) -> bool:
        return self.state is not None

    def started_state(self) -> State:
        return self._refuse_unstarted() if self.state is None else self.state

    def position(self) -> State:
        return self.started_state()

    def view(self, user_id: int | None = None) -> View:
        return view(self.started_state(), self._viewer(user_id), closed=not self.is_open)

    def seen(self, events: list[Event], user_id: int | None = None) -> list[Event]:
        """The events as that user may know them. For a user, they must run up to the present."""
        return seen_by(events, self.started_state(), self._viewer(user_id), closed=not self.is_open)

    def _viewer(self, user_id: int | None) -> Seat | None:
        seat = SPECTATOR if user_id is None else self.seat_of(user_id)
        # A resigned seat's later cards are the CPU's secret.
        return SPECTATOR if seat in self.started_state().resigned else seat

    def cpu_is_to_move(self) -> bool:
        state = self.started_state()
        # A conquest is finished first, or the board would show a territory with no army.
        waits = self.is_deserted and state.move_in is None
        return self.is_open and state.cpu_of(state.seat) is not None and not waits

    @property
    def orders_held_back(self) -> bool:
        """Whether the awaited person had queued a line that could not be played."""
        plan = self.table.wait and self.table.plans.get(self.table.wait.user_id)
        return bool(plan and plan.setback)

    @property
    def seed_hash(self) -> str:
        return seed_hash(self.started_state().seed)

    @property
    def revealed_seed(self) -> str | None:
        return None if self.is_open else self.started_state().seed
