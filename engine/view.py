"""The one gate for secrets: what a seat, or a spectator, may know."""

from collections.abc import Iterable
from dataclasses import dataclass

from engine.board import Seat
from engine.cards import SET_SIZE, Card, sets_in
from engine.events import Drew, Event
from engine.position import Phase, Position
from engine.state import State

SPECTATOR = None


@dataclass(slots=True, kw_only=True)
class View(Position):
    """A copy: changing it changes nothing in the game."""

    viewer: Seat | None
    hand: tuple[Card, ...]
    """The viewer's own."""
    hand_sizes: tuple[int, ...]

    def hand_size(self, seat: Seat) -> int:
        return self.hand_sizes[seat]

    def sets(self) -> list[tuple[Card, ...]]:
        """The sets in the viewer's hand, best first."""
        if len(self.hand) < SET_SIZE:
            return []
        return sets_in(self.hand, self.territories_of(self.viewer))


def view(state: State, viewer: Seat | None) -> View:
    # A CPU gets one for every move, and so many keyword arguments would take five times as long.
    seen = View.__new__(View)
    seen.board = state.board
    seen.options = state.options
    seen.seats = state.seats
    seen.owner = state.owner.copy()
    seen.armies = state.armies.copy()
    seen.reserve = state.reserve.copy()
    seen.phase = state.phase
    seen.seat = state.seat
    seen.round = state.round
    seen.turn = state.turn
    seen.sets_traded = state.sets_traded
    seen.conquered = state.conquered
    seen.move_in = state.move_in
    seen.undoable = state.undoable
    seen.fallen = state.fallen
    seen.eliminated = state.eliminated
    seen.resigned = state.resigned
    seen.delegated = state.delegated
    seen.missed = state.missed
    seen.absent = state.absent
    seen.winner = state.winner
    seen.viewer = viewer
    seen.hand = () if viewer is None else tuple(state.hands[viewer])
    seen.hand_sizes = tuple(map(len, state.hands))
    return seen


def seen_by(events: Iterable[Event], state: State, viewer: Seat | None) -> list[Event]:
    """The events as that viewer may know them. The end of the game lifts every secret."""
    if state.phase is Phase.OVER:
        return list(events)
    return [
        Drew(event.seat, None) if isinstance(event, Drew) and event.seat != viewer else event
        for event in events
    ]
