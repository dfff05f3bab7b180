"""Takes the last territories that a goal lacks, all in one turn."""

from collections.abc import Sequence

from engine.actions import Action, Blitz, Occupy, Place
from engine.cpu.campaigns import SURE_ENOUGH
from engine.cpu.chains import Chain, joint_chance, plan_chains, reinforce_chains
from engine.view import View


def front_of(plain: View) -> list[str]:
    return [
        each
        for each in plain.territories_of(plain.seat)
        if any(plain.owner[target] != plain.seat for target in plain.board.borders[each])
    ]


def take_all(
    plain: View, missing: Sequence[str], in_hand: int, least_chance: float
) -> Action | None:
    """The next move of a plan that takes them all with at least that chance, if there is one."""
    chains = plan_chains(plain, front_of(plain), missing, in_hand) if missing else []
    if not chains:
        return None
    placements = reinforce_chains(chains, in_hand, SURE_ENOUGH)
    if joint_chance(chains) < least_chance:
        return None
    weakest = min(chains, key=Chain.chance)
    if move := plain.move_in:
        goes_on = any(source == move.target for each in chains for source, _ in each.attacks)
        return Occupy(move.most if goes_on else move.least)
    if in_hand:
        return Place(*next(iter(placements.items()), (weakest.origin, None)))
    source, target = weakest.attacks[0]
    return Blitz(source, target) if plain.armies[source] > 1 else None
