"""Filters a game's state and events down to what a seat or a spectator may know."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum, auto

from engine import events as ev
from engine.board import Seat
from engine.cards import SET_SIZE, Card
from engine.events import Event, standing
from engine.fog import Sightings, in_sight, witnessed
from engine.mission import Mission, Missions
from engine.position import Phase, Position
from engine.state import State

SPECTATOR = None
NOTHING: frozenset[str] = frozenset()
_PUBLIC_EVENTS = frozenset(
    {
        *(ev.Claimed, ev.Neutral, ev.Placed, ev.Capital, ev.Traded, ev.Undone),
        *(ev.Rolled, ev.Occupied, ev.Eliminated, ev.Fortified),
        *(ev.TurnBegan, ev.TurnEnded, ev.Won, ev.NobodyWon),
        *(ev.Delegated, ev.Covered, ev.Resigned, ev.TimedOut, ev.Returned, ev.TookOver),
    }
)
"""What everyone sees in a game without fog. `engine.fog` has its own list."""


class NoOwner(Enum):
    """Why a view names no owner for a territory."""

    UNCLAIMED = auto()
    HIDDEN = auto()


@dataclass(slots=True, kw_only=True)
class View(Position):
    """What one viewer may know of a game. It is a copy, so changing it is safe."""

    viewer: Seat | None
    hand: tuple[Card, ...]
    """The viewer's own."""
    hand_sizes: tuple[int, ...]
    team_hands: tuple[tuple[Seat, tuple[Card, ...]], ...] = ()
    """Under fair play, each of the viewer's teammates with their hand."""
    hidden: frozenset[str] = frozenset()
    """Territories in the fog. They look unclaimed, except through `owner_of`."""
    missions: Missions = field(default_factory=dict)
    """Those of the viewer's side, and everyone's once the game has ended."""
    sightings: Sightings = field(default_factory=dict)
    """The hidden territories that the viewer's side has seen, as it last saw them."""

    @property
    def mission(self) -> Mission | None:
        """The viewer's own."""
        return None if self.viewer is None else self.missions.get(self.viewer)

    def owner_of(self, territory: str) -> Seat | NoOwner:
        """The owner, or why there is none. Fog never hides unclaimed land from a seat."""
        if territory in self.hidden:
            return NoOwner.HIDDEN
        owner = self.owner[territory]
        return NoOwner.UNCLAIMED if owner is None else owner

    def hand_size(self, seat: Seat) -> int:
        return self.hand_sizes[seat]

    def sets(self) -> list[tuple[Card, ...]]:
        """The sets in the viewer's hand, best first."""
        if len(self.hand) < SET_SIZE:
            return []
        return self.sets_of(self.viewer, self.hand)

    def territories_of(self, seat: Seat | None) -> list[str]:
        held = Position.territories_of(self, seat)
        return [each for each in held if each not in self.hidden] if self.hidden else held

    def knows_all_of(self, seat: Seat) -> bool:
        """Whether the viewer is sure to see all of that seat's territories."""
        return not self.hidden or (self.viewer is not None and seat in self.team_of(self.viewer))


def view(state: State, viewer: Seat | None, *, closed: bool = False) -> View:
    """The state as the viewer may know it. Fog lifts once the game is over or `closed`."""
    # Skips __init__, which is five times slower: a CPU needs a view for every move.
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
    seen.covered_turn = state.covered_turn
    seen.missed = state.missed
    seen.absent = state.absent
    seen.capitals = state.capitals
    seen.winner = state.winner
    seen.forfeit_after = state.forfeit_after
    seen.moved = state.moved
    seen.viewer = viewer
    seen.hand = () if viewer is None else tuple(state.hands[viewer])
    seen.hand_sizes = tuple(map(len, state.hands))
    seen.team_hands = ()
    if state.options.teams and state.fair_play and viewer is not None:
        mates = (each for each in state.team_of(viewer) if each != viewer)
        seen.team_hands = tuple((each, tuple(state.hands[each])) for each in mates)
    seen.hidden = NOTHING
    seen.missions = {}
    seen.sightings = {}
    has_ended = closed or state.phase is Phase.OVER
    if state.missions:
        team = () if viewer is None else state.team_of(viewer)
        seen.missions = {
            seat: it for seat, it in state.missions.items() if has_ended or seat in team
        }
    if state.options.fog and not has_ended:
        _apply_fog(seen)
        if viewer is not None:
            known = state.sightings.get(state.team_of(viewer)[0], {})
            seen.sightings = {each: it for each, it in known.items() if each in seen.hidden}
    return seen


def _apply_fog(seen: View) -> None:
    team = () if seen.viewer is None else seen.team_of(seen.viewer)
    # Whoever is to claim must know what is still empty.
    seen.hidden = frozenset(
        territory
        for territory, owner in seen.owner.items()
        if not (team and owner is None) and not in_sight(seen.board, seen.owner, team, territory)
    )
    seen.owner |= dict.fromkeys(seen.hidden)
    seen.armies |= dict.fromkeys(seen.hidden, 0)
    if seen.seat not in team and not seen.in_setup:
        seen.reserve, seen.moved = [0] * len(seen.reserve), seen.movers()
        seen.phase, seen.move_in, seen.undoable, seen.conquered = Phase.ATTACK, None, (), False


def seen_by(
    events: Iterable[Event], state: State, viewer: Seat | None, *, closed: bool = False
) -> list[Event]:
    """Filters events down to what the viewer may know. Once the game ends, that is all of them.

    Until then, a type that nobody has made public is hidden from everyone, its own seat included.
    For a seat under fog, `events` must run up to the present.
    """
    if closed or state.phase is Phase.OVER:
        return list(events)
    if state.options.fog:
        team = () if viewer is None else state.team_of(viewer)
        events = witnessed(standing(events), state.board, state.owner, team)
    seen: list[Event] = []
    for event in events:
        if type(event) in _PUBLIC_EVENTS:
            seen.append(event)
        elif isinstance(event, ev.Drew):
            seen.append(event if event.seat == viewer else ev.Drew(event.seat, None))
        elif isinstance(event, ev.MissionDealt):
            is_own = viewer in state.team_of(event.seat)
            seen.append(event if is_own else ev.MissionDealt(event.seat, None))
    return seen
