"""Counts what each seat has on the board and in hand."""

from dataclasses import dataclass

from engine.cpu.planner.scenario import NOBODY, Scenario
from engine.position import MIN_INCOME, TERRITORIES_PER_ARMY

SET_CHANCES = [0.0, 0.0, 0.0, 0.42, 0.82, 1.0]
"""That a hand of so many cards holds a set."""
UNBOUNDED = 1e18


@dataclass(slots=True)
class Forces:
    seat: int
    side: int
    land: list[int]
    front: list[int]
    """The territories that can attack."""
    regions: list[int]
    troops: float = 0.0
    bonus: int = 0
    income: int = 0
    cards: int = 0
    set_chance: float = 0.0
    set_value: float = 0.0
    fresh: float = 0.0
    """The armies that it can expect to place on its next turn."""
    mobile: float = 0.0
    """The armies that can leave its front."""
    stack: float = 0.0
    """The most that can leave one territory."""
    squares: float = 0.0
    """The sum of the stacks' squares, which grows as armies gather."""
    blocked: float = 0.0
    """The weakest garrison next to the largest stack."""
    ease: float = 0.0
    """From 0 to 1, how easy its easiest conquest is."""
    contact: float = 0.0
    """The mobile armies that face as many enemies."""
    thin: float = 0.0
    """Its territories next to an enemy, those with one army counting in full."""
    pressed: float = 0.0
    """Those that the strongest neighbour could take with a usual income."""
    idle: float = 0.0
    largest_idle: float = 0.0

    def striking(self) -> float:
        """What it can attack with next turn. Lesser stacks are harder to use."""
        return self.fresh + self.stack + 0.6 * (self.mobile - self.stack)


def count_forces(scenario: Scenario, sides: list[int], holding: list[float]) -> list[Forces]:
    """In turn order, of the seats on the board.

    Fills `holding` with each front territory's chance to withstand its strongest neighbour.
    """
    terms, owner = scenario.terms, scenario.owner
    by_seat = [Forces(seat, terms.side[seat], [], [], []) for seat in range(len(terms.side))]
    for territory in range(len(owner)):
        by_seat[owner[territory]].land.append(territory)
    for region in range(len(terms.layout.members)):
        holder = holder_of(scenario, region)
        if holder != NOBODY:
            by_seat[holder].regions.append(region)
            by_seat[holder].bonus += terms.layout.bonus[region]
    playing = [by_seat[seat] for seat in terms.order if by_seat[seat].land]
    _count_hands(scenario, playing)
    for own in playing:
        incomes = [each.income for each in playing if each.side != own.side]
        _count_land(scenario, own, sides, sum(incomes) / max(1, len(incomes)), holding)
    return playing


def holder_of(scenario: Scenario, region: int) -> int:
    owner, members = scenario.owner, scenario.terms.layout.members[region]
    holder = owner[members[0]]
    for each in members:
        if owner[each] != holder:
            return NOBODY
    return holder


def _count_hands(scenario: Scenario, playing: list[Forces]) -> None:
    value = float(scenario.set_value(0))
    rise = scenario.set_value(1) - value
    for own in playing:
        is_me = own.seat == scenario.terms.me
        draws = is_me and scenario.conquered and value > 0
        own.cards = scenario.cards[own.seat] + int(draws)
        own.set_chance = SET_CHANCES[min(own.cards, len(SET_CHANCES) - 1)]
        if is_me and (scenario.has_set or not draws):
            own.set_chance = float(scenario.has_set)
        own.set_value = value
        own.income = max(0, max(MIN_INCOME, len(own.land) // TERRITORIES_PER_ARMY) + own.bonus)
        own.fresh = own.income + own.set_chance * value
        value += 0.7 * own.set_chance * rise


def _count_land(
    scenario: Scenario, own: Forces, sides: list[int], rival_income: float, holding: list[float]
) -> None:
    armies, borders, side = scenario.armies, scenario.terms.layout.borders, own.side
    troops = 0.0
    for territory in own.land:
        garrison, weakest, strongest = armies[territory], UNBOUNDED, 0.0
        troops += garrison
        for each in borders[territory]:
            if sides[each] != side:
                other = armies[each]
                if other < weakest:
                    weakest = other
                if other > strongest and sides[each] != NOBODY:
                    strongest = other
        spare = garrison - 1
        if weakest == UNBOUNDED:
            if spare > 0:
                own.idle += spare
                own.largest_idle = max(own.largest_idle, spare)
            continue
        own.front.append(territory)
        if strongest > 0:
            ratio = garrison / (strongest - 1 + 0.6 * rival_income + 0.5)
            holding[territory] = ratio * ratio / (ratio * ratio + 1)
            own.pressed += 1 - holding[territory]
            own.thin += 1 / (garrison * garrison)
        ease = (spare + own.income) / (spare + own.income + 3 * weakest)
        if ease > own.ease:
            own.ease = ease
        if spare > 0:
            own.mobile += spare
            own.squares += spare * spare
            if strongest > 1:
                own.contact += min(spare, strongest - 1)
            if spare > own.stack:
                own.stack, own.blocked = spare, weakest
    own.troops = troops


def steps_to_front(scenario: Scenario, front: list[int]) -> list[int]:
    """By territory, the steps through its own side's land to one of these. Many if none."""
    sides, approaches = scenario.sides(), scenario.terms.layout.approaches
    steps = [len(sides)] * len(sides)
    found = front[:]
    for territory in front:
        steps[territory] = 0
    for territory in found:
        for each in approaches[territory]:
            if steps[each] == len(sides) and sides[each] == sides[territory]:
                steps[each] = steps[territory] + 1
                found.append(each)
    return steps
