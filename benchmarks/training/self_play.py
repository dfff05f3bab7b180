"""Games of the expert against the league, and the positions that it learns from."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from random import Random

import numpy as np
from boards import board_named
from league import TRAINING_MAPS
from match import EARLIER, NAMES, mover_named
from sparring import PARTNERS

from engine.actions import Action, EndTurn, Fortify
from engine.cpu import choose_as_expert
from engine.cpu.learned import LearnedExpert
from engine.cpu.planner import decisions
from engine.cpu.planner.scenario import Scenario
from engine.options import MAX_SEATS, Fortifying, Goal, Options, Player, Sets, Setup, Start, Teams
from engine.play import play
from engine.position import Phase
from engine.setup import start
from engine.view import View, view

LEARNER = "expert"
KINDS = (LEARNER, *(name for name in NAMES if name != LEARNER))
LEVELS = ("easy", "normal", "hard", "hard", "hard")
MAPS = (*TRAINING_MAPS, "made-7", "made-10")
EFFORT = 0.4
LAST_ROUND = 40
"""Nobody wins a longer game."""
EXPLORED_TURNS, EXPLORED_FORTIFYING = 0.12, 0.08
"""Another style takes over so often, to show what the moves that the expert avoids are worth."""
NOBODY = MAX_SEATS
GOES_ON, ENDS, IS_CUT = range(3)
"""What follows a position: the seat's next one, the result, or a move of another style."""


Examples = dict[str, np.ndarray]
Weights = dict[str, list[list[int]]]


@dataclass
class Course:
    """The positions at which one seat's attacks and turns ended."""

    inputs: list[tuple] = field(default_factory=list)
    links: list[int] = field(default_factory=list)

    def end_with(self, link: int) -> None:
        if self.links and self.links[-1] == GOES_ON:
            self.links[-1] = link

    def inputs_of(self, scenario: Scenario, *move: int) -> tuple:
        return decisions.network_inputs(scenario, *move)

    def add(self, expert: LearnedExpert, move: Action, is_own_move: bool) -> None:
        self.inputs.append(self.inputs_of(expert.scenario, 0, 0, 0, True))
        self.inputs.append(self.inputs_of(expert.scenario, *_moved_by(move, expert.view), False))
        self.links += [GOES_ON if is_own_move else IS_CUT, GOES_ON]


def joined(parts: Iterable[Examples]) -> Examples:
    found = [each for each in parts if each]
    return {name: np.concatenate([each[name] for each in found]) for name in next(iter(found), ())}


def _moved_by(move: Action, seen: View) -> tuple[int, int, int]:
    """The source, the target and the armies of a turn's last move, as the planner counts them."""
    if not isinstance(move, Fortify):
        return 0, 0, 0
    order = seen.board.order
    return order[move.source], order[move.target], move.armies or seen.armies[move.source] - 1


def draw_table(rng: Random, rules: str) -> tuple[Options, list[str]]:
    """Never with fog: the expert plays better there if it takes its guess for the truth."""
    teams = rng.choices(list(Teams), (4, 1, 1))[0] if rng.random() < 0.06 else None
    seats = teams.seats if teams else rng.choices(range(2, 7), (28, 10, 54, 4, 4))[0]
    options = Options(
        rules,
        setup=Setup.QUICK,
        fortify=rng.choices(list(Fortifying), (12, 1))[0],
        teams=teams,
        goal=rng.choices(list(Goal), (13, 2, 2, 3))[0],
        rounds=rng.randint(3, 15) if rng.random() < 0.04 else None,
        sets=rng.choices(list(Sets), (16, 1, 3))[0],
        start=Start.BALANCED if rng.random() < (0.6 if seats == 2 else 0.15) else Start.PLAIN,
    )
    styles = _styles_for(options)
    is_plain = styles != LEVELS and options.goal is Goal.WORLD
    leagues = {
        (LEARNER,): 40,
        ("hard",): 20 if is_plain else 60,
        (*styles, LEARNER, LEARNER): 15,
        ("turtle",): 26 * is_plain,
        (EARLIER, LEARNER): 1,
    }
    league = rng.choices(list(leagues), list(leagues.values()))[0]
    players = [LEARNER, *rng.choices(league, k=seats - 1)]
    rng.shuffle(players)
    return options, players


