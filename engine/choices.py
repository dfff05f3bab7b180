"""The legal choices of the seat on turn, best first, for menus and autocomplete."""

from dataclasses import dataclass
from operator import countOf

from engine.board import NEUTRAL, Region, Seat
from engine.odds import win_chance
from engine.position import Phase
from engine.view import NoOwner, View

# What a conquest is worth beside a plain territory's 1. They only order a menu.
COMPLETING_WORTH = 0.5
BREAKING_WORTH = 0.3
KNOCK_OUT_WORTH = 0.6
CAPITAL_WORTH = 0.6
REGION_SHARE_WORTH = 0.15
"""Times the share of the target's region that is held already."""


@dataclass(frozen=True, slots=True)
class AttackChoice:
    source: str
    target: str
    chance: float
    """The chance that a blitz takes the target."""
    completes: Region | None
    breaks: Region | None
    knocks_out: bool


def threat(view: View, territory: str) -> int:
    """The enemy armies that border a territory."""
    harmless = (*view.friends_of(territory), None, NEUTRAL)
    neighbours = {*view.board.approaches[territory], *view.board.borders[territory]}
    owner, armies = view.owner, view.armies
    return sum([armies[each] for each in neighbours if owner[each] not in harmless])


def share_held(view: View, seat: Seat, region: str) -> float:
    members = view.board.members[region]
    return countOf(map(view.owner.__getitem__, members), seat) / len(members)


def front_first(view: View, territories: list[str]) -> list[str]:
    """Sorts the front first, then by the share of the region held, then by armies."""
    return sorted(
        territories,
        key=lambda each: (
            not threat(view, each),
            -share_held(view, view.seat, view.board.territories[each].region),
            -view.armies[each],
        ),
    )


def placements(view: View) -> list[str]:
    if view.phase is Phase.CLAIM:
        return sorted(view.territories_of(None), key=lambda each: -_claim_worth(view, each))
    if view.phase in (Phase.SETUP, Phase.REINFORCE) and not view.must_trade:
        mates = (
            [] if view.in_setup else [each for each in view.team_of(view.seat) if each != view.seat]
        )
        return [
            territory
            for seat in (view.seat, *mates)
            for territory in front_first(view, view.territories_of(seat))
        ]
    return []


def attack_choice(view: View, source: str, target: str) -> AttackChoice:
    region, defender = view.board.region_of(target), view.owner[target]
    missing = [each for each in view.board.members[region.id] if view.owner[each] != view.seat]
    return AttackChoice(
        source,
        target,
        chance=win_chance(view.armies[source], view.armies[target]),
        completes=region if missing == [target] else None,
        breaks=region if view.holder_of(region.id) == defender else None,
        knocks_out=not view.hidden
        and defender != NEUTRAL
        and countOf(view.owner.values(), defender) == 1,
    )


def can_attack(view: View, source: str, target: str) -> bool:
    return (
        view.phase is Phase.ATTACK
        and view.owner[source] == view.seat
        and view.owner[target] not in view.team_of(view.seat)
        and view.armies[source] > 1
        and target in view.board.borders[source]
    )


def attacks(view: View) -> list[AttackChoice]:
    found = [
        attack_choice(view, source, target)
        for source in view.territories_of(view.seat)
        if view.armies[source] > 1
        for target in view.board.borders[source]
        if can_attack(view, source, target)
    ]
    return sorted(found, key=lambda choice: -choice.chance * _conquest_worth(view, choice))


def fortify_sources(view: View) -> list[str]:
    """The territories that can fortify, those behind the front first."""
    if view.phase is not Phase.ATTACK:
        return []
    able = [
        each
        for each in view.territories_of(view.seat)
        if view.armies[each] > 1
        and any(view.owner[n] in view.team_of(view.seat) for n in view.board.borders[each])
    ]
    return sorted(able, key=lambda each: (bool(threat(view, each)), -view.armies[each]))


def fortify_targets(view: View, source: str) -> list[str]:
    return front_first(view, view.reachable_from(source))


def _claim_worth(view: View, territory: str) -> float:
    region = view.board.territories[territory].region
    members = view.board.members[region]
    rivals = sum(view.owner_of(each) not in (view.seat, NoOwner.UNCLAIMED) for each in members)
    return share_held(view, view.seat, region) + (1 - rivals / 2) / len(members)


def _conquest_worth(view: View, choice: AttackChoice) -> float:
    region = view.board.territories[choice.target].region
    return (
        1
        + COMPLETING_WORTH * bool(choice.completes)
        + BREAKING_WORTH * bool(choice.breaks)
        + CAPITAL_WORTH * (choice.target in view.capitals)
        + KNOCK_OUT_WORTH * choice.knocks_out
        + REGION_SHARE_WORTH * share_held(view, view.seat, region)
    )
