"""The moves with which a CPU of any level completes its mission, or comes nearer to it."""

from collections.abc import Iterator
from dataclasses import replace

from engine.actions import Action, Blitz, Fortify, Occupy, Place, Trade
from engine.cpu.chains import expected_loss
from engine.cpu.final_blow import front_of, take_all
from engine.mission import GARRISON, Kind, Mission
from engine.odds import win_chance
from engine.position import Phase
from engine.view import View

WINNING_CHANCE = 0.4
"""Low, since waiting gives every rival a turn in which to complete theirs."""
POSTS_TRIED = 4
STEP_CHANCE = 0.85
"""Needed for an attack that serves the mission, and that the level itself would not make."""


def winning_move(view: View, plain: View) -> Action | None:
    """The next move of a plan that has a fair chance to complete the mission in this turn."""
    mission = view.mission
    if mission is None:
        return None
    if move := _completion(mission, view, plain, view.in_hand):
        return move
    sets = view.sets() if view.may_trade else []
    if sets and _completion(mission, view, plain, view.in_hand + view.value_of(sets[0])):
        return Trade()
    return None


def step_towards(view: View, plain: View) -> Blitz | None:
    """A safe attack on a territory that the mission names."""
    named, armies = view.mission.places(plain) if view.mission else [], view.armies
    chances = {
        Blitz(source, target): win_chance(armies[source], armies[target])
        for target in named
        if plain.owner[target] != view.seat
        for source in plain.attackers_of(target, view.seat)[:1]
    }
    best = max(chances, key=chances.__getitem__, default=None)
    return best if best and chances[best] >= STEP_CHANCE else None


def with_garrisons(occupy: Occupy, view: View) -> Occupy:
    """The nearest move-in that leaves both territories a garrison, if the mission counts those."""
    move, mission = view.move_in, view.mission
    if not move or not mission or mission.kind is not Kind.GARRISONS:
        return occupy
    wanted = max(occupy.armies or move.most, GARRISON)
    return Occupy(max(move.least, min(wanted, move.most + 1 - GARRISON)))


def _completion(mission: Mission, view: View, plain: View, in_hand: int) -> Action | None:
    if mission.kind in (Kind.REGIONS, Kind.KNOCK_OUT):
        missing = [each for each in mission.places(plain) if plain.owner[each] != view.seat]
        return take_all(plain, missing, in_hand, WINNING_CHANCE)
    has, needs = mission.progress(view, view.seat)
    if view.move_in:
        return _move_in(mission, view, plain)
    team = view.team_of(view.seat)
    thin = [e for e in view.owner if view.owner[e] in team and view.armies[e] < mission.armies]
    topped_up = min(len(thin), in_hand)
    lacking, in_hand = needs - has - topped_up, in_hand - topped_up
    if lacking == 1 and view.phase is Phase.ATTACK and (last := _last_garrison(view, thin)):
        return last
    posts = sorted(front_of(plain), key=lambda each: -plain.armies[each])
    for post in posts[: POSTS_TRIED if in_hand else 1]:
        armies = plain.armies | {post: plain.armies[post] + in_hand}
        attacks = list(_sweep(plain, armies, mission.armies)) if lacking > 0 else []
        if len(attacks) < lacking:
            continue
        if topped_up:
            return Place(thin[0], 1)
        return Place(post) if in_hand else Blitz(*attacks[0], keep=mission.armies)
    return Place(thin[0], 1) if lacking <= 0 < topped_up else None


def _move_in(mission: Mission, view: View, plain: View) -> Occupy | None:
    """The move-in after which most can be taken, if that is enough."""
    move = view.move_in
    assert move

    def surplus(count: int) -> int:
        moved = {move.source: view.armies[move.source] - count, move.target: count}
        has, needs = mission.progress(replace(view, armies=view.armies | moved), view.seat)
        return has + len(list(_sweep(plain, plain.armies | moved, mission.armies))) - needs

    wishes = (move.most + 1 - mission.armies, mission.armies)
    best = max((min(max(each, move.least), move.most) for each in wishes), key=surplus)
    return Occupy(best) if surplus(best) >= 0 else None


def _last_garrison(view: View, thin: list[str]) -> Fortify | None:
    for source in view.territories_of(view.seat) if thin else ():
        if view.armies[source] > GARRISON:
            for target in view.reach_of(source):
                if target in thin:
                    return Fortify(source, target, 1)
    return None


def _sweep(plain: View, armies: dict[str, int], keep: int) -> Iterator[tuple[str, str]]:
    """The attacks of each stack in turn, going on by the weakest neighbour, with average dice."""
    borders, taken = plain.board.borders, set(plain.territories_of(plain.seat))
    stacks = [each for each in armies if each in taken and armies[each] > 2 * keep]
    for source in sorted(stacks, key=lambda each: -armies[each]):
        spare: float = armies[source] - keep
        while targets := [each for each in borders[source] if each not in taken]:
            # A dead end strands the stack, so it comes last.
            target = min(targets, key=lambda each: (taken.issuperset(borders[each]), armies[each]))
            spare -= expected_loss(armies[target]) + keep
            if spare < 0:
                break
            yield source, target
            taken.add(target)
            source = target