def _styles_for(options: Options) -> tuple[str, ...]:
    """The sparring styles know no teammates."""
    return LEVELS if options.teams else (*LEVELS, *PARTNERS)


def play_game(seed: str, is_first: bool) -> Examples:
    """In the first games there is no network yet, and other styles make all its moves."""
    rng = Random(f"expert/{seed}")
    board, rules = board_named(rng.choice(MAPS), seed)
    options, players = draw_table(rng, rules)
    state, _ = start(board, options, list(map(Player, players)), seed)
    movers, courses = list(map(mover_named, players)), [Course() for _ in players]
    while state.winner is None and state.round <= LAST_ROUND:
        seat, turn = state.seat, state.turn
        stand_in = mover_named(rng.choice(_styles_for(options)[is_first:]))
        share = 1 if is_first else rng.choice((0.3, 0.3, 1)) * (rng.random() < EXPLORED_TURNS)
        while state.turn == turn and state.winner is None:
            seen = view(state, seat)
            if players[seat] != LEARNER:
                move = movers[seat](seen, rng)
            elif is_first:
                move = stand_in(seen, rng)
                if isinstance(move, Fortify | EndTurn):
                    courses[seat].add(LearnedExpert(seen, rng), move, True)
            else:
                other = stand_in(seen, rng) if rng.random() < share else None
                move = learner_move(expert_of(seen, rng, is_refined=False), other, courses[seat])
            play(state, seat, move)
    sides = [state.team_of(seat)[0] for seat in range(len(players))]
    winner = NOBODY if state.winner is None else sides[state.winner]
    return _examples(courses, sides, list(map(KINDS.index, players)), winner)


def expert_of(seen: View, rng: Random, *, is_refined: bool) -> LearnedExpert:
    expert = LearnedExpert(seen, rng, EFFORT)
    expert.scenario.terms.is_refined = is_refined
    return expert


def learner_move(expert: LearnedExpert, other: Action | None, course: Course) -> Action:
    """The expert's move, or else the `other` style's."""
    seen, rng = expert.view, expert.rng
    if other:
        course.end_with(IS_CUT)
        stops = seen.phase is Phase.ATTACK and rng.random() < 0.1
        move = expert.finish_turn() if stops or isinstance(other, Fortify | EndTurn) else other
    else:
        move = choose_as_expert(expert)
    if isinstance(move, Fortify | EndTurn):
        is_own = rng.random() >= EXPLORED_FORTIFYING
        move = move if is_own else _random_fortify(seen, rng)
        course.add(expert, move, is_own)
    return move


def _random_fortify(seen: View, rng: Random) -> Fortify | EndTurn:
    own = seen.territories_of(seen.seat)
    [source] = rng.choices(own, [seen.armies[each] - 0.9 for each in own])
    targets = seen.reachable_from(source) if seen.armies[source] > 1 else []
    if not targets or rng.random() < 0.2:
        return EndTurn()
    return Fortify(source, rng.choice(targets), rng.choice((None, seen.armies[source] // 2)))


def _examples(courses: list[Course], sides: list[int], kinds: list[int], winner: int) -> Examples:
    for course in courses:
        course.end_with(ENDS)
    inputs = [each for course in courses for each in course.inputs]
    if not inputs:
        return {}
    positions = [number for number, (seats, _, _) in enumerate(inputs) for _ in seats]
    slots = positions, [seat for seats, _, _ in inputs for seat in seats]
    rows = np.array([row for _, _, each in inputs for row in each], np.float32).clip(-20, 20)
    found = {
        "table": np.array([table for _, table, _ in inputs], np.float16),
        "rows": np.zeros((len(inputs), MAX_SEATS, rows.shape[1]), np.float16),
        "sides": np.full((len(inputs), MAX_SEATS), -1, np.int8),
        "kinds": np.zeros((len(inputs), MAX_SEATS), np.int8),
        "links": np.array([each for course in courses for each in course.links], np.int8),
        "winner": np.full(len(inputs), winner, np.int8),
    }
    found["rows"][slots] = rows
    found["sides"][slots], found["kinds"][slots] = (
        np.take(sides, slots[1]),
        np.take(kinds, slots[1]),
    )
    return found
