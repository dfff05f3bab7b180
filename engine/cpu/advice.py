"""The expert's plan for the rest of a turn, as data for hints."""

from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import takewhile
from math import prod
from random import Random

from engine.actions import Action, Attack, Blitz, Fortify, Occupy, Place, Trade
from engine.board import NEUTRAL, Seat
from engine.cards import SET_SIZE, Card
from engine.cpu import choose, require_turn, style_for, variants
from engine.cpu.learned import (
    MOVING_BUDGET,
    LearnedExpert,
    is_rolled_singly,
    kept_when_wearing_down,
)
from engine.cpu.planner.battles import forecast_chain
from engine.cpu.planner.lines import next_line
from engine.cpu.planner.scenario import Scenario
from engine.cpu.planner.stages import FORK_COST, Attempt, Column, Stage, attempt_of, column_from
from engine.cpu.scenarios import scenario_of
from engine.cpu.style import Style
from engine.odds import chain_chances, win_chance
from engine.options import Level, Sets
from engine.position import Phase
from engine.view import View

MOST_CHAINS = 8
"""A longer plan would not survive the dice."""
EXACT_STEPS = 40_000
"""Armies times defenders. The odds along a larger chain are estimated, to stay quick."""


class Aim(StrEnum):
    """The most important thing that a chain achieves."""

    KNOCK_OUT = "knock_out"
    REGION = "region"
    BREAK = "break"
    CAPITAL = "capital"
    MISSION = "mission"
    CARD = "card"
    GROUND = "ground"


@dataclass(frozen=True, slots=True)
class PlannedAttack:
    source: str
    target: str
    chance: float
    """The chance that the stack gets this far and takes the target."""


@dataclass(frozen=True, slots=True)
class PlannedChain:
    aim: Aim
    attacks: tuple[PlannedAttack, ...]
    """In order. Several stacks may share them."""
    chance: float
    """The chance that all attacks succeed, given average results in earlier chains."""
    seat: Seat | None = None
    """Who is knocked out, or whose region is broken."""
    region: str | None = None
    """Completed or broken."""
    trades: int = 0
    """Sets that a knock-out's cards then force."""
    placements: tuple[Place, ...] = ()
    """Where their armies go."""
    keep: int = 1
    """If more than 1, the attack only wears the defenders down, and stops with so many left."""
    rolls_singly: bool = False
    """Whether its first battle goes one roll at a time, and not as a blitz."""
    stays: bool = False
    """Whether as few armies as possible move in."""


@dataclass(frozen=True, slots=True)
class Plan:
    """In the order of play. With nothing in it, the advice is to end the turn."""

    trades: tuple[tuple[Card, ...], ...] = ()
    placements: tuple[Place, ...] = ()
    """In setup, the one claim or army."""
    move_in: int | None = None
    """Armies for the territory that has just fallen."""
    chains: tuple[PlannedChain, ...] = ()
    fortify: Fortify | None = None
    """With `armies` None, all that can go."""
    unfinished: bool = False
    """Whether the expert would go on attacking after these chains."""


def plan_turn(view: View) -> Plan:
    """Plans the turn for average dice. Starts as `choose` would, unless the game is won."""
    require_turn(view)
    if view.in_setup:
        place = _move(view)
        assert isinstance(place, Place)
        return Plan(placements=(Place(place.territory, 1),))

    move_in = None
    if view.move_in:
        occupy = _move(view)
        assert isinstance(occupy, Occupy)
        move_in = occupy.armies or view.move_in.least
        view = _moved_in(view, move_in)
    trades = []
    while view.may_trade and view.sets() and isinstance(_move(view), Trade):
        trades.append(view.sets()[0])
        view = _traded(view, trades[-1])
    placements, view = _placed(view)
    return _with_attacks(Plan(tuple(trades), placements, move_in), view)


