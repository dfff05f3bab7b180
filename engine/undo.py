"""Taking back a placement or a move-in. Rolls, trades and new turns clear what can be undone."""

from engine.events import Event, Undone
from engine.position import Phase
from engine.refusal import Reason, Refusal
from engine.state import State


def undo(state: State) -> list[Event]:
    if not state.undoable:
        raise Refusal(Reason.NOTHING_TO_UNDO)
    step, state.undoable = state.undoable[-1], state.undoable[:-1]
    state.armies[step.territory] -= step.armies
    if step.move_in:
        state.armies[step.move_in.source] += step.armies
        state.phase, state.move_in = Phase.OCCUPY, step.move_in
    else:
        state.reserve[state.seat] += step.armies
        state.phase = Phase.REINFORCE
    return [Undone(state.seat, step.territory, step.armies)]
