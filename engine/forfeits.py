"""Fair play: a game ends as soon as only one side is left to play for the win."""

from dataclasses import replace

from engine import actions
from engine.actions import Action
from engine.battle import occupy
from engine.board import Seat
from engine.events import Event, Victory
from engine.position import Phase, Position
from engine.refusal import Reason, Refusal
from engine.state import State
from engine.turns import end_unwon, win

_IRREVOCABLE = (
    actions.Cover,
    actions.Trade,
    actions.Attack,
    actions.Blitz,
    actions.Fortify,
    actions.EndTurn,
)


def is_own_move(state: State, seat: Seat, action: Action) -> bool:
    """Whether the seat's own player moves, and for good: records leave out what was undone."""
    match action:
        case actions.TimeOut():
            return action.moved
        case actions.Place() | actions.Delegate():
            lasts = state.in_setup
        case _:
            lasts = isinstance(action, _IRREVOCABLE)
    stood_in = seat == state.seat and state.turn == state.timed_out_in
    return lasts and not stood_in and state.cpu_of(seat) is state.seats[seat].cpu


def end_if_decided(state: State) -> list[Event]:
    """The last side that has neither forfeited nor fallen wins, if it has ever made a move."""
    if state.phase is Phase.OVER or len(sides := state.contenders()) > 1:
        return []
    [side] = sides
    seat = next(each for each in side if state.plays_on(each))
    has_moved = any(each in side for each in state.movers())
    # Or the last position would have a territory with no army.
    events = occupy(state, actions.Occupy(state.move_in.most)) if state.move_in else []
    return events + (win if has_moved else end_unwon)(state, seat, Victory.FORFEIT)


def last_side_without(position: Position, seat: Seat) -> tuple[Seat, ...] | None:
    """The only side that would be left if the seat forfeited. None if the game would go on."""
    sides = replace(position, resigned=(*position.resigned, seat)).contenders()
    return sides[0] if position.fair_play and len(sides) == 1 else None


def win_by_award(state: State, seat: Seat) -> list[Event]:
    if not can_be_awarded(state, seat):
        raise Refusal(Reason.FORFEITED)
    return win(state, seat, Victory.AWARDED)


def can_be_awarded(position: Position, seat: Seat) -> bool:
    has_left = seat in position.fallen or seat in position.absent
    return not has_left and position.can_win(seat)