def _with_attacks(plan: Plan, view: View) -> Plan:
    if finishing := variants.finishing_move(view):
        return _with_last_move(plan, view, finishing, Aim.MISSION)
    expert = style_for(view, Level.EXPERT, Random(0))
    if (attempt := _next_attempt(view, expert)) is None:
        last = variants.before_the_end(expert.finish_turn(), view)
        return _with_last_move(plan, view, last, Aim.GROUND)
    if len(plan.chains) == MOST_CHAINS:
        return replace(plan, unfinished=True)
    won = attempt.won()
    chain = _describe(view, attempt, won)
    in_sight = tuple(takewhile(lambda each: each.target not in view.hidden, chain.attacks))
    if in_sight != chain.attacks or attempt.stage.wears_down:
        # What comes next depends on what the fog hides, or on how far the defenders are worn down.
        ends = {each.target: each.chance for each in in_sight}
        chance = prod(ends[at] for at in ends if all(each.source != at for each in in_sight))
        chain = PlannedChain(Aim.GROUND, in_sight, chance, rolls_singly=chain.rolls_singly)
        if attempt.stage.wears_down and in_sight:
            chain = replace(chain, keep=kept_when_wearing_down(view.armies[in_sight[0].source]))
        return replace(plan, chains=(*plan.chains, chain), unfinished=True)
    if won.is_won():
        return replace(plan, chains=(*plan.chains, chain), unfinished=bool(won.rivals()))
    spoils, view = _placed(_view_of(won, view))
    chain = replace(chain, placements=spoils)
    return _with_attacks(replace(plan, chains=(*plan.chains, chain)), view)


def _next_attempt(view: View, expert: Style) -> Attempt | None:
    if isinstance(expert, LearnedExpert):
        return next(iter(next_line(expert.scenario, expert.budget(MOVING_BUDGET)).attempts), None)
    # On a huge map another level plays, and tells only its next attack.
    attack = _move(view)
    if not isinstance(attack, Attack | Blitz) or attack.source is None:
        return None
    scenario, number = scenario_of(view), view.board.order
    source, target = number[attack.source], number[attack.target]
    column = column_from(source)
    column.extend(source, target, scenario.armies[target])
    return attempt_of(scenario, Stage([column]))


def _with_last_move(plan: Plan, view: View, move: Action, aim: Aim) -> Plan:
    match move:
        case Blitz(str(source), target):
            chance = win_chance(view.armies[source], view.armies[target])
            chain = PlannedChain(aim, (PlannedAttack(source, target, chance),), chance)
            return replace(plan, chains=(*plan.chains, chain), unfinished=True)
        case Fortify():
            return replace(plan, fortify=move)
    return plan


def _move(view: View) -> Action:
    return choose(view, Level.EXPERT, Random(0))


def _with_in_hand(view: View, armies: int) -> list[int]:
    return [armies if seat == view.seat else 0 for seat in range(len(view.seats))]


def _moved_in(view: View, armies: int) -> View:
    assert view.move_in
    source, target = view.move_in.source, view.move_in.target
    after = {**view.armies, source: view.armies[source] - armies, target: armies}
    view = replace(view, armies=after, move_in=None, phase=Phase.REINFORCE)
    return view if view.must_trade else replace(view, phase=Phase.ATTACK)


def _traded(view: View, cards: tuple[Card, ...]) -> View:
    hand, armies, sizes = list(view.hand), view.armies.copy(), list(view.hand_sizes)
    for card in cards:
        hand.remove(card)
        if card.territory and view.owner[card.territory] == view.seat:
            armies[card.territory] += view.options.preset.territory_bonus
    sizes[view.seat] -= SET_SIZE
    return replace(
        view,
        hand=tuple(hand),
        hand_sizes=tuple(sizes),
        armies=armies,
        reserve=_with_in_hand(view, view.in_hand + view.value_of(cards)),
        sets_traded=view.sets_traded + 1,
    )


