"""Fortifying: the one move, to one's own or a teammate's territory, that ends a turn."""

from engine.actions import Fortify
from engine.events import Event, Fortified
from engine.guards import require_attack_phase, require_friendly, require_own
from engine.refusal import Reason, Refusal, require_count
from engine.state import State
from engine.turns import end_turn, win_by_mission


def fortify(state: State, action: Fortify) -> list[Event]:
    source, target = action.source, action.target
    require_attack_phase(state)
    require_own(state, source)
    require_friendly(state, target)
    if source == target:
        raise Refusal(Reason.SAME_TERRITORY, source=source)
    most = state.armies[source] - 1
    if not most:
        raise Refusal(Reason.TOO_FEW_TO_FORTIFY, source=source)
    if target not in state.reach_of(source):
        raise Refusal(Reason.NO_CHAIN, source=source, target=target)
    armies = most if action.armies is None else action.armies
    require_count(armies, 1, most, Reason.FORTIFY_RANGE, source=source)

    state.armies[source] -= armies
    state.armies[target] += armies
    fortified = Fortified(state.seat, source, target, armies)
    return [fortified, *(win_by_mission(state) or end_turn(state))]
