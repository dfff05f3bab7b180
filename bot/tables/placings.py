"""How each person did in a finished game, for ratings and statistics."""

from dataclasses import dataclass

from bot.tables.game import Entrant, Game
from engine.board import Seat
from engine.options import Level


@dataclass(frozen=True, slots=True)
class Placing:
    user_id: int
    name: str
    side: int
    """Teammates share one. Lower is better."""
    won: bool = False
    rated: bool = True
    cpu: Level | None = None
    """The strongest one that they played against."""
    cpu_mates: int = 0


def has_rivals(game: Game) -> bool:
    """Whether two people sit on different sides."""
    state = game.started_state()
    people = [seat for seat, each in enumerate(game.table.entrants) if each.cpu is None]
    return len({state.team_of(seat) for seat in people}) > 1


def placings(game: Game) -> list[Placing]:
    state, table = game.started_state(), game.table
    stayed = [seat for seat in state.ranking() if seat not in state.resigned]
    sides = list(dict.fromkeys(state.team_of(seat) for seat in stayed))
    found = []
    for seat in stayed:
        entrant, team = table.entrants[seat], state.team_of(seat)
        if entrant.user_id is None:
            continue
        won, helped = seat in state.winners(), seat in table.played_by_cpu
        # A newcomer to such a seat could gain nothing by it, so must not lose by it either.
        rated = not (helped and (won or entrant.newcomer))
        mates = sum(table.entrants[each].cpu is not None for each in team)
        side, cpu = sides.index(team), _strongest_rival(game, seat)
        found.append(
            Placing(entrant.user_id, entrant.name, side, won and not helped, rated, cpu, mates)
        )
    return found + [
        Placing(each.user_id, each.name, len(sides) + place)
        for place, each in enumerate(_leavers(game))
        if each.user_id is not None
    ]


def _leavers(game: Game) -> list[Entrant]:
    """Each takes the lowest rank still open, so the first to leave comes last."""
    entrants = game.table.entrants
    gone = [*game.table.former, *(entrants[seat] for seat in game.started_state().resigned)]
    return sorted(gone, key=lambda each: -(each.left_at_event or 0))


def _strongest_rival(game: Game, seat: Seat) -> Level | None:
    state = game.started_state()
    levels = [state.seats[each].cpu for each in state.enemies_of(seat)]
    return next((level for level in reversed(Level) if level in levels), None)
