"""The one gate for secrets: what a seat, or a spectator, may know."""

from collections.abc import Iterable
from dataclasses import dataclass

from engine.board import Seat
from engine.cards import Card, sets_in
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
        return sets_in(self.hand, self.territories_of(self.viewer))


def view(state: State, viewer: Seat | None) -> View:
    return View(
        board=state.board,
        options=state.options,
        seats=state.seats,
        owner=state.owner.copy(),
        armies=state.armies.copy(),
        reserve=state.reserve.copy(),
        phase=state.phase,
        seat=state.seat,
        round=state.round,
        turn=state.turn,
        sets_traded=state.sets_traded,
        conquered=state.conquered,
        move_in=state.move_in,
        undoable=state.undoable,
        fallen=state.fallen,
        eliminated=state.eliminated,
        resigned=state.resigned,
        delegated=state.delegated,
        missed=state.missed,
        absent=state.absent,
        winner=state.winner,
        viewer=viewer,
        hand=() if viewer is None else tuple(state.hands[viewer]),
        hand_sizes=tuple(map(len, state.hands)),
    )


def seen_by(events: Iterable[Event], state: State, viewer: Seat | None) -> list[Event]:
    """The events as that viewer may know them. The end of the game lifts every secret."""
    if state.phase is Phase.OVER:
        return list(events)
    return [
        Drew(event.seat, None) if isinstance(event, Drew) and event.seat != viewer else event
        for event in events
    ]
