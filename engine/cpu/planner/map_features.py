"""What `refinement` is told beyond `Features`: a row for each region and each territory.

After any change to what these numbers mean, train again.
"""

from dataclasses import dataclass
from math import sqrt

from engine.cpu.planner.features import Features
from engine.cpu.planner.forces import UNBOUNDED
from engine.cpu.planner.reach import Reach
from engine.cpu.planner.scenario import NOBODY
from engine.cpu.planner.survey import Survey


@dataclass(slots=True)
class RegionFeatures:
    bonus_share: float
    """Of all regions', as is the next."""
    size_share: float
    row: list[float]
    """With our claim to the region, and that of the rival who has the best."""
    own_land: list[list[float]]
    """A row for each territory."""
    rival_land: list[list[float]]


def regions_of(features: Features) -> list[RegionFeatures]:
    survey, usual = features.survey, features.usual
    layout, sides = survey.scenario.terms.layout, survey.sides
    rivals, own = survey.seats[: len(survey.seats) - 1], survey.seats[-1]
    all_bonus = 1 + sum([max(0, each) for each in layout.bonus])
    regions: list[RegionFeatures] = []
    stakes: list[float] = []
    for index in range(len(layout.members)):
        members, bonus = layout.members[index], max(0, layout.bonus[index])
        ours, theirs = _claim(survey, own, members), _claim(survey, rivals[0], members)
        for rival in rivals[1:]:
            other = _claim(survey, rival, members)
            if other[0] + other[2] > theirs[0] + theirs[2]:
                theirs = other
        size, share = len(members), max(ours[0], theirs[0])
        row = [1.0, bonus / (bonus + 0.1 * usual), bonus / (bonus + size), size / (size + 6)]
        row += ours + theirs
        regions.append(RegionFeatures(bonus / all_bonus, size / len(sides), row, [], []))
        stakes.append(bonus / (bonus + 3) * share * share * share)
    for each in own.forces.land:
        regions[layout.region[each]].own_land.append(_territory(survey, each, stakes, usual))
    for rival in rivals:
        for each in rival.forces.land:
            regions[layout.region[each]].rival_land.append(_territory(survey, each, stakes, usual))
    return regions


def _claim(survey: Survey, reach: Reach, members: list[int]) -> list[float]:
    """How near a seat is to holding a region. First come its share of the land, whether it is
    held, and its share of the armies."""
    sides, costs, left, side = survey.sides, survey.costs, reach.left, reach.forces.side
    count, inside, cost, door = 0, 0.0, 0.0, -UNBOUNDED
    for each in members:
        if sides[each] == side:
            count += 1
            inside += costs[each]
        else:
            cost += costs[each]
            if left[each] + costs[each] > door:
                door = left[each] + costs[each]
    if count == len(members):
        return [1.0, 1.0, 1.0, 0.0, 1.0, 1.0]
    margin = door + reach.forces.fresh - cost
    return [
        count / len(members),
        0.0,
        inside / (inside + cost),
        cost / (cost + 2 * reach.forces.fresh + 2),
        margin / sqrt(margin * margin + 3 * cost),
        door / (abs(door) + 6),
    ]


def _territory(survey: Survey, territory: int, stakes: list[float], usual: float) -> list[float]:
    """`stakes` says by region how much hangs on any one of its territories."""
    layout, armies, sides = survey.scenario.terms.layout, survey.scenario.armies, survey.sides
    side, home, garrison = sides[territory], layout.region[territory], armies[territory]
    rivals, facing, openings, prize, is_gate = 0, 0.0, 0.0, 0.0, 0.0
    for each in layout.borders[territory]:
        region = layout.region[each]
        if region != home:
            is_gate = 1.0
        if sides[each] != side:
            other = armies[each]
            openings += 1 / other
            if sides[each] != NOBODY:
                rivals += 1
                facing += other - 1
            if region != home and stakes[region] > prize:
                prize = stakes[region]
    danger, spare = survey.danger[territory], garrison - 1
    strength = spare / (spare + 4)
    return [
        1.0,
        1 / garrison,
        strength,
        spare / usual,
        survey.holding[territory],
        survey.fall_chance(danger, territory),
        danger / (abs(danger) + 10),
        rivals / (rivals + 2),
        facing / (facing + garrison + 2),
        openings / (openings + 2),
        prize,
        prize * strength,
        is_gate,
    ]
