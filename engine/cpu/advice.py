"""The expert's plan for the rest of a turn, as data for hints."""

from dataclasses import dataclass, replace
from enum import StrEnum
from math import prod
from random import Random

from engine.actions import Fortify, Occupy, Place, Trade
from engine.board import NEUTRAL, Seat
from engine.cards import SET_SIZE, Card
from engine.cpu import decide, require_turn
from engine.cpu.expert import Expert
from engine.cpu.expert.forecast import forecast
from engine.cpu.expert.marches import STRANDED_BY_FORK, Attempt, March
from engine.cpu.expert.sketch import Sketch
from engine.odds import chain_chances, win_chance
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
    while view.may_trade and isinstance(_move(view), Trade):
        trades.append(view.sets()[0])
        view = _traded(view, trades[-1])
    placements, view = _placed(view)

    chains: list[PlannedChain] = []
    while (expert := Expert(view, Random(0))).line.attempts and len(chains) < MOST_CHAINS:
        attempt = expert.line.attempts[0]
        won = attempt.won()
        chains.append(_describe(view, attempt, won))
        if won.rivals_gone:
            return Plan(tuple(trades), placements, move_in, tuple(chains))
        spoils, view = _placed(_view_of(won, view))
        chains[-1] = replace(chains[-1], placements=spoils)
    unfinished = bool(expert.line.attempts)
    last = None if unfinished else expert.finish_turn()
    fortify = last if isinstance(last, Fortify) else None
    return Plan(tuple(trades), placements, move_in, tuple(chains), fortify, unfinished)


def _move(view: View) -> object:
    return decide(Expert(view, Random(0)))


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
        reserve=_with_in_hand(view, view.in_hand + view.next_set_value),
        sets_traded=view.sets_traded + 1,
    )


def _placed(view: View) -> tuple[tuple[Place, ...], View]:
    totals: dict[str, int] = {}
    while view.in_hand:
        place = Expert(view, Random(0)).place()
        post, count = place.territory, place.armies or view.in_hand
        totals[post] = totals.get(post, 0) + count
        armies = {**view.armies, post: view.armies[post] + count}
        view = replace(view, armies=armies, reserve=_with_in_hand(view, view.in_hand - count))
    return tuple(Place(*each) for each in totals.items()), replace(view, phase=Phase.ATTACK)


def _view_of(sketch: Sketch, before: View) -> View:
    ids, players = sketch.atlas.ids, sketch.players
    return replace(
        before,
        owner={
            name: NEUTRAL if seat == players else seat
            for name, seat in zip(ids, sketch.owner, strict=True)
        },
        armies={name: max(1, round(each)) for name, each in zip(ids, sketch.armies, strict=True)},
        reserve=_with_in_hand(before, sketch.pool),
        hand_sizes=tuple(sketch.cards[:players]),
        sets_traded=sketch.sets_traded,
        conquered=True,
        eliminated=tuple(seat for seat, lands in enumerate(sketch.lands[:players]) if not lands),
    )


def _describe(view: View, attempt: Attempt, won: Sketch) -> PlannedChain:
    before, marches = attempt.before, list(attempt.stage.marches)
    marches.insert(0, marches.pop(attempt.riskiest))
    routes = [_attacks(before, march) for march in marches]
    attacks = tuple(attack for route in routes for attack in route)
    chain = PlannedChain(Aim.GROUND, attacks, prod(route[-1].chance for route in routes))

    for seat, lands in enumerate(before.lands[: before.players]):
        if lands and not won.lands[seat]:
            trades = 0 if won.rivals_gone else won.sets_traded - before.sets_traded
            return replace(chain, aim=Aim.KNOCK_OUT, seat=seat, trades=trades)
    fought_in = dict.fromkeys(view.board.region_of(attack.target) for attack in attacks)
    paying = sorted((each for each in fought_in if each.bonus > 0), key=lambda each: -each.bonus)
    for region in paying:
        if won.holds(view.seat, won.atlas.region_ids.index(region.id)):
            return replace(chain, aim=Aim.REGION, region=region.id)
    for region in paying:
        if (holder := view.holder_of(region.id)) is not None:
            return replace(chain, aim=Aim.BREAK, seat=holder, region=region.id)
    return chain if view.conquered else replace(chain, aim=Aim.CARD)


def _attacks(sketch: Sketch, march: March) -> list[PlannedAttack]:
    armies = int(sketch.armies[march.origin])
    defenders = [int(sketch.armies[target]) for _, target in march.attacks]
    going_on = max(2, armies - round(STRANDED_BY_FORK * len(march.dead_ends)))
    if going_on * sum(defenders) <= EXACT_STEPS:
        chances = chain_chances(going_on, defenders)
    else:
        rows = (defenders[: count + 1] for count in range(len(defenders)))
        chances = [forecast(going_on - 1, list(map(float, row)))[0] for row in rows]
    chances[0] = win_chance(armies, defenders[0])
    ids = sketch.atlas.ids
    return [
        PlannedAttack(ids[source], ids[target], min(chance, chances[0]))
        for (source, target), chance in zip(march.attacks, chances, strict=True)
    ]
