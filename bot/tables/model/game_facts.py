"""What can be asked of a game without its secrets. `Game` and `TableView` both answer it."""

from abc import ABC, abstractmethod
from typing import NoReturn

from bot.tables.model.objections import Objection
from bot.tables.model.table import Status, Table
from engine.board import Seat
from engine.position import Position
from engine.refusal import Refusal
from engine.view import View
from maps import GameMap


class GameFacts(ABC):
    __slots__ = ("__weakref__",)

    id: int
    guild_id: int
    channel_id: int
    status: Status
    map: GameMap
    table: Table

    @property
    @abstractmethod
    def has_started(self) -> bool: ...

    @abstractmethod
    def position(self) -> Position:
        """For whose turn it is and who is still in. Refused before the start."""

    @abstractmethod
    def view(self, user_id: int | None = None) -> View:
        """The position as that user may see it; by default as the channel does."""

    def _refuse_unstarted(self) -> NoReturn:
        raise Refusal(Objection.NOT_STARTED if self.is_open else Objection.ENDED)

    @property
    def is_open(self) -> bool:
        return self.status in (Status.LOBBY, Status.PLAYING)

    @property
    def is_fogged(self) -> bool:
        return self.status is Status.PLAYING and self.table.options.fog

    @property
    def has_ratings_at_stake(self) -> bool:
        """Whether it is rated under fair play, where nobody may wipe a loss by ending it alone."""
        return self.table.rated and self.position().fair_play

    def seat_of(self, user_id: int) -> Seat | None:
        seats = (seat for seat, each in enumerate(self.table.entrants) if each.user_id == user_id)
        return next(seats, None)

    def user_at(self, seat: Seat) -> int | None:
        return self.table.entrants[seat].user_id

    def hosted_or_sat(self, user_id: int) -> bool:
        return user_id == self.table.host_id or self.seat_of(user_id) is not None

    def has_sat(self, user_id: int | None) -> bool:
        return any(each.user_id == user_id for each in (*self.table.entrants, *self.table.former))

    def has_forfeited(self, user_id: int) -> bool:
        position, seat = self.position(), self.seat_of(user_id)
        if seat is None:
            return position.fair_play and self.has_sat(user_id)
        return position.has_forfeited(seat)

    def people(self) -> list[int]:
        """The users who are still in the game."""
        return self._users(self.position().people())

    def present(self) -> list[int]:
        """The users who are still in the game, and for whom no CPU stands in."""
        return self._users(self.position().present())

    @property
    def is_deserted(self) -> bool:
        """Everyone still in the game has missed too many turns. It waits for one to come back."""
        if self.status is not Status.PLAYING or not self.position().absent:
            return False
        return bool(self.people()) and not self.present()

    def free_seats(self) -> list[Seat]:
        """Seats that a newcomer can ask for. An absent person's needs someone there to agree."""
        position = self.position()
        vacant = [] if self.table.closed else position.vacant()
        return [seat for seat in vacant if seat in position.resigned or position.present()]

    def awaited(self) -> int | None:
        """The user whose move it is, if it is a person's."""
        if self.status is not Status.PLAYING:
            return None
        position = self.position()
        return None if position.cpu_of(position.seat) else self.user_at(position.seat)

    def _users(self, seats: list[Seat]) -> list[int]:
        return [user for user in map(self.user_at, seats) if user is not None]
