"""What it takes to win."""

from collections.abc import Sequence

from engine.board import Seat
from engine.events import Capital, Event, Victory
from engine.options import Goal
from engine.position import Position
from engine.walk import distances

WINNING_PERCENT = 70


def share_needed(position: Position) -> int:
    return -(-len(position.owner) * WINNING_PERCENT // 100)


def reached_by(position: Position, seat: Seat) -> Victory | None:
    """The victory that the seat's team has reached, if any. One that has forfeited reaches none."""
    if position.fair_play and not position.can_win(seat):
        return None
    team = position.team_of(seat)
    if all(each in team or position.is_out(each) for each in range(len(position.seats))):
        return Victory.WORLD
    goal = position.options.goal
    if goal is Goal.SHARE and position.held_by(team) >= share_needed(position):
        return Victory.SHARE
    if goal is Goal.CAPITALS and all(position.owner[each] in team for each in position.capitals):
        return Victory.CAPITALS
    return None


def garrison_of(armies: int) -> int:
    """How many of a quick setup's armies go to the capital, so that it survives turn one."""
    return armies * 3 // 4


def stronghold(position: Position, seat: Seat, others: Sequence[str]) -> str:
    """The seat's territory farthest from `others`, or else from the map's first territory."""
    starts = others or [next(iter(position.board.territories))]
    steps = distances(starts, position.board.borders.__getitem__)
    return max(position.territories_of(seat), key=lambda each: steps.get(each, 0))


def name_capitals(position: Position) -> list[Event]:
    """Makes each seat's strongest territory its capital, in a game with capitals."""
    if position.options.goal is not Goal.CAPITALS:
        return []
    named = [
        Capital(seat, max(position.territories_of(seat), key=position.armies.__getitem__))
        for seat in range(len(position.seats))
    ]
    for capital in named:
        add_capital(position, capital.territory)
    return [*named]


def add_capital(position: Position, territory: str) -> None:
    # In map order, which under fog does not tell whose each one was.
    capitals = (*position.capitals, territory)
    position.capitals = tuple(sorted(capitals, key=position.board.order.__getitem__))
