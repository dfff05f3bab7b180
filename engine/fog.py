"""Which territories and events a team can see in a game with fog."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from engine import events as ev
from engine.board import Board, Seat
from engine.events import Event
from engine.position import Position


class Sighting(NamedTuple):
    """A territory as it was when a side last saw it."""

    owner: Seat
    armies: int
    round: int


Sightings = Mapping[str, Sighting]


def in_sight(
    board: Board, owner: Mapping[str, Seat | None], team: Collection[Seat], territory: str
) -> bool:
    """Whether the team holds the territory or one next to it, in either direction."""
    around = (territory, *board.borders[territory], *board.approaches[territory])
    return any(owner[each] in team for each in around)


def lost_from_sight(
    position: Position, team: Collection[Seat], source: str, fallen: str
) -> Sightings:
    """What the team saw until it lost that territory just now, and sees no longer.

    The attackers are taken to move in, or they would be counted all along their way.
    """
    board, owner = position.board, position.owner
    armies = position.armies | {source: 1, fallen: position.armies[source] - 1}
    return {
        each: Sighting(seat, armies[each], position.round)
        for each in (fallen, *board.borders[fallen], *board.approaches[fallen])
        if (seat := owner[each]) is not None and not in_sight(board, owner, team, each)
    }


def witnessed(
    events: Sequence[Event],
    board: Board,
    owner_now: Mapping[str, Seat | None],
    team: Collection[Seat],
) -> list[Event]:
    """The events as the team saw them at the time. They must run up to the present."""
    owner, kept = dict(owner_now), []
    for event in reversed(events):
        # Backwards, each conquest and claim is undone to learn what was in sight before it.
        if isinstance(event, ev.Rolled) and event.fell:
            owner[event.target] = event.defender
        elif isinstance(event, ev.Claimed | ev.Neutral):
            owner[event.territory] = None
        seen = event if event.seat in team else _from_outside(event, board, owner, team)
        if seen:
            kept.append(seen)
    return kept[::-1]


def _from_outside(
    event: Event, board: Board, owner: Mapping[str, Seat | None], team: Collection[Seat]
) -> Event | None:
    """What the team sees of an enemy's event. Types that are not listed here are hidden."""

    def sees(*territories: str) -> bool:
        return all(in_sight(board, owner, team, each) for each in territories)

    match event:
        case ev.Claimed() | ev.Neutral() | ev.Placed() | ev.Capital():
            return event if sees(event.territory) else None
        case ev.Rolled() | ev.Occupied() | ev.Fortified():
            return event if sees(event.source, event.target) else None
        case ev.Traded():
            return replace(event, bonus=tuple(filter(sees, event.bonus)))
        case ev.TurnBegan():
            return replace(event, armies=None)
        case (
            ev.Eliminated()
            | ev.Drew()
            | ev.MissionDealt()
            | ev.TurnEnded()
            | ev.Delegated()
            | ev.Covered()
            | ev.Resigned()
            | ev.TimedOut()
            | ev.Returned()
            | ev.TookOver()
            | ev.Won()
            | ev.NobodyWon()
        ):
            return event
        case _:
            return None
