"""Odds, and the expert's plan for a turn."""

from bisect import bisect_left
from collections.abc import Sequence
from math import prod

from bot.tables.model.table import Table
from bot.words import cards
from bot.words.constants import translate_constants
from bot.words.plain import (
    Names,
    escape,
    joined,
    labelled,
    listing,
    more,
    number,
    percent,
    percentage,
)
from engine.actions import Place
from engine.cpu.advice import Aim, Plan, PlannedAttack, PlannedChain
from engine.odds import win_chance
from engine.position import Phase
from engine.translation import N_, _
from engine.view import View

HINT_HEADING = N_("### The expert CPU would")
HINT_NOTE = N_(
    "-# A blitz rolls until the battle is decided, and the percentage is its chance. The expert "
    "knows no more than you do and expects average dice, so ask again after a battle."
)
HINTS_ON = N_("💡 The host has turned hints on: `/hint` shows what the expert CPU would do.")
HINTS_OFF = N_("The host has turned hints off.")
STOPS_NAMED = 6
GOALS = (0.5, 0.8, 0.95)
_BLITZES = {
    # Translators: {route} is such as "Ohio → Indiana → Illinois".
    Aim.KNOCK_OUT: N_("Blitz {route}, to knock {name} out ({chance})."),
    Aim.REGION: N_("Blitz {route}, to complete {region} ({chance})."),
    Aim.BREAK: N_("Blitz {route}, to break {name}'s hold on {region} ({chance})."),
    Aim.CARD: N_("Blitz {route}, to earn a card ({chance})."),
    Aim.CAPITAL: N_("Blitz {route}, for the capital ({chance})."),
    Aim.MISSION: N_("Blitz {route}, for your mission ({chance})."),
    Aim.GROUND: N_("Blitz {route} ({chance})."),
}


def no_hints(table: Table) -> str:
    if table.rated:
        return _("Hints are off, because this game is rated. A host can turn them on in the lobby.")
    return _("Hints are off in this game. The host, {host}, can turn them on.").format(
        host=escape(table.host_name)
    )


def hint(view: View, plan: Plan) -> list[str]:
    names = Names(view)
    if view.phase is Phase.CLAIM:
        return [
            _("Claim **{territory}**.").format(territory=names.coded(plan.placements[0].territory))
        ]
    steps = [] if plan.move_in is None else [_("Move **{armies}** in.").format(armies=plan.move_in)]
    steps += [_("Trade {cards}.").format(cards=cards.cards(names, each)) for each in plan.trades]
    if view.may_trade and view.sets() and not plan.trades:
        steps.append(_("Keep your set for later."))
    if plan.placements:
        steps.append(
            _("Place {placements}.").format(placements=_placements(names, plan.placements))
        )
    if view.in_setup:
        return steps
    # One warning is enough, since the plan is out of date after that battle.
    doubtful = next((each for each in plan.chains if each.rolls_singly), None)
    steps += [_chain(view, names, each, warns=each is doubtful) for each in plan.chains]
    if move := plan.fortify:
        said = (
            _("Fortify: move {armies} from {source} to **{target}**.")
            if move.armies
            else _("Fortify: move all from {source} to **{target}**.")
        )
        source, target = names.territory(move.source), names.territory(move.target)
        steps.append(said.format(armies=move.armies, source=source, target=target))
    elif plan.unfinished:
        steps.append(_("Go on from there."))
    elif not _ends_the_game(view, plan):
        steps.append(
            _("End the turn.") if plan.chains else _("End the turn with no further attack.")
        )
    return [f"{at}. {step}" for at, step in enumerate(steps, start=1)]


def _ends_the_game(view: View, plan: Plan) -> bool:
    beaten = sum(each.aim is Aim.KNOCK_OUT for each in plan.chains)
    return beaten == sum(not view.is_out(each) for each in view.enemies_of(view.seat))


def _placements(names: Names, placements: tuple[Place, ...]) -> str:
    # Translators: one item of {placements}.
    said = _("{armies} on **{territory}**")
    return listing(
        said.format(armies=each.armies, territory=names.coded(each.territory))
        for each in placements
    )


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


def _chain(view: View, names: Names, chain: PlannedChain, *, warns: bool) -> str:
    if chain.keep > 1:
        return _("Attack {route} to wear it down, and stop with {armies} left at home.").format(
            route=_route(names, chain.attacks), armies=chain.keep
        )
    cut = _attacks_needed(view, chain)
    needed, beyond = _routes(chain.attacks[:cut]), _routes(chain.attacks[cut:])
    told, later = (
        listing((_route(names, each) for each in part), most=4) for part in (needed, beyond)
    )
    chance = prod(route[-1].chance for route in needed) if beyond else chain.chance
    region, rival = names.region(chain.region) if chain.region else "", names.seat(chain.seat)
    placements = _placements(names, chain.placements)
    return joined(
        _BLITZES[chain.aim].format(route=told, name=rival, region=region, chance=percent(chance)),
        _("Safer: take one roll at a time, and stop if it goes badly.") if warns else "",
        _("Move in as few as you may.") if chain.stays else "",
        later and _("Then, while it goes well, {route}.").format(route=later),
        placements
        and _("Then trade the cards won, and place {placements}.").format(placements=placements),
    )


def _route(names: Names, route: Sequence[PlannedAttack]) -> str:
    targets = [names.territory(each.target) for each in route]
    if len(targets) > STOPS_NAMED:
        targets[STOPS_NAMED - 2 : -1] = [more(len(targets) - STOPS_NAMED + 1)]
    return f"{names.territory(route[0].source)} → **{' → '.join(targets)}**"


def odds(armies: int, defenders: int, keep: int, battle: str = "") -> list[str]:
    chance, against = win_chance(armies, defenders, keep), number(defenders)
    beyond = ">" if chance > 0.999 else "<" if chance < 0.001 else ""
    shown = beyond + percentage(min(max(chance, 0.001), 0.999), 1)
    battle = battle or _("{armies} against {defenders}").format(
        armies=number(armies), defenders=against
    )
    needed = listing(
        # Translators: one item of {needs}: so many armies give that chance.
        _("{armies} for {chance}").format(
            armies=number(_armies_needed(goal, defenders, keep)), chance=percentage(goal)
        )
        for goal in GOALS
    )
    return [
        f"### {labelled(battle, shown)}",
        joined(
            _("That is the chance that a blitz takes the territory."),
            _("One stays home.")
            if keep == 1
            else _("It stops with {armies} left at home.").format(armies=keep),
        ),
        _("Against {defenders} it takes {needs}.").format(defenders=against, needs=needed),
        _("-# Exact, over every way that the dice can fall."),
    ]


def attacker(view: View, source: str, target: str) -> str:
    """Says whose attack it is, or nothing if it is the viewer's own."""
    if view.owner[source] == view.viewer:
        return ""
    names = Names(view)
    return _("This is **{name}'s** attack, from {source} on {target}.").format(
        name=names.seat(view.owner[source]),
        source=names.territory(source),
        target=names.territory(target),
    )


def _armies_needed(goal: float, defenders: int, keep: int) -> int:
    enough = range(keep + 2 * defenders + 10)
    return bisect_left(enough, goal, key=lambda armies: win_chance(armies, defenders, keep))


translate_constants(__name__)
