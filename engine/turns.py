"""How a turn begins and ends, and how the game does."""

from engine.board import Seat
from engine.events import Drew, Event, Resigned, TurnBegan, TurnEnded, Victory, Won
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
        return events + win(state, state.by_strength(playing)[0], Victory.ROUNDS)
    state.round += 1
    return events + begin_turn(state, playing[0])


def win(state: State, seat: Seat, reason: Victory) -> list[Event]:
    state.phase = Phase.OVER
    state.winner = seat
    state.undoable = ()
    return [Won(seat, reason)]


def has_met_mission(state: State) -> bool:
    """Whether the side on turn has."""
    mission = state.missions.get(state.seat)
    return mission is not None and mission.is_met(state, state.seat)


def win_by_mission(state: State) -> list[Event]:
    """Ends the game if the side on turn has met its mission."""
    if state.phase is Phase.OVER or not has_met_mission(state):
        return []
    return win(state, state.seat, Victory.MISSION)


def win_by_concession(state: State, seat: Seat) -> list[Event]:
    if seat not in state.people():
        raise Refusal(Reason.ALREADY_RESIGNED)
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
