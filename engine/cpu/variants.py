"""Moves that a game's options call for, which override any level's own choice."""

from engine import goals
from engine.actions import Action, Blitz, EndTurn, Fortify, Occupy, Place, Trade
from engine.choices import fortify_targets, threat
from engine.cpu import garrisons, missions, plain_view
from engine.cpu.chains import cost_to_take
from engine.cpu.final_blow import front_of, take_all
from engine.mission import Kind
from engine.odds import win_chance
from engine.options import Goal, Options, Sets
from engine.position import Phase
from engine.view import View

FINAL_BLOW_CHANCE = 0.7
GRAB_CHANCE = 0.5
GOOD_FIXED_SET = 8
"""A fixed set never rises, so only a better one is worth waiting for."""
LAST_STAND = 3
"""A teammate with this few territories is about to be knocked out."""


def apply_to(options: Options) -> bool:
    changed = options.goal is not Goal.WORLD or options.sets is Sets.FIXED
    return bool(options.fog or options.teams or options.rounds or changed)


def first(view: View, plain: View) -> Action | None:
    """A move that takes priority over the level's own. `plain` is from `plain_view.plain`."""
    if view.phase is Phase.SETUP and view.options.goal is Goal.CAPITALS:
        return _build_capital(view)
    if view.in_setup or view.must_trade:
        return None
    sets = view.sets() if view.options.sets is Sets.FIXED and view.may_trade else []
    if sets and view.value_of(sets[0]) >= GOOD_FIXED_SET:
        return Trade()
    winning = missions.winning_move(view, plain) or _take_last_capitals(view, plain)
    return winning or _defence(view) or garrisons.move_out_of_capital(view)


def instead_of(action: Action, view: View, plain: View) -> Action:
    """Replaces the level's move-in or end of turn where the options call for another move."""
    if isinstance(action, Occupy):
        return missions.with_garrisons(action, view)
    if not isinstance(action, Fortify | EndTurn):
        return action
    if grab := _extra_attack(view, plain) or missions.step_towards(view, plain):
        return grab
    if isinstance(action, Fortify):
        return action
    return _fortify_team_front(view) or EndTurn()


def finishing_move(view: View) -> Action | None:
    """The next move of a plan that meets a mission of garrisons in this turn."""
    if view.must_trade or not view.mission or view.mission.kind is not Kind.GARRISONS:
        return None
    return missions.winning_move(view, plain_view.plain(view))


def before_the_end(action: Action, view: View) -> Action:
    """Replaces the end of the game's last turn by any fair attack, as only land then counts."""
    is_last = view.round == view.options.rounds and isinstance(action, Fortify | EndTurn)
    if is_last and all(map(view.is_out, range(view.seat + 1, len(view.seats)))):
        return _extra_attack(view, plain_view.plain(view)) or action
    return action


def _build_capital(view: View) -> Place | None:
    """Places three of every four starting armies on the future capital."""
    if view.in_hand % 4 == 1:
        return None
    armies, seen = view.armies, map(view.territories_of, range(len(view.seats)))
    strongest = [max(land, key=armies.__getitem__) for land in seen if land]
    [own] = [each for each in strongest if view.owner[each] == view.seat]
    others = [each for each in strongest if each != own and armies[each] > 1]
    return Place(own if armies[own] > 2 else goals.stronghold(view, view.seat, others))


def _take_last_capitals(view: View, plain: View) -> Action | None:
    team = view.team_of(view.seat)
    missing = [each for each in view.capitals if view.owner[each] not in team]
    return take_all(plain, missing, view.in_hand, FINAL_BLOW_CHANCE)


def _danger(view: View, territory: str) -> int:
    """Armies that it lacks to match the strongest enemy beside it."""
    enemies = view.enemies_of(view.seat)
    around = (each for each in view.board.approaches[territory] if view.owner[each] in enemies)
    return max((view.armies[each] for each in around), default=0) - view.armies[territory]


def _defence(view: View) -> Place | None:
    """Defends a capital or a teammate. A seat with no front reinforces its team's."""
    if view.phase is not Phase.REINFORCE or not view.in_hand:
        return None
    team = view.team_of(view.seat)
    to_defend = [each for each in view.capitals if view.owner[each] in team]
    for mate in team:
        if mate != view.seat and len(land := view.territories_of(mate)) <= LAST_STAND:
            to_defend += sorted(land, key=lambda each: _danger(view, each))[:1]
    for territory in to_defend:
        if 0 < _danger(view, territory) <= view.in_hand:
            return Place(territory, _danger(view, territory))
    front = [each for each in view.owner if view.owner[each] in team and threat(view, each)]
    if front and all(view.owner[each] != view.seat for each in front):
        return Place(max(front, key=view.armies.__getitem__))
    return None


def _extra_attack(view: View, plain: View) -> Blitz | None:
    """An extra attack in the last round, or when the winning share is within reach."""
    front = front_of(plain)
    attacks = [
        (source, target)
        for source in front
        for target in plain.board.borders[source]
        if plain.owner[target] != view.seat
        and win_chance(view.armies[source], view.armies[target]) >= GRAB_CHANCE
    ]
    if not attacks or not (
        view.round == view.options.rounds or _share_in_reach(view, plain, front)
    ):
        return None
    return Blitz(*min(attacks, key=lambda each: (view.armies[each[1]], -view.armies[each[0]])))


def _share_in_reach(view: View, plain: View, front: list[str]) -> bool:
    if view.options.goal is not Goal.SHARE:
        return False
    missing = goals.share_needed(view) - view.held_by(view.team_of(view.seat))
    defenders = sorted(plain.armies[each] for each in plain.owner if plain.owner[each] != view.seat)
    return sum(map(cost_to_take, defenders[:missing])) <= sum(
        view.armies[each] - 1 for each in front
    )


def _fortify_team_front(view: View) -> Fortify | None:
    if view.options.teams is None:
        return None
    own = sorted(view.territories_of(view.seat), key=lambda each: -view.armies[each])
    for source in own:
        if view.armies[source] > 1 and not threat(view, source) and source not in view.capitals:
            posts = fortify_targets(view, source)
            if posts and threat(view, posts[0]):
                return Fortify(source, posts[0])
    return None
