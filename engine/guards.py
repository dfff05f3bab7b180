"""Checks that several rules share."""

from engine.board import Seat
from engine.fog import in_sight
from engine.position import Phase
from engine.refusal import Reason, Refusal
from engine.state import State


def require_known(state: State, territory: str) -> None:
    if territory not in state.owner:
        raise Refusal(Reason.UNKNOWN_TERRITORY, typed=territory)


def require_own(state: State, territory: str) -> None:
    require_known(state, territory)
    if state.owner[territory] != state.seat:
        raise Refusal(Reason.NOT_YOURS, territory=territory, owner=known_owner(state, territory))


def require_friendly(state: State, territory: str) -> None:
    """Refuses a territory that is neither the seat's nor a teammate's."""
    if state.owner.get(territory) not in state.team_of(state.seat):
        require_own(state, territory)


def known_owner(state: State, territory: str) -> Seat | None:
    """The owner that a refusal may name: None if fog hides it."""
    team = state.team_of(state.seat)
    hidden = state.options.fog and not in_sight(state.board, state.owner, team, territory)
    return None if hidden else state.owner[territory]


def require_attack_phase(state: State) -> None:
    """Outside the attack phase, refuses with what the seat must do first."""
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
