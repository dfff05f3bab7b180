"""Puts a seat's view in the planner's terms."""

from functools import lru_cache

from engine.balance import starting_armies
from engine.board import NEUTRAL, Board
from engine.cpu.expert.atlas import atlas_of
from engine.cpu.fog_leanings import LEANINGS
from engine.cpu.planner.scenario import NOBODY, NOWHERE, Layout, Objective, Scenario, Terms
from engine.cpu.recall import recalled
from engine.goals import share_needed
from engine.mission import Kind
from engine.options import Fortifying, Goal, Options, Sets
from engine.position import MIN_INCOME, TERRITORIES_PER_ARMY
from engine.view import View

SETS_AHEAD = 8
MOST_SETS_COUNTED = 200
MOST_ROUNDS_COUNTED = 25
PATIENT_ROUNDS, RESTLESS_ROUNDS = 45, 40
"""After the first so many, impatience grows to its full over the second."""
CALM_IN_FOG = -0.4
"""Fog hides how many armies have died, so the table is taken to fight as most do."""
REFINED_SIZES = range(14, 57)
"""Of the maps that the second network learned on. On larger ones the search needs the time."""


def scenario_of(view: View) -> Scenario:
    """For the seat on turn, once the setup is over."""
    owners, counts = recalled(view)
    neutral, number = len(view.seats), view.board.order
    owner = [neutral if seat == NEUTRAL or seat is None else seat for seat in owners.values()]
    armies = list(map(float, counts.values()))
    funded_at, pool = [NOWHERE] * len(owner), view.in_hand
    if move := view.move_in:
        # To move in is to place armies, with two territories to choose from.
        source, target = number[move.source], number[move.target]
        armies[source], armies[target], pool = 1.0, float(move.least), move.most - move.least
        funded_at[source], funded_at[target] = source, target
    elif pool:
        team = view.team_of(view.seat)
        funded_at = [at if seat in team else NOWHERE for at, seat in enumerate(owner)]
    sets = view.sets()
    set_values = list(_set_values(view.options, view.sets_traded))
    if sets and view.may_trade:
        set_values[0] = view.value_of(sets[0])
    set_land = [number[it.territory] for best in sets[:1] for it in best if it.territory]
    terms = _terms(view, set_values, set_land)
    cards = [*view.hand_sizes, 0]
    return Scenario(terms, owner, armies, cards, bool(sets), view.conquered, pool, funded_at)


def _terms(view: View, set_values: list[int], set_land: list[int]) -> Terms:
    options, count = view.options, len(view.seats)
    sides = options.teams.number if options.teams else count
    own, rivals = _objectives(view)
    all_armies = sum(view.armies.values()) + view.in_hand
    return Terms(
        layout=_layout(view.board),
        me=view.seat,
        order=[(view.seat + step) % count for step in range(1, count + 1)],
        side=[seat % sides for seat in range(count)] + [NOBODY],
        own_objective=own,
        rival_objective=rivals,
        set_values=set_values,
        set_land=set_land,
        territory_bonus=options.preset.territory_bonus,
        one_step=options.fortify is Fortifying.ADJACENT,
        ending=1 / (1 + max(0, options.rounds - view.round)) if options.rounds else 0.0,
        impatience=_impatience(view),
        all_armies=float(all_armies),
        traits=[
            float(options.teams is not None),
            float(options.fortify is Fortifying.ADJACENT),
            float(options.goal is Goal.CAPITALS),
            float(options.goal is Goal.SHARE),
            float(options.goal is Goal.MISSIONS),
            float(options.sets is Sets.NONE),
            min(view.round, MOST_ROUNDS_COUNTED) / MOST_ROUNDS_COUNTED,
            1 / max(1, view.round),
            CALM_IN_FOG if options.fog else _calm(view, all_armies),
        ],
        leanings=list(LEANINGS.values()) if options.fog and sides > 2 else [],
        is_refined=_is_refined(view),
    )


def _is_refined(view: View) -> bool:
    """The second network knows only games in which each seat plays for the whole map."""
    options = view.options
    is_plain = options.goal is Goal.WORLD and not (options.fog or options.teams or options.rounds)
    return is_plain and len(view.owner) in REFINED_SIZES


@lru_cache(maxsize=16)
def _layout(board: Board) -> Layout:
    atlas = atlas_of(board)
    return Layout(atlas.borders, atlas.approaches, atlas.region, atlas.members, atlas.bonus)


@lru_cache(maxsize=256)
def _set_values(options: Options, traded: int) -> tuple[int, ...]:
    return tuple(map(options.preset.set_value, range(traded, traded + SETS_AHEAD)))


def _objectives(view: View) -> tuple[Objective, Objective]:
    """Ours, and the rivals'. A secret mission of theirs is taken to be the winning share."""
    number, mission = view.board.order, view.mission
    if view.options.goal not in (Goal.SHARE, Goal.MISSIONS):
        capitals = Objective([[number[each]] for each in view.capitals])
        return capitals, capitals
    share = Objective([], share_needed(view))
    if mission is None:
        return share, share
    if mission.kind is Kind.KNOCK_OUT and mission.target is not None:
        return Objective([], prey=mission.target), share
    if mission.kind is Kind.REGIONS:
        members = view.board.members
        return Objective([[number[each] for each in members[it]] for it in mission.regions]), share
    return Objective([], mission.territories, mission.armies), share


def _calm(view: View, all_armies: int) -> float:
    """From -1 to 1: positive where so few armies have died that the table must be peaceful."""
    count = len(view.seats)
    turns = max(0, view.round - 1) * count + view.seat + 1
    income = turns * max(MIN_INCOME, len(view.owner) / count / TERRITORIES_PER_ARMY)
    given = _armies_given(view.board, view.options, count, min(view.sets_traded, MOST_SETS_COUNTED))
    surplus = (all_armies - view.armies_of(NEUTRAL) - given) / (income + 20)
    return surplus / (abs(surplus) + 0.5)


@lru_cache(maxsize=256)
def _armies_given(board: Board, options: Options, seats: int, sets: int) -> int:
    """At the start, and for sets."""
    return sum(starting_armies(board, options, seats)) + sum(
        map(options.preset.set_value, range(sets))
    )


def _impatience(view: View) -> float:
    """With half the map against several rivals, time is on our side."""
    if view.round <= PATIENT_ROUNDS:
        return 0.0
    if len(view.contenders()) > 2 and 2 * view.held_by([view.seat]) >= len(view.owner):
        return 0.0
    return min(1.0, (view.round - PATIENT_ROUNDS) / RESTLESS_ROUNDS)
