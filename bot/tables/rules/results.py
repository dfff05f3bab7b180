"""Ranks a finished game's players, for its result, the ratings and the statistics."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from bot.tables.model.game import Game
from bot.tables.model.game_facts import GameFacts
from bot.tables.model.personal import NOBODY
from bot.tables.model.table import Entrant, Status
from engine.board import Seat
from engine.events import Victory
from engine.options import Level

Rank = tuple[Seat, ...] | Entrant
"""Teammates, a seat by itself, or a person whose seat was taken over."""

TURNS_TO_RISE = 2
"""Under fair play, a game in which fewer were played raises no rating."""


@dataclass(frozen=True, slots=True)
class Placing:
    user_id: int
    name: str
    side: int
    """The rank, from 0, shared by teammates and by those who are level. Lower is better."""
    won: bool = False
    rated: bool = True
    cpu: Level | None = None
    """The level of the strongest CPU that they played against."""
    cpu_mates: int = 0
    team: int = 0
    """Tells teammates from those who are only level."""
    forfeited: bool = False
    counted: bool = True
    """In a game that was not played to its end, only those who had already lost are."""
    may_rise: bool = True
    """Whether the game may raise the person's rating."""


def has_rivals(game: Game) -> bool:
    """Whether two people sit on different sides."""
    state = game.started_state()
    people = [seat for seat, each in enumerate(game.table.entrants) if each.cpu is None]
    return len({state.team_of(seat) for seat in people}) > 1


def ranks(game: GameFacts) -> list[Rank]:
    """The ranks, best first. A person who lost their seat gets the lowest rank open then."""
    position = game.position()
    if position.fair_play:
        return [rank for _, rank in numbered_ranks(game)]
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


def numbered_ranks(game: GameFacts) -> list[tuple[int, Rank]]:
    """`ranks`, each with its number from 0. Level ones share a number, as in 0, 1, 1, 2."""
    if not game.position().fair_play:
        return list(enumerate(ranks(game)))
    merits = sorted(_merits(game), key=lambda each: each[0], reverse=True)
    levels = groupby(merits, lambda each: each[0])
    return [(number, rank) for number, (_, level) in enumerate(levels) for _, rank in level]


def ranks_by_seat(game: GameFacts) -> dict[Seat, int]:
    seated = ((at, rank) for at, rank in numbered_ranks(game) if not isinstance(rank, Entrant))
    return {seat: number for number, seats in seated for seat in seats}


def _merits(game: GameFacts) -> Iterator[tuple[tuple[int, ...], Rank]]:
    """Each rank under fair play, with a key that is higher for a better one."""
    position, entrants = game.position(), game.table.entrants
    # In a game of teams, all who stayed rank above all who forfeited.
    forfeit = -1 if position.options.teams else 0
    for side in position.sides():
        stayed = tuple(seat for seat in side if not position.has_forfeited(seat))
        if position.winner in side:
            yield (2,), stayed
        elif position.can_win(side[0]):
            yield (1, *(position.strength_of(side[0]) if is_played_out(game) else ())), stayed
        elif stayed:
            yield (0, max(_left_at(game, entrants[seat]) for seat in side)), stayed
        else:
            # Together, or whoever waited for a teammate to resign first would lose nothing.
            yield (forfeit, max(_left_at(game, entrants[seat]) for seat in side)), side
            continue
        for seat in side:
            if seat not in stayed:
                yield (forfeit, _left_at(game, entrants[seat])), (seat,)
    for person in game.table.former:
        yield (forfeit, _left_at(game, person)), person


def _left_at(game: GameFacts, entrant: Entrant) -> int:
    """Seat order alone decides who misses a round's turn first, so all count from the first."""
    everyone, missed_in = (*game.table.entrants, *game.table.former), entrant.absent_in_round
    level = [each for each in everyone if each.absent_in_round == missed_in]
    return min(each.left_at_event or 0 for each in ([entrant] if missed_in is None else level))


def is_played_out(game: GameFacts) -> bool:
    """Whether it ended in a win or a draw."""
    is_draw = game.table.victory is Victory.ROUNDS
    return game.status is Status.FINISHED and (is_draw or game.position().winner is not None)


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
    """The people of an ended game, best first. If none has `won`, a CPU has or nobody has."""
    return [each for each in all_placings(game) if each.user_id != NOBODY]


def all_placings(game: Game) -> list[Placing]:
    """With those who have used `/forgetme`, as NOBODY: the others still finished ahead of them."""
    found: list[Placing] = []
    for team, (side, rank) in enumerate(numbered_ranks(game)):
        for who in [rank] if isinstance(rank, Entrant) else rank:
            if placing := _placing(game, who):
                found.append(replace(placing, side=side, team=team))
    return found


def _placing(game: Game, who: Seat | Entrant) -> Placing | None:
    state, table = game.started_state(), game.table
    entrant = who if isinstance(who, Entrant) else table.entrants[who]
    if entrant.cpu or (entrant.user_id is None and not state.fair_play):
        return None
    rivals = range(len(state.seats)) if isinstance(who, Entrant) else state.enemies_of(who)
    cpu = _strongest([state.seats[each].cpu for each in rivals])
    placing = Placing(entrant.user_id or NOBODY, entrant.name, side=0, cpu=cpu)
    if isinstance(who, Entrant) or who in state.resigned or state.has_forfeited(who):
        return replace(placing, forfeited=state.fair_play, may_rise=not state.fair_play)
    won, helped = who in state.winners(), who in table.played_by_cpu
    # A win that a CPU helped with is unrated, so a newcomer's loss on that seat is too.
    rated = not (helped and (won or entrant.newcomer))
    mates = sum(table.entrants[each].cpu is not None for each in state.team_of(who))
    placing = replace(placing, rated=rated, cpu_mates=mates)
    if not state.fair_play:
        return replace(placing, won=won and not helped)
    return replace(
        placing,
        won=won,
        counted=is_played_out(game) or not state.can_win(who),
        may_rise=can_raise_ratings(game) and entrant.turns_played >= TURNS_TO_RISE,
    )


def already_lost(game: GameFacts) -> list[Entrant]:
    """The people whose loss counts however the game ends."""
    position, table = game.position(), game.table
    if not position.fair_play:
        return []
    seats = enumerate(table.entrants)
    lost = [each for at, each in seats if position.has_forfeited(at) or not position.can_win(at)]
    return [each for each in (*lost, *table.former) if each.user_id is not None]


def can_raise_ratings(game: GameFacts) -> bool:
    """Whether enough of an ended game was played, and by people on more than one side."""
    position, table = game.position(), game.table
    people = [
        [table.entrants[seat] for seat in side if table.entrants[seat].cpu is None]
        for side in position.sides()
    ]
    played = [_has_played_enough(side) for side in people if side]
    rivals = sum(played) + _has_played_enough(table.former)
    # Later on, one person's no-show does not spoil the game of the others.
    is_early = position.round <= TURNS_TO_RISE and not all(played)
    return is_played_out(game) and rivals > 1 and not is_early


def _has_played_enough(people: list[Entrant]) -> bool:
    return any(each.turns_played >= TURNS_TO_RISE for each in people)


def _strongest(levels: list[Level | None]) -> Level | None:
    return next((level for level in reversed(Level) if level in levels), None)
