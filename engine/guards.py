"""Checks that several rules share."""

from engine.position import Phase
from engine.refusal import Reason, Refusal
from engine.state import State


def require_known(state: State, territory: str) -> None:
    if territory not in state.owner:
        raise Refusal(Reason.UNKNOWN_TERRITORY, typed=territory)


def require_own(state: State, territory: str) -> None:
    require_known(state, territory)
    if state.owner[territory] != state.seat:
        raise Refusal(Reason.NOT_YOURS, territory=territory, owner=state.owner[territory])


def require_attack_phase(state: State) -> None:
    """Names what has to be done first."""
    if state.phase is not Phase.ATTACK:
        raise unfinished_business(state)


def unfinished_business(state: State) -> Refusal:
    if state.in_setup:
        return Refusal(Reason.SETUP_FIRST)
    if state.move_in:
        move = state.move_in
        return Refusal(Reason.MOVE_IN_FIRST, target=move.target, least=move.least, most=move.most)
    if state.must_trade:
        return Refusal(Reason.TRADE_FIRST, cards=state.hand_size(state.seat))
    return Refusal(Reason.PLACE_FIRST, armies=state.in_hand)
