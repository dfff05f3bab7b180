"""The expert's plan in a game with options."""

from dataclasses import replace

from engine.actions import Blitz, Fortify, Occupy, Place, Trade
from engine.cpu import garrisons, plain_view, variants
from engine.cpu.advice import Aim, Plan, PlannedAttack, PlannedChain, plan_turn
from engine.odds import win_chance
from engine.options import Sets
from engine.view import View


def plan_with_options(view: View) -> Plan:
    """Where the options dictate the next move, the plan is that move and no more."""
    plain = plain_view.plain(view)
    match variants.first(view, plain):
        case Trade():
            return Plan(trades=(view.sets()[0],), unfinished=True)
        case Place(territory, armies):
            return Plan(placements=(Place(territory, armies or view.in_hand),), unfinished=True)
        case Occupy(armies):
            return Plan(move_in=armies, unfinished=True)
        case Fortify() as fortify:
            return Plan(fortify=fortify)
        case Blitz(str(source), target):
            chance = win_chance(view.armies[source], view.armies[target])
            aim = Aim.MISSION if view.mission else Aim.CAPITAL
            chain = PlannedChain(aim, (PlannedAttack(source, target, chance),), chance)
            return Plan(chains=(chain,), unfinished=True)
    plan = plan_turn(garrisons.without(plain_view.as_duel(plain, view), garrisons.held_back(view)))
    # In the plain view a teammate's territory is missing from its card.
    trades = tuple(view.sets()[:1]) if plan.trades and plain is not view else plan.trades
    return replace(
        plan, trades=trades, chains=tuple(_for_real_game(each, view) for each in plan.chains)
    )


def _for_real_game(chain: PlannedChain, view: View) -> PlannedChain:
    if chain.region and chain.region.startswith(plain_view.CAPITAL_REGION):
        return replace(chain, aim=Aim.CAPITAL, region=None)
    is_guess = (view.hidden or view.options.teams) and chain.aim in (Aim.KNOCK_OUT, Aim.BREAK)
    if is_guess or (chain.aim is Aim.CARD and view.options.sets is Sets.NONE):
        return replace(chain, aim=Aim.GROUND, placements=())
    return chain
