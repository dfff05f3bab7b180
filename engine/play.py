"""The one way to change a game."""

from typing import assert_never

from engine import absence, actions, battle, forfeits, reinforce, setup, turns
from engine.actions import Action
from engine.board import Seat
from engine.events import Event
from engine.fortify import fortify
from engine.position import Phase, Position
from engine.refusal import Reason, Refusal
from engine.state import State
from engine.undo import undo

OUT_OF_TURN = (
    actions.Resign,
    actions.Delegate,
    actions.ComeBack,
    actions.TakeOver,
    actions.WinByConcession,
    actions.WinByAward,
)
CAN_DECIDE = (actions.Resign, actions.TimeOut, actions.Attack, actions.Blitz)
"""What can put a side out of the running."""


def require_in_game(position: Position, seat: Seat) -> None:
    if position.phase is Phase.OVER:
        raise Refusal(Reason.GAME_OVER)
    if position.is_out(seat) or not 0 <= seat < len(position.seats):
        raise Refusal(Reason.SEAT_OUT)


def require_on_turn(position: Position, seat: Seat) -> None:
    require_in_game(position, seat)
    if seat != position.seat:
        raise Refusal(Reason.NOT_YOUR_TURN, seat=position.seat)


def play(state: State, seat: Seat, action: Action) -> list[Event]:
    """Carries out the action on the state, or raises a Refusal and leaves the state as it was."""
    require_in_game(state, seat)
    if seat != state.seat and not isinstance(action, OUT_OF_TURN):
        require_on_turn(state, seat)
    carry_out = _carry_out if state.forfeit_after is None else _carry_out_under_fair_play
    events = carry_out(state, seat, action)
    # Armies that were put down can meet a mission, and so can the start of a turn.
    return events + turns.win_by_mission(state) if state.missions else events


def _carry_out_under_fair_play(state: State, seat: Seat, action: Action) -> list[Event]:
    is_first_move = seat not in state.moved and forfeits.is_own_move(state, seat, action)
    events = _carry_out(state, seat, action)
    if is_first_move:
        state.moved += (seat,)
    if isinstance(action, actions.TimeOut):
        state.timed_out_in = state.turn
    if (state.resigned or state.absent) and isinstance(action, CAN_DECIDE):
        events += forfeits.end_if_decided(state)
    return events


def _carry_out(state: State, seat: Seat, action: Action) -> list[Event]:
    match action:
        case actions.Blitz():
            return battle.blitz(state, action)
        case actions.Occupy():
            return battle.occupy(state, action)
        case actions.Place():
            return reinforce.place(state, action)
        case actions.Trade():
            return reinforce.trade(state, action)
        case actions.Attack():
            return battle.attack(state, action)
        case actions.Fortify():
            return fortify(state, action)
        case actions.EndTurn():
            return turns.end_turn(state)
        case actions.Undo():
            return undo(state)
        case actions.Delegate():
            return setup.delegate(state, seat)
        case actions.Cover():
            return absence.cover(state, seat)
        case actions.Resign():
            return turns.resign(state, seat, removed=action.removed)
        case actions.TimeOut():
            return absence.time_out(state, seat, moved=action.moved)
        case actions.ComeBack():
            return absence.come_back(state, seat)
        case actions.TakeOver():
            return absence.take_over(state, seat, action.name)
        case actions.WinByConcession():
            return turns.win_by_concession(state, seat)
        case actions.WinByAward():
            return forfeits.win_by_award(state, seat)
        case _:
            assert_never(action)
