"""Ranks a finished game's players, for its result, the ratings and the statistics."""

from dataclasses import dataclass
from itertools import groupby

from bot.tables.model.game import Game
from bot.tables.model.game_facts import GameFacts
from bot.tables.model.table import Entrant
from engine.board import Seat
from engine.options import Level

Rank = tuple[Seat, ...] | Entrant
"""Teammates, a seat by itself, or a person whose seat was taken over."""


@dataclass(frozen=True, slots=True)
class Placing:
    user_id: int
    name: str
    side: int
    """The rank, shared by teammates. Lower is better."""
    won: bool = False
    rated: bool = True
    cpu: Level | None = None
    """The level of the strongest CPU that they played against."""
    cpu_mates: int = 0


def has_rivals(game: Game) -> bool:
    """Whether two people sit on different sides."""
    state = game.started_state()
    people = [seat for seat, each in enumerate(game.table.entrants) if each.cpu is None]
    return len({state.team_of(seat) for seat in people}) > 1


def ranks(game: GameFacts) -> list[Rank]:
    """The ranks, best first. A person who lost their seat gets the lowest rank open then."""
    position = game.position()
    sides = groupby(
        position.ranking(),
        lambda seat: seat if seat in position.resigned else position.team_of(seat),
    )
    found: list[Rank] = [tuple(side) for _, side in sides]
    for person in game.table.former:
        place = len(found)
        while place and _left_before(game, found[place - 1], person):
            place -= 1
        found.insert(place, person)
    return found


def _left_before(game: GameFacts, rank: Rank, person: Entrant) -> bool:
    position = game.position()
    if not isinstance(rank, Entrant):
        # In a game of teams, all who stayed rank above all who left.
        if rank[0] not in (position.resigned if position.options.teams else position.fallen):
            return False
        rank = game.table.entrants[rank[0]]
    # Older games did not store when a seat was knocked out.
    return rank.left_at_event is not None and rank.left_at_event < (person.left_at_event or 0)


def placings(game: Game) -> list[Placing]:
    found: list[Placing] = []
    for side, rank in enumerate(ranks(game)):
        if not isinstance(rank, Entrant):
            found += filter(None, (_placing(game, seat, side) for seat in rank))
        elif rank.user_id is not None:
            cpu = _strongest([each.cpu for each in game.table.entrants])
            found.append(Placing(rank.user_id, rank.name, side, cpu=cpu))
    return found


def _placing(game: Game, seat: Seat, side: int) -> Placing | None:
    state, table = game.started_state(), game.table
    entrant = table.entrants[seat]
    if entrant.user_id is None:
        return None
    cpu = _strongest([state.seats[each].cpu for each in state.enemies_of(seat)])
    if seat in state.resigned:
        return Placing(entrant.user_id, entrant.name, side, cpu=cpu)
    won, helped = seat in state.winners(), seat in table.played_by_cpu
    # A win that a CPU helped with is unrated, so a newcomer's loss on that seat is too.
    rated = not (helped and (won or entrant.newcomer))
    mates = sum(table.entrants[each].cpu is not None for each in state.team_of(seat))
    return Placing(entrant.user_id, entrant.name, side, won and not helped, rated, cpu, mates)


def _strongest(levels: list[Level | None]) -> Level | None:
    return next((level for level in reversed(Level) if level in levels), None)
