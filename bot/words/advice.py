"""Odds, and the expert's plan for a turn."""

from bisect import bisect_left
from collections.abc import Sequence
from math import prod

from bot.tables.model.table import Table
from bot.words import cards
from bot.words.plain import Names, escape, listing, percent
from engine.actions import Place
from engine.cpu.advice import Aim, Plan, PlannedAttack, PlannedChain
from engine.odds import win_chance
from engine.position import Phase
from engine.view import View

HINT_HEADING = "### The expert would"
HINT_NOTE = (
    "-# Only you see this. It knows no more than you do, and expects average dice: "
    "ask again after a battle."
)
HINTS_ON = "💡 The host has turned hints on: `/hint` shows what the expert CPU would do."
HINTS_OFF = "The host has turned hints off."
STOPS_NAMED = 6
GOALS = (0.5, 0.8, 0.95)


def no_hints(table: Table) -> str:
    if table.rated:
        return "Hints are off, because this game is rated. A host can turn them on in the lobby."
    return f"Hints are off in this game. The host, {escape(table.host_name)}, can turn them on."


def hint(view: View, plan: Plan) -> list[str]:
    names = Names(view)
    if view.phase is Phase.CLAIM:
        return [f"Claim **{names.coded(plan.placements[0].territory)}**."]
    steps = [] if plan.move_in is None else [f"Move **{plan.move_in}** in."]
    steps += [f"Trade {cards.cards(names, each)}." for each in plan.trades]
    if view.may_trade and view.sets() and not plan.trades:
        steps.append("Keep your set for later.")
    if plan.placements:
        steps.append(f"Place {_placements(names, plan.placements)}.")
    if view.in_setup:
        return steps
    steps += [_chain(view, names, each) for each in plan.chains]
    if move := plan.fortify:
        route = f"from {names.territory(move.source)} to **{names.territory(move.target)}**"
        steps.append(f"Fortify: move {move.armies or 'all'} {route}.")
    elif plan.unfinished:
        steps.append("Go on from there.")
    elif not _ends_the_game(view, plan):
        steps.append("End the turn." if plan.chains else "End the turn with no further attack.")
    return [f"{number}. {step}" for number, step in enumerate(steps, start=1)]


def _ends_the_game(view: View, plan: Plan) -> bool:
    beaten = sum(each.aim is Aim.KNOCK_OUT for each in plan.chains)
    return beaten == sum(not view.is_out(each) for each in view.enemies_of(view.seat))


def _placements(names: Names, placements: tuple[Place, ...]) -> str:
    return listing(f"{each.armies} on **{names.coded(each.territory)}**" for each in placements)


def _attacks_needed(view: View, chain: PlannedChain) -> int:
    """How many of the chain's attacks its aim needs. The rest are optional."""
    targets = [each.target for each in chain.attacks]
    serving = {
        Aim.KNOCK_OUT: [each for each in targets if view.owner[each] == chain.seat],
        Aim.REGION: [each for each in targets if view.board.region_of(each).id == chain.region],
        Aim.BREAK: [each for each in targets if view.board.region_of(each).id == chain.region][:1],
        Aim.CAPITAL: [each for each in targets if each in view.capitals],
        Aim.CARD: targets[:1],
    }.get(chain.aim)
    return targets.index(serving[-1]) + 1 if serving else len(targets)


def _routes(attacks: Sequence[PlannedAttack]) -> list[list[PlannedAttack]]:
    routes: list[list[PlannedAttack]] = []
    for attack in attacks:
        if not routes or routes[-1][-1].target != attack.source:
            routes.append([])
        routes[-1].append(attack)
    return routes


def _chain(view: View, names: Names, chain: PlannedChain) -> str:
    cut = _attacks_needed(view, chain)
    needed, beyond = _routes(chain.attacks[:cut]), _routes(chain.attacks[cut:])
    told, later = (
        listing((_route(names, each) for each in part), most=4) for part in (needed, beyond)
    )
    chance = prod(route[-1].chance for route in needed) if beyond else chain.chance
    onward = f" Then, while it goes well, {later}." if beyond else ""
    region, rival = names.region(chain.region) if chain.region else "", names.seat(chain.seat)
    why = {
        Aim.KNOCK_OUT: f", to knock {rival} out",
        Aim.REGION: f", to complete {region}",
        Aim.BREAK: f", to break {rival}'s hold on {region}",
        Aim.CARD: ", to earn a card",
        Aim.CAPITAL: ", for the capital",
        Aim.GROUND: "",
    }[chain.aim]
    spoils = (
        f" Then trade the cards won, and place {_placements(names, chain.placements)}."
        if chain.placements
        else ""
    )
    return f"Blitz {told}{why} ({percent(chance)}).{onward}{spoils}"


def _route(names: Names, route: Sequence[PlannedAttack]) -> str:
    targets = [names.territory(each.target) for each in route]
    if len(targets) > STOPS_NAMED:
        targets[STOPS_NAMED - 2 : -1] = [f"{len(targets) - STOPS_NAMED + 1} more"]
    return f"{names.territory(route[0].source)} → **{' → '.join(targets)}**"


def odds(armies: int, defenders: int, keep: int, battle: str = "") -> list[str]:
    chance = win_chance(armies, defenders, keep)
    shown = f"{chance:.1%}" if 0.001 <= chance <= 0.999 else ">99.9%" if chance > 0.5 else "<0.1%"
    home = "One stays home." if keep == 1 else f"It stops with {keep} left at home."
    needed = (f"{_armies_needed(goal, defenders, keep):,} for {goal:.0%}" for goal in GOALS)
    return [
        f"### {battle or f'{armies:,} against {defenders:,}'}: {shown}",
        f"That is the chance that a blitz takes the territory. {home}",
        f"Against {defenders:,} it takes {listing(needed)}.",
        "-# Exact, over every way that the dice can fall.",
    ]


def attacker(view: View, source: str, target: str) -> str:
    """Says whose attack it is, or nothing if it is the viewer's own."""
    if view.owner[source] == view.viewer:
        return ""
    names = Names(view)
    return (
        f"This is **{names.seat(view.owner[source])}'s** attack, "
        f"from {names.territory(source)} on {names.territory(target)}."
    )


def _armies_needed(goal: float, defenders: int, keep: int) -> int:
    enough = range(keep + 2 * defenders + 10)
    return bisect_left(enough, goal, key=lambda armies: win_chance(armies, defenders, keep))
