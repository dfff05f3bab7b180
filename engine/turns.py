"""How a turn begins and ends, and how the game does."""

from engine.board import Seat
from engine.events import Drew, Event, NobodyWon, Resigned, TurnBegan, TurnEnded, Victory, Won
from engine.guards import require_attack_phase
from engine.position import Phase, Position
from engine.refusal import Reason, Refusal
from engine.state import State

LAST_CPU_ROUND = 300
"""With no person left to finish it, a game ends after this round."""


def begin_turn(state: State, seat: Seat) -> list[Event]:
    state.seat = seat
    state.turn += 1
    state.phase = Phase.REINFORCE
    state.conquered = False
    state.undoable = ()
    state.reserve[seat] = state.income(seat)
    return [TurnBegan(seat, state.reserve[seat], state.round)]


def end_turn(state: State) -> list[Event]:
    require_attack_phase(state)
    events = _draw(state) if state.conquered else []
    events.append(TurnEnded(state.seat))
    playing = [seat for seat in range(len(state.seats)) if not state.is_out(seat)]
    following = next((seat for seat in playing if seat > state.seat), None)
    if following is not None:
        return events + begin_turn(state, following)
    cpus_alone = state.round >= LAST_CPU_ROUND and not state.present()
    if cpus_alone or state.round == state.options.rounds:
        return events + _end_after_last_round(state, playing)
    state.round += 1
    return events + begin_turn(state, playing[0])


def _end_after_last_round(state: State, playing: list[Seat]) -> list[Event]:
    first, *others = state.by_strength([seat for seat in playing if state.can_win(seat)])
    rivals = (state.strength_of(seat) for seat in others if seat not in state.team_of(first))
    is_draw = state.fair_play and state.strength_of(first) in rivals
    return (end_unwon if is_draw else win)(state, first, Victory.ROUNDS)


def end_unwon(state: State, seat: Seat, reason: Victory) -> list[Event]:
    state.phase = Phase.OVER
    state.undoable = ()
    return [NobodyWon(seat, reason)]


def win(state: State, seat: Seat, reason: Victory) -> list[Event]:
    state.phase = Phase.OVER
    state.winner = seat
    state.undoable = ()
    return [Won(seat, reason)]


def has_met_mission(state: State) -> bool:
    """Whether the side on turn has, and has not forfeited."""
    mission = state.missions.get(state.seat)
    return mission is not None and mission.is_met(state, state.seat) and state.can_win(state.seat)


def win_by_mission(state: State) -> list[Event]:
    """Ends the game if the side on turn has met its mission."""
    if state.phase is Phase.OVER or not has_met_mission(state):
        return []
    return win(state, state.seat, Victory.MISSION)


def win_by_concession(state: State, seat: Seat) -> list[Event]:
    if seat not in state.people():
        raise Refusal(Reason.ALREADY_RESIGNED)
    if state.has_forfeited(seat):
        raise Refusal(Reason.FORFEITED)
    return win(state, seat, Victory.CONCEDED)


def resign(state: Position, seat: Seat, *, removed: bool = False) -> list[Event]:
    if state.seats[seat].cpu or seat in state.resigned:
        raise Refusal(Reason.ALREADY_RESIGNED)
    state.resigned += (seat,)
    state.fallen += (seat,)
    state.absent = tuple(each for each in state.absent if each != seat)
    return [Resigned(seat, removed)]


def _draw(state: State) -> list[Event]:
    if not state.deck:
        state.deck, state.discards = state.shuffles.shuffled(state.discards), []
    if not state.deck:
        return []
    card = state.deck.pop()
    state.hands[state.seat].append(card)
    return [Drew(state.seat, card)]
