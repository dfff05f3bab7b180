"""Counts what each side has on the board and in hand, and what stands between it and its goal."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from heapq import heappop, heappush

from engine.board import Seat
from engine.cards import SET_SIZE
from engine.goals import share_needed
from engine.mission import Kind
from engine.options import Goal, Sets
from engine.position import Phase
from engine.view import View

Side = tuple[Seat, ...]
SET_CHANCES = (0.0, 0.0, 0.0, 0.42, 0.82, 1.0)
"""That a hand of so many cards holds a set."""


@dataclass(slots=True)
class Forces:
    side: Side
    land: int = 0
    armies: int = 0
    """On the board and in hand."""
    front: int = 0
    """Territories that can attack."""
    mobile: int = 0
    """The armies that could leave those."""
    stack: int = 0
    """The most that could leave one."""
    facing: Counter[Side] = field(default_factory=Counter)
    """The mobile armies that border each other side."""
    income: int = 0
    safe_bonus: float = 0.0
    """The bonuses of its regions, each discounted by the threat to its weakest entrance."""
    near_bonus: float = 0.0
    """Those of the other regions, each discounted by how much of it is still to take."""
    cards: int = 0
    fresh: float = 0.0
    """The armies that it can expect to place before it next attacks."""

    @property
    def cost(self) -> int:
        """Roughly the armies that it takes to wipe the side out."""
        return self.armies + self.land


def count_forces(view: View) -> dict[Side, Forces]:
    """For the sides that are still on the board."""
    sides = [Forces(side) for side in view.sides() if not all(map(view.is_out, side))]
    by_seat: dict[Seat | None, Forces] = {seat: each for each in sides for seat in each.side}
    holders = {territory: by_seat.get(seat) for territory, seat in view.owner.items()}
    _count_land(view, holders)
    for each in sides:
        for seat in each.side:
            if not view.is_out(seat):
                _count_hand(view, seat, each)
    _count_regions(view, by_seat)
    return {each.side: each for each in sides}


def _count_land(view: View, holders: dict[str, Forces | None]) -> None:
    borders, move = view.board.borders, view.move_in
    if move:
        # Until they have moved in, the armies can attack from either territory.
        borders = {**borders, move.source: borders[move.source] + borders[move.target]}
    for territory, own in holders.items():
        if own is None:
            continue
        own.land += 1
        own.armies += view.armies[territory]
        if around := [holders[each] for each in borders[territory] if holders[each] is not own]:
            own.front += 1
            if (spare := view.armies[territory] - 1) > 0:
                own.mobile += spare
                own.stack = max(own.stack, spare)
                for side in {each.side for each in around if each}:
                    own.facing[side] += spare


def _count_hand(view: View, seat: Seat, own: Forces) -> None:
    income, cards, on_turn = view.income(seat), view.hand_size(seat), seat == view.seat
    own.income += income
    own.armies += view.reserve[seat]
    own.cards += cards + (on_turn and view.conquered and view.options.sets is not Sets.NONE)
    own.fresh += view.reserve[seat] if on_turn else income
    sets = SET_CHANCES[cards] if cards < len(SET_CHANCES) else (cards - 2) // SET_SIZE
    if not on_turn or view.may_trade or (view.phase is Phase.OCCUPY and sets >= 1):
        own.fresh += sets * view.next_set_value


def _count_regions(view: View, by_seat: dict[Seat | None, Forces]) -> None:
    owner, armies = view.owner, view.armies
    for region, members in view.board.members.items():
        bonus = max(0, view.board.regions[region].bonus)
        weights: dict[Seat | None, int] = {}
        for each in members:
            weights[owner[each]] = weights.get(owner[each], 0) + armies[each] + 1
        total = sum(weights.values())
        for seat, weight in weights.items():
            if (own := by_seat.get(seat)) is None:
                continue
            if weight < total:
                share = weight / total
                own.near_bonus += bonus * share * share * share
                continue
            safety = (
                (armies[gate] + 1) / (armies[gate] + 1 + armies[outside] + rival.fresh / 2)
                for gate in members
                for outside in view.board.approaches[gate]
                if (rival := by_seat.get(owner[outside], own)) is not own
            )
            own.safe_bonus += bonus * min(safety, default=1.0)


def way_to_goal(view: View, side: Side) -> tuple[float, int] | None:
    """The part of its goal that the side has, and the cost of the rest. None for the world."""
    goal, mission = view.options.goal, view.missions.get(side[0])
    if goal is Goal.SHARE:
        return _way_to_hold(view, side, share_needed(view), 1)
    if goal is Goal.CAPITALS and view.capitals:
        missing = [each for each in view.capitals if view.owner[each] not in side]
        return 1 - len(missing) / len(view.capitals), _cost_to_reach(view, side, missing)
    if mission is None:
        return None
    if mission.kind in (Kind.TERRITORIES, Kind.GARRISONS):
        return _way_to_hold(view, side, mission.territories, mission.armies)
    places = mission.places(view)
    missing = [each for each in places if view.owner[each] not in side]
    whole = len(places) if mission.regions else len(missing) + len(view.owner) / len(view.seats)
    return 1 - len(missing) / max(1, whole), _cost_to_reach(view, side, missing)


def _way_to_hold(view: View, side: Side, needed: int, garrison: int) -> tuple[float, int]:
    costs = sorted(
        max(0, garrison - armies) if view.owner[each] in side else armies + garrison
        for each, armies in view.armies.items()
    )[:needed]
    return costs.count(0) / max(1, needed), sum(costs)


def _cost_to_reach(view: View, side: Side, targets: Iterable[str]) -> int:
    """The cost of the targets, and of the other territories on the cheapest ways to them."""
    wanted, came_from = set(targets), dict[str, str]()
    waiting = [(0, each, each) for each, seat in view.owner.items() if seat in side]
    waiting.sort()
    while waiting:
        cost, at, before = heappop(waiting)
        if at in came_from:
            continue
        came_from[at] = before
        for each in view.board.borders[at]:
            if each not in came_from and view.owner[each] not in side:
                toll = 0 if each in wanted else view.armies[each] + 1
                heappush(waiting, (cost + toll, each, at))
    taken: set[str] = set()
    for at in wanted:
        while at not in taken and view.owner[at] not in side:
            taken.add(at)
            at = came_from.get(at, at)
    return sum(view.armies[each] + 1 for each in taken)