def _placed(view: View) -> tuple[tuple[Place, ...], View]:
    totals: dict[str, int] = {}
    while view.in_hand:
        place = variants.finishing_move(view)
        if not isinstance(place, Place):
            place = style_for(view, Level.EXPERT, Random(0)).place()
        post, count = place.territory, place.armies or view.in_hand
        totals[post] = totals.get(post, 0) + count
        armies = {**view.armies, post: view.armies[post] + count}
        view = replace(view, armies=armies, reserve=_with_in_hand(view, view.in_hand - count))
    return tuple(Place(*each) for each in totals.items()), replace(view, phase=Phase.ATTACK)


def _view_of(scenario: Scenario, before: View) -> View:
    """What the fog hid stays hidden."""
    players, owner, armies = len(before.seats), before.owner.copy(), before.armies.copy()
    for name, seat, count in zip(owner, scenario.owner, scenario.armies, strict=True):
        if name not in before.hidden:
            owner[name], armies[name] = NEUTRAL if seat == players else seat, max(1, round(count))
    return replace(
        before,
        owner=owner,
        armies=armies,
        reserve=_with_in_hand(before, scenario.pool),
        hand=() if scenario.sets_traded else before.hand,
        hand_sizes=tuple(scenario.cards[:players]),
        sets_traded=before.sets_traded + scenario.sets_traded,
        conquered=True,
        eliminated=tuple(seat for seat in range(players) if seat not in scenario.owner),
    )


def _describe(view: View, attempt: Attempt, won: Scenario) -> PlannedChain:
    before, columns = attempt.before, list(attempt.stage.columns)
    columns.insert(0, columns.pop(attempt.riskiest))
    routes = [_attacks(list(view.owner), before, column) for column in columns]
    attacks = tuple(attack for route in routes for attack in route)
    chain = PlannedChain(
        Aim.GROUND,
        attacks,
        prod(route[-1].chance for route in routes),
        rolls_singly=is_rolled_singly(*(int(before.armies[at]) for at in columns[0].attacks[0])),
        stays=attempt.stage.stays,
    )

    if view.mission and won.is_won():
        return replace(chain, aim=Aim.MISSION)
    for seat in before.rivals():
        if seat not in won.owner:
            trades = 0 if won.is_won() else won.sets_traded
            return replace(chain, aim=Aim.KNOCK_OUT, seat=seat, trades=trades)
    if any(attack.target in view.capitals for attack in attacks):
        return replace(chain, aim=Aim.CAPITAL)
    after = _view_of(won, view)
    fought_in = dict.fromkeys(view.board.region_of(attack.target) for attack in attacks)
    paying = sorted((each for each in fought_in if each.bonus > 0), key=lambda each: -each.bonus)
    for region in paying:
        if after.holder_of(region.id) == view.seat:
            return replace(chain, aim=Aim.REGION, region=region.id)
    for region in paying:
        if (holder := view.holder_of(region.id)) is not None:
            return replace(chain, aim=Aim.BREAK, seat=holder, region=region.id)
    earns_card = not view.conquered and view.options.sets is not Sets.NONE
    return replace(chain, aim=Aim.CARD) if earns_card else chain


def _attacks(names: list[str], scenario: Scenario, column: Column) -> list[PlannedAttack]:
    armies = int(scenario.armies[column.origin])
    defenders = [int(scenario.armies[target]) for _, target in column.attacks]
    going_on = max(2, armies - round(FORK_COST * len(column.dead_ends)))
    if going_on * sum(defenders) <= EXACT_STEPS:
        chances = chain_chances(going_on, defenders)
    else:
        rows = (defenders[: count + 1] for count in range(len(defenders)))
        chances = [forecast_chain(going_on - 1, list(map(float, row))).chance for row in rows]
    chances[0] = win_chance(armies, defenders[0])
    return [
        PlannedAttack(names[source], names[target], min(chance, chances[0]))
        for (source, target), chance in zip(column.attacks, chances, strict=True)
    ]
