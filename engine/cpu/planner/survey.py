"""What each seat could gain and lose in the coming round."""

from dataclasses import dataclass
from math import sqrt

from engine.cpu.planner.battles import ENTRY_COST, KILL_COST, chance_of
from engine.cpu.planner.forces import UNBOUNDED, Forces, count_forces
from engine.cpu.planner.reach import Reach, campaign_margin, pieces_of, reach_of
from engine.cpu.planner.scenario import Scenario

HOPELESS_SHARE = 0.7
"""A seat with less than this share of what a conquest costs cannot make it."""


@dataclass(slots=True)
class Survey:
    scenario: Scenario
    sides: list[int]
    """By territory, as are the next four."""
    costs: list[float]
    holding: list[float]
    """The chance to withstand the strongest neighbour."""
    danger: list[float]
    """What the strongest enemy would have to spare after taking it."""
    early_danger: list[float]
    """The same, of the enemies who move before its owner does."""
    seats: list[Reach]
    """In turn order."""

    def fall_chance(self, danger: float, territory: int) -> float:
        return 0.5 + 0.5 * danger / sqrt(danger * danger + 2 * self.costs[territory] + 1)


@dataclass(slots=True)
class Hunts:
    """A seat's part in the knock-outs of the coming round."""

    chance: float = 0.0
    """Of making one, and below, of making one that forces a trade."""
    chain_chance: float = 0.0
    cards: float = 0.0
    """What it can expect to capture, and what that would cost."""
    cost: float = 0.0
    pressure: float = 0.0
    """Its force against the cost of the weakest rival."""
    early_doom: float = 0.0
    """The chance that it is knocked out before its turn, and by the end of the round."""
    doom: float = 0.0
    worst_threat: float = 0.0
    """The best chance that any hunter has, whether or not the prize is worth it."""
    under_pressure: float = 0.0


def survey_of(scenario: Scenario) -> Survey:
    size, sides = len(scenario.owner), scenario.sides()
    costs = [KILL_COST * each + ENTRY_COST for each in scenario.armies]
    holding, danger, early_danger = [1.0] * size, [-1e6] * size, [-1e6] * size
    playing = count_forces(scenario, sides, holding)
    seats = [reach_of(scenario, own, sides, costs) for own in playing]
    owner, has_moved = scenario.owner, [False] * len(scenario.terms.side)
    for reach in seats:
        left, fresh = reach.left, reach.forces.fresh
        has_moved[reach.forces.seat] = True
        for each in reach.reached:
            spare = left[each] + fresh
            if spare > danger[each]:
                danger[each] = spare
                if not has_moved[owner[each]]:
                    early_danger[each] = spare
    return Survey(scenario, sides, costs, holding, danger, early_danger, seats)


def campaign_chance(own: Forces, margin: float, cost: float) -> float:
    """With the seat's income, and its set if it turns out to have one."""
    chance = chance_of(margin + own.income, 2.6 * cost)
    if own.set_chance > 0:
        with_set = chance_of(margin + own.income + own.set_value, 2.6 * cost)
        chance += own.set_chance * (with_set - chance)
    return chance


def could_pay(own: Forces, cost: float) -> bool:
    most = own.mobile + own.income + (own.set_value if own.set_chance > 0 else 0.0)
    return most > HOPELESS_SHARE * cost


def hunts_of(survey: Survey) -> list[Hunts]:
    """In turn order. The first hunter to succeed gets the prize."""
    seats = survey.seats
    found = [Hunts() for _ in seats]
    for index in range(len(seats)):
        prey, hunted = seats[index].forces, found[index]
        cost = KILL_COST * prey.troops + ENTRY_COST * len(prey.land)
        pieces: list[list[int]] = []
        alive, added, cards = 1.0, 0.0, float(prey.cards)
        for turn in range(len(seats)):
            hunter, hunting = seats[turn].forces, found[turn]
            if turn == index:
                # Later hunters find it reinforced, a card richer and perhaps a set poorer.
                hunted.early_doom, added = 1 - alive, KILL_COST * prey.fresh
                cards += 0.8 - 2 * prey.set_chance
            if hunter.side == prey.side:
                continue
            force = hunter.striking()
            pressure = force / (force + cost + added)
            hunting.pressure = max(hunting.pressure, pressure)
            hunted.under_pressure = max(hunted.under_pressure, pressure)
            if not could_pay(hunter, cost + added):
                continue
            if not pieces:
                pieces = pieces_of(survey.scenario, prey.land)
            margin = campaign_margin(survey.scenario, seats[turn], pieces, survey.costs)
            chance = campaign_chance(hunter, margin - added, cost + added)
            hunted.worst_threat = max(hunted.worst_threat, chance)
            prize = cards * hunter.set_value / 3 + 3
            keenness = 1.0 if len(seats) == 2 else prize / (prize + 0.2 * (cost + added))
            caught = alive * chance * keenness
            alive -= caught
            hunting.chance = max(hunting.chance, caught)
            if cards + hunter.cards - 2 * hunter.set_chance > 4.2:
                hunting.chain_chance = max(hunting.chain_chance, caught)
            hunting.cards += caught * cards
            hunting.cost += caught * (cost + added)
        hunted.doom = 1 - alive
    return found


def sweep_of(survey: Survey, reach: Reach) -> float:
    """How many territories the seat could take, the cheapest first."""
    left, fresh, costs = reach.left, reach.forces.fresh, survey.costs
    force, taken = reach.forces.striking(), 0.0
    for cost in sorted([costs[each] for each in reach.reached if left[each] + fresh > 0]):
        if cost > force:
            return taken + force / cost
        force -= cost
        taken += 1
    return taken


def region_prospects(survey: Survey, reach: Reach) -> tuple[float, float, float]:
    """Of the regions that the seat lacks: the bonus that is within reach next turn, the bonus
    that is cheapest in the long run, and the sum of all by its share of each."""
    scenario, own, costs, left = survey.scenario, reach.forces, survey.costs, reach.left
    layout, owner, seat = scenario.terms.layout, scenario.owner, own.seat
    soon, best, shares = 0.0, 0.0, 0.0
    for region in range(len(layout.members)):
        bonus = layout.bonus[region]
        inside, count, cost, door = 0.0, 0, 0.0, -UNBOUNDED
        for each in layout.members[region]:
            if owner[each] == seat:
                inside += costs[each]
                count += 1
            else:
                cost += costs[each]
                if left[each] + costs[each] > door:
                    door = left[each] + costs[each]
        if bonus <= 0 or cost == 0:
            continue
        share = inside / (inside + cost)
        shares += bonus * share * share * share
        spare = inside - (KILL_COST + ENTRY_COST) * count
        force = max(door + 0.3 * spare, 0.8 * spare) + own.fresh
        if force > 0:
            margin = force - cost
            soon = max(soon, bonus * (0.5 + 0.5 * margin / sqrt(margin * margin + 3 * cost)))
            best = max(best, bonus * bonus / (bonus + 0.3 * cost) * force / (force + cost))
    return soon, best, shares
