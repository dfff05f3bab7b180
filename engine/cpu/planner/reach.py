"""How far a seat could get on its next turn, and whether it could take a whole list of land."""

from dataclasses import dataclass
from heapq import heapify, heappop, heappush

from engine.cpu.planner.forces import UNBOUNDED, Forces
from engine.cpu.planner.scenario import NOWHERE, Scenario

BEYOND_FRESH = 6.0
"""A way that lacks this many armies more than a seat could place is not followed."""
FORK_ALLOWANCE = 0.12
"""For each territory of a campaign, what side branches and poor last dice waste."""


@dataclass(slots=True)
class Reach:
    forces: Forces
    left: list[float]
    """By enemy territory, what the best stack has to spare after taking it, without new armies."""
    origin: list[int]
    reached: list[int]


def reach_of(scenario: Scenario, own: Forces, sides: list[int], costs: list[float]) -> Reach:
    armies, borders, side = scenario.armies, scenario.terms.layout.borders, own.side
    limit = own.income + (own.set_value if own.set_chance > 0 else 0.0) + BEYOND_FRESH
    left, origin = [-limit] * len(sides), [NOWHERE] * len(sides)
    reached: list[int] = []
    queue = [(1 - armies[each], each) for each in own.front]
    for each in own.front:
        origin[each] = each
    heapify(queue)
    while queue:
        lack, territory = heappop(queue)
        for each in borders[territory]:
            # A territory costs the same from every side, so the first way in is the best.
            if origin[each] == NOWHERE and sides[each] != side:
                after = lack + costs[each]
                origin[each], left[each] = origin[territory], -after
                reached.append(each)
                if after < limit:
                    heappush(queue, (after, each))
    return Reach(own, left, origin, reached)


def pieces_of(scenario: Scenario, land: list[int]) -> list[list[int]]:
    """One seat's land, in its connected parts."""
    owner, borders = scenario.owner, scenario.terms.layout.borders
    seen = [False] * len(owner)
    pieces: list[list[int]] = []
    for first in land:
        if not seen[first]:
            seen[first] = True
            piece = [first]
            for territory in piece:
                for each in borders[territory]:
                    if owner[each] == owner[first] and not seen[each]:
                        seen[each] = True
                        piece.append(each)
            pieces.append(piece)
    return pieces


def campaign_margin(
    scenario: Scenario, reach: Reach, pieces: list[list[int]], costs: list[float]
) -> float:
    """Roughly what the seat has to spare after taking all of these, without new armies."""
    left, worst = reach.left, UNBOUNDED
    entries: list[tuple[float, int, float, int]] = []
    for index in range(len(pieces)):
        door, origin, cost = -UNBOUNDED, NOWHERE, 0.0
        for each in pieces[index]:
            cost += costs[each] + FORK_ALLOWANCE
            worst = min(worst, left[each])
            if left[each] + costs[each] > door:
                door, origin = left[each] + costs[each], reach.origin[each]
        entries.append((door, origin, cost, index))
    main, lead, first_cost, first = max(entries)
    main -= first_cost
    lacking = 0.0
    for door, origin, cost, index in entries:
        if index == first:
            continue
        if origin != lead or origin == NOWHERE:
            lacking += max(0.0, cost + 0.5 - door)
            continue
        detour = 0.8 * (scenario.armies[lead] - 1 - door) + 1.5
        if detour > 2 and _borders_on(scenario, reach.forces.seat, pieces[index]):
            lacking += cost + 0.5
        else:
            main -= cost + detour
    main += _side_help(scenario, reach, pieces[first], lead, costs)
    # What the main stack has to spare is of little use where it does not go.
    return min(worst, min(main, 0.3 * main) - lacking if lacking > 0 else main)


def _borders_on(scenario: Scenario, seat: int, piece: list[int]) -> bool:
    for territory in piece:
        for each in scenario.terms.layout.approaches[territory]:
            if scenario.owner[each] == seat:
                return True
    return False


def _side_help(
    scenario: Scenario, reach: Reach, piece: list[int], lead: int, costs: list[float]
) -> float:
    """What the other stacks next to the piece can take off the lead's hands."""
    armies, borders, share = scenario.armies, scenario.terms.layout.borders, 0.0
    for post in reach.forces.front:
        if armies[post] > 3 and post != lead:
            beside = 0.0
            for each in borders[post]:
                if each in piece:
                    beside += costs[each]
            share += min(0.7 * (armies[post] - 2.5), 2 * beside)
    return share
