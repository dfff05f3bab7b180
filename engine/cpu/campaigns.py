"""The prizes that a turn can win, each with the chains of attacks that would win it.

Everything is valued in armies, so that a prize can be weighed against what it costs.
"""

from bisect import insort
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from engine.cards import SET_SIZE
from engine.cpu.aims import gates
from engine.cpu.chains import (
    LEAST_COVER,
    Chain,
    expected_loss,
    joint_chance,
    plan_chains,
    reach_of,
    reinforce_chains,
)
from engine.view import View

REGION_TURNS = 3.0
"""How many turns of its bonus a region is expected to pay."""
GATE_COST = 1.0
"""The cost of guarding each entrance to a region."""
BREAK_TURNS = 2.0
"""Turns of its bonus that a broken region loses. Every rival of its holder shares that gain."""
TERRITORY_WORTH = 1.0
"""A third of an army a turn, for the few turns that it is likely to be held."""
KNOCK_OUT_WORTH = 8.0
"""One rival fewer, apart from the cards."""
SPOILS_WORTH = 1.3
"""The factor on captured cards, which may be traded at once."""
BOTCHED_SHARE = 0.5
"""The share of the cards' worth that a failed knock-out costs: a rival may get them."""
VICTORY_WORTH = 1000.0
"""More than any other prize."""
SURE_ENOUGH = 0.92
"""A plan with this chance gets no more armies."""
LEAST_CHANCE = 0.35
"""Plans with a lower chance are dropped."""
LOSS_WORTH = 1.5
"""The factor on lost armies, which could have been used sooner than future ones."""


@dataclass(frozen=True, slots=True)
class Prize:
    targets: Sequence[str]
    worth: float
    forfeit: float = 0.0
    """What trying and failing costs, beyond the armies."""


@dataclass(frozen=True, slots=True)
class Campaign:
    chains: Sequence[Chain]
    placements: dict[str, int]
    value: float
    decisive: bool
    """Whether it knocks a seat out."""


def card_worth(view: View) -> float:
    return view.next_set_value / SET_SIZE


def rival_count(view: View) -> int:
    return max(1, len(view.seats) - len(view.eliminated) - 1)


def net_cost(view: View, loss: float) -> float:
    """The cost of our losses, less the defender's. Theirs count less with more rivals."""
    return LOSS_WORTH * loss * (1 - 1 / rival_count(view))


def campaigns(view: View, front: Sequence[str], in_hand: int) -> Iterator[Campaign]:
    """Yields the worthwhile campaigns, best first, planning each only when needed."""
    reach = reach_of(view, front, in_hand)
    force = in_hand + sum(view.armies[post] - 1 for post in front)
    if view.move_in and view.move_in.source not in front:
        force += view.armies[view.move_in.source]
    candidates = []
    for prize in _prizes(view, reach):
        if all(target in reach for target in prize.targets):
            loss = sum(expected_loss(view.armies[target]) for target in prize.targets)
            if LEAST_COVER * loss + len(prize.targets) <= force:
                candidates.append((prize.worth - net_cost(view, loss), prize))

    planned: list[Campaign] = []
    for at_best, prize in sorted(candidates, key=lambda hope: -hope[0]):
        if at_best <= 0:
            break
        while planned and planned[-1].value >= at_best:
            yield planned.pop()
        if campaign := _plan(view, front, prize, in_hand):
            insort(planned, campaign, key=lambda each: each.value)
    yield from reversed(planned)


def _plan(view: View, front: Sequence[str], prize: Prize, in_hand: int) -> Campaign | None:
    chains = plan_chains(view, front, prize.targets, in_hand)
    if not chains:
        return None
    placements = reinforce_chains(chains, in_hand, SURE_ENOUGH)
    chance = joint_chance(chains)
    value = chance * prize.worth - (1 - chance) * prize.forfeit
    value -= net_cost(view, sum(chain.loss for chain in chains))
    if chance < LEAST_CHANCE or value <= 0:
        return None
    return Campaign(chains, placements, value, prize.forfeit > 0)


def _prizes(view: View, reach: Mapping[str, float]) -> Iterator[Prize]:
    yield from _knock_outs(view)
    board = view.board
    for region in board.regions.values():
        holder = view.holder_of(region.id)
        if region.bonus <= 0 or holder == view.seat:
            continue
        entrances = gates(board)[region.id]
        missing = [each for each in board.members[region.id] if view.owner[each] != view.seat]
        worth = REGION_TURNS * region.bonus - GATE_COST * len(entrances)
        if holder is not None:
            broken = BREAK_TURNS * region.bonus / rival_count(view)
            worth += broken
            if reachable := [entrance for entrance in entrances if entrance in reach]:
                yield Prize([min(reachable, key=reach.__getitem__)], broken + TERRITORY_WORTH)
        yield Prize(missing, worth + TERRITORY_WORTH * len(missing))


def _knock_outs(view: View) -> Iterator[Prize]:
    for seat in range(len(view.seats)):
        if seat == view.seat or view.is_out(seat):
            continue
        spoils = SPOILS_WORTH * card_worth(view) * view.hand_size(seat)
        worth = VICTORY_WORTH if rival_count(view) == 1 else KNOCK_OUT_WORTH + spoils
        land = view.territories_of(seat)
        yield Prize(land, worth + TERRITORY_WORTH * len(land), 1 + BOTCHED_SHARE * spoils)
