"""Plain games of the expert, and the positions that its second network learns from."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from random import Random
from statistics import fmean

import numpy as np
from boards import board_named
from match import mover_named

from engine.actions import Action
from engine.board import Board
from engine.cpu.learned import LearnedExpert
from engine.cpu.planner import decisions
from engine.cpu.planner.scenario import Scenario
from engine.cpu.scenarios import REFINED_SIZES
from engine.events import Event, Rolled
from engine.odds import roll_outcomes
from engine.options import MAX_SEATS, Fortifying, Options, Player, Sets, Setup, Start
from engine.play import play
from engine.setup import start
from engine.state import State
from engine.view import view
from training.self_play import (
    ENDS,
    EXPLORED_TURNS,
    IS_CUT,
    LEARNER,
    Course,
    Examples,
    expert_of,
    joined,
    learner_move,
)

MAPS = ("world", "usa", "asia", "south-america", "duel", "world", "usa", "made", "made", "made")
MOST_TERRITORIES, MOST_REGIONS = max(REFINED_SIZES), 12
LEAGUES = {
    (LEARNER,): 4,
    ("turtle",): 25,
    ("hard",): 5,
    ("easy", "normal", "hard", "hunter", "builder", "turtle", LEARNER): 5,
}
"""With the share of the games, in percent, in which each takes the other seats. The rest are duels
of the expert against itself, which are quick."""
STYLES = ("hard", "hard", "normal", "builder", "hunter", "turtle")
LAST_ROUND = 36
DECIDED_SHARE, PLAYED_OUT = 0.72, 0.12
"""Once a seat has that share of the armies and land, only so many games are played to their end."""
WON, LOST = ENDS, 3
"""As links, beside those of `self_play`."""


@dataclass
class CourseWithLuck(Course):
    luck: list[float] = field(default_factory=list)
    """What the dice gave the seat before its next position, by a usual seat's armies and land."""

    def inputs_of(self, scenario: Scenario, *move: int) -> tuple:
        return decisions.refinement_inputs(scenario, *move)

    def add(self, expert: LearnedExpert, move: Action, is_own_move: bool) -> None:
        super().add(expert, move, is_own_move)
        self.luck += [0.0, 0.0]


def _usual_gain(attack_dice: int, defence_dice: int) -> float:
    outcomes = roll_outcomes(attack_dice, defence_dice)
    return sum(chance * (theirs - ours) for ours, theirs, chance in outcomes)


def note_luck(events: list[Event], courses: dict[int, CourseWithLuck], usual_size: float) -> None:
    for roll in (each for each in events if isinstance(each, Rolled)):
        ours, theirs = roll.losses
        luck = (theirs - ours - _usual_gain(len(roll.attack), len(roll.defence))) / usual_size
        for seat, share in ((roll.seat, luck), (roll.defender, -luck)):
            if seat in courses and courses[seat].luck:
                courses[seat].luck[-1] += share


def pick_board(rng: Random, seed: str) -> tuple[Board, str]:
    name = rng.choice(MAPS)
    return board_named(f"made-{rng.choice(REFINED_SIZES)}" if name == "made" else name, seed)


def _table(rng: Random, rules: str) -> tuple[Options, list[str], int]:
    """The last is the league's number, or 0 where the expert meets only itself."""
    [number] = rng.choices(
        range(-1, len(LEAGUES)), [100 - sum(LEAGUES.values()), *LEAGUES.values()]
    )
    seats = 2 if number < 0 else rng.choices(range(2, 7), (4, 12, 74, 5, 5))[0]
    players = [LEARNER, *rng.choices(list(LEAGUES)[max(0, number)], k=seats - 1)]
    rng.shuffle(players)
    options = Options(
        rules,
        setup=Setup.QUICK,
        fortify=rng.choices(list(Fortifying), (12, 1))[0],
        sets=rng.choices(list(Sets), (20, 1, 2))[0],
        start=Start.BALANCED if rng.random() < (0.8 if seats == 2 else 0.15) else Start.PLAIN,
    )
    return options, players, max(0, number)


def play_game(seed: str, is_refined: bool) -> Examples:
    """Unless it `is_refined`, the first network plays alone."""
    rng = Random(f"refinement/{seed}")
    board, rules = pick_board(rng, seed)
    options, players, league = _table(rng, rules)
    state, _ = start(board, options, list(map(Player, players)), seed)
    courses = {seat: CourseWithLuck() for seat, name in enumerate(players) if name == LEARNER}
    plays_out, is_decided = rng.random() < PLAYED_OUT, False
    while state.winner is None and state.round <= LAST_ROUND:
        playing = [seat for seat in range(len(players)) if not state.is_out(seat)]
        sizes = {seat: state.armies_of(seat) + state.held_by([seat]) for seat in playing}
        is_ahead = state.round > 2 and sizes[state.seat] > DECIDED_SHARE * sum(sizes.values())
        if (is_decided := is_ahead and not plays_out) or courses.keys().isdisjoint(playing):
            break
        for move in moves_of_turn(
            state, players[state.seat], courses.get(state.seat), rng, is_refined
        ):
            note_luck(play(state, state.seat, move), courses, fmean(sizes.values()))
    for seat, course in courses.items():
        is_open = is_decided and not state.is_out(seat)
        course.end_with(IS_CUT if is_open else WON if state.winner == seat else LOST)
    return joined([examples_of(each, league, MAX_SEATS - 1) for each in courses.values()])


def moves_of_turn(
    state: State, player: str, course: CourseWithLuck | None, rng: Random, is_refined: bool
) -> Iterator[Action]:
    """Each move must be played before the next is asked for."""
    turn, other = state.turn, mover_named(rng.choice(STYLES) if course else player)
    share = rng.choice((0.3, 0.3, 1)) * (rng.random() < EXPLORED_TURNS)
    while state.turn == turn and state.winner is None:
        seen = view(state, state.seat)
        if course is None:
            yield other(seen, rng)
            continue
        expert = expert_of(seen, rng, is_refined=is_refined)
        yield learner_move(expert, other(seen, rng) if rng.random() < share else None, course)


def examples_of(course: CourseWithLuck, league: int, most_rivals: int) -> Examples:
    if not course.inputs:
        return {}
    return arrays_of(course.inputs, league, most_rivals) | {
        "links": np.array(course.links, np.int8),
        "luck": np.array(course.luck, np.float32),
    }


def arrays_of(inputs: Sequence[tuple], league: int, most_rivals: int) -> Examples:
    def padded(part: int, most: int) -> np.ndarray:
        rows = np.zeros((len(inputs), most, len(inputs[0][part][0])), np.float16)
        for number, each in enumerate(inputs):
            rows[number, : len(each[part])] = each[part]
        return rows

    return {
        "whole": np.array([each[0] for each in inputs]).clip(-20, 20).astype(np.float16),
        "rivals": padded(1, most_rivals),
        "regions": padded(2, MOST_REGIONS),
        "land": padded(3, MOST_TERRITORIES),
        "league": np.full(len(inputs), league, np.int8),
    }
