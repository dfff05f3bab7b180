"""Sets up a game, from the empty map to the first turn."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TypeVar

from engine import balance
from engine.absence import MISSES_ALLOWED
from engine.actions import Place
from engine.board import NEUTRAL, Board, Seat
from engine.cards import full_deck
from engine.chance import Stream
from engine.events import Claimed, Delegated, Event, Neutral, Placed
from engine.goals import garrison_of, name_capitals, stronghold
from engine.guards import known_owner, require_known, require_own
from engine.mission_deal import deal_missions
from engine.options import MAX_SEATS, MIN_SEATS, Goal, Options, Player, Sets, Setup, Start, Teams
from engine.position import Phase
from engine.refusal import Reason, Refusal, require_count
from engine.state import State
from engine.turns import begin_turn

T = TypeVar("T")


def draw_seat_order(entrants: Iterable[T], seed: str) -> list[T]:
    return Stream(seed, "seats").shuffled(entrants)


def draw_team_order(entrants: Sequence[T], seed: str, teams: Teams) -> list[T]:
    """Draws the turn order. Entrants listed together form a team; teams sit alternately."""
    chance, size = Stream(seed, "seats"), teams.seats // teams.number
    sides = [chance.shuffled(entrants[at : at + size]) for at in range(0, teams.seats, size)]
    return [each for row in zip(*chance.shuffled(sides), strict=True) for each in row]


def check_seating(board: Board, seats: int, teams: Teams | None = None) -> None:
    if teams and seats != teams.seats:
        raise ValueError(f"{teams} takes {teams.seats} seats, not {seats}")
    if not MIN_SEATS <= seats <= MAX_SEATS:
        raise ValueError(f"a game has {MIN_SEATS} to {MAX_SEATS} seats, not {seats}")
    if len(board.territories) < seats:
        raise ValueError(f"{len(board.territories)} territories are too few for {seats} seats")


def start(
    board: Board,
    options: Options,
    seats: Sequence[Player],
    seed: str,
    *,
    forfeit_after: int | None = None,
) -> tuple[State, list[Event]]:
    """A new game, with the seats in turn order. `forfeit_after` missed turns turns on fair play."""
    if forfeit_after is not None and not 1 <= forfeit_after <= MISSES_ALLOWED:
        raise ValueError(f"a forfeit takes 1 to {MISSES_ALLOWED} missed turns, not {forfeit_after}")
    check_seating(board, len(seats), options.teams)
    shuffles = Stream(seed, "deck")
    state = State(
        board=board,
        options=options,
        seats=tuple(seats),
        owner=dict.fromkeys(board.territories),
        armies=dict.fromkeys(board.territories, 0),
        reserve=balance.starting_armies(board, options, len(seats)),
        phase=Phase.CLAIM,
        seed=seed,
        hands=[[] for _ in seats],
        deck=[] if options.sets is Sets.NONE else shuffles.shuffled(full_deck(board)),
        discards=[],
        dice=Stream(seed, "dice"),
        shuffles=shuffles,
        forfeit_after=forfeit_after,
    )
    chance = Stream(seed, "setup")
    events = _set_aside_neutrals(state, chance) if options.start is Start.BALANCED else []
    if options.setup is Setup.CLAIM:
        return state, events
    events += _deal(state, chance)
    if options.setup is Setup.QUICK:
        events += _scatter(state, chance)
    return state, events + _pass_to(state, 0)


def place_in_setup(state: State, action: Place) -> list[Event]:
    territory, seat = action.territory, state.seat
    if state.phase is Phase.CLAIM:
        require_known(state, territory)
        if state.owner[territory] is not None:
            owner = known_owner(state, territory)
            raise Refusal(Reason.ALREADY_CLAIMED, territory=territory, owner=owner)
    else:
        require_own(state, territory)
    if action.armies is not None:
        require_count(action.armies, 1, 1, Reason.ONE_AT_A_TIME)
    event = (
        _claim(state, seat, territory)
        if state.phase is Phase.CLAIM
        else put_down(state, seat, territory, 1)
    )
    return [event, *_pass_to(state, seat + 1)]


def delegate(state: State, seat: Seat) -> list[Event]:
    if not state.in_setup:
        raise Refusal(Reason.SETUP_OVER)
    if state.cpu_of(seat):
        raise Refusal(Reason.ALREADY_DELEGATED)
    state.delegated += (seat,)
    return [Delegated(seat)]


def put_down(state: State, seat: Seat, territory: str, armies: int) -> Placed:
    state.reserve[seat] -= armies
    state.armies[territory] += armies
    return Placed(seat, territory, armies)


def _claim(state: State, seat: Seat, territory: str) -> Claimed:
    state.owner[territory] = seat
    put_down(state, seat, territory, 1)
    return Claimed(seat, territory)


def _set_aside_neutrals(state: State, chance: Stream) -> list[Event]:
    land = balance.neutral_land(state.board, len(state.seats), chance)
    state.owner |= dict.fromkeys(land, NEUTRAL)
    state.armies |= dict.fromkeys(land, balance.ARMIES_PER_TERRITORY)
    return [Neutral(each, state.armies[each]) for each in state.territories_of(NEUTRAL)]


def _deal(state: State, chance: Stream) -> list[Event]:
    if state.options.start is Start.BALANCED:
        dealt = balance.even_deal(state.board, state.territories_of(None), len(state.seats), chance)
        return [_claim(state, seat, territory) for seat, territory in dealt]
    # Dealing backwards gives the odd territories to the last seats, who move last.
    last = len(state.seats) - 1
    return [
        _claim(state, last - index % len(state.seats), territory)
        for index, territory in enumerate(chance.shuffled(state.board.territories))
    ]


def _scatter(state: State, chance: Stream) -> list[Event]:
    events: list[Event] = []
    strongholds: list[str] = []
    for seat in range(len(state.seats)):
        held = state.territories_of(seat)
        picks: Counter[str] = Counter()
        if state.options.goal is Goal.CAPITALS:
            strongholds.append(stronghold(state, seat, strongholds))
            picks[strongholds[-1]] = garrison_of(state.reserve[seat])
        loose = state.reserve[seat] - picks.total()
        if balance.spreads_evenly(state.options, len(state.seats)):
            share, loose = divmod(loose, len(held))
            picks.update(dict.fromkeys(held, share))
        picks.update(held[chance.below(len(held))] for _ in range(loose))
        events += [put_down(state, seat, each, picks[each]) for each in held if picks[each]]
    return events


def _pass_to(state: State, first: Seat) -> list[Event]:
    """Gives the move to the next seat that has armies left, or opens the first round."""
    count = len(state.seats)
    for seat in (each % count for each in range(first, first + count)):
        if state.reserve[seat]:
            state.phase = Phase.CLAIM if None in state.owner.values() else Phase.SETUP
            state.seat = seat
            state.turn += 1
            return []
    state.round = 1
    return name_capitals(state) + deal_missions(state) + begin_turn(state, 0)
