"""Scores regions to complete and seats to knock out."""

from collections.abc import Mapping
from functools import lru_cache

from engine.board import Board, Seat
from engine.view import View


@lru_cache(maxsize=16)
def gates(board: Board) -> Mapping[str, tuple[str, ...]]:
    """By region, its territories that can be attacked from outside it."""
    return {
        region: tuple(
            member
            for member in members
            if any(board.territories[each].region != region for each in board.approaches[member])
        )
        for region, members in board.members.items()
    }


def region_appeal(view: View, region: str) -> float:
    """Scores a region: its bonus against the cost of taking and guarding it."""
    own = resistance = 0
    for member in view.board.members[region]:
        if view.owner[member] == view.seat:
            own += view.armies[member]
        else:
            resistance += view.armies[member] + 1
    cost = resistance + len(gates(view.board)[region])
    return view.board.regions[region].bonus * (own + 1) / (own + cost + 1) / (cost + 1)


def goal_region(view: View) -> str | None:
    """The most appealing region that the seat on turn can attack into."""
    board, owner, seat = view.board, view.owner, view.seat
    within_reach = dict.fromkeys(
        board.territories[target].region
        for source in view.territories_of(seat)
        for target in board.borders[source]
        if owner[target] != seat
    )
    paying = [region for region in within_reach if board.regions[region].bonus > 0]
    return max(paying, key=lambda region: region_appeal(view, region), default=None)


def resistances(view: View) -> dict[Seat | None, int]:
    """By seat, what wiping it out would use up: its armies, and one left on each territory."""
    totals: dict[Seat | None, int] = {}
    for territory, owner in view.owner.items():
        totals[owner] = totals.get(owner, 0) + view.armies[territory] + 1
    return totals
