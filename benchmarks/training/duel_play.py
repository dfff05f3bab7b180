"""Duels of the expert against itself, and the positions that its duel weights learn from."""

from random import Random
from statistics import fmean

import numpy as np
from boards import redrawn

from engine.actions import Place
from engine.board import Board
from engine.cpu.planner.scenario import Scenario
from engine.cpu.scenarios import scenario_of
from engine.options import Fortifying, Options, Player, Sets, Setup, Start
from engine.play import play
from engine.setup import start
from engine.view import view
from training import look_ahead
from training.refinement_play import (
    LAST_ROUND,
    LOST,
    WON,
    CourseWithLuck,
    arrays_of,
    examples_of,
    moves_of_turn,
    note_luck,
    pick_board,
)
from training.self_play import IS_CUT, LEARNER, Examples, joined

REDRAWN_SHARE = 0.6
DECIDED_SCORE, PLAYED_OUT = 3.0, 0.08
"""Once the first network's log-odds are this far from even, only so many games go on."""


def _table(rng: Random, seed: str) -> tuple[Board, Options]:
    board, rules = pick_board(rng, seed)
    if rng.random() < REDRAWN_SHARE:
        board, rules = redrawn(board, rng), rng.choice(("frontier", "frontier", "classic"))
    return board, Options(
        rules,
        setup=Setup.QUICK,
        fortify=rng.choices(list(Fortifying), (12, 1))[0],
        sets=rng.choices(list(Sets), (20, 1, 2))[0],
        start=rng.choices((Start.BALANCED, Start.PLAIN), (4, 1))[0],
    )


def play_duel(seed: str) -> tuple[Examples, Examples]:
    """What happened, and for each turn the `look_ahead.alternatives`."""
    rng = Random(f"duel/{seed}")
    state, _ = start(*_table(rng, seed), [Player(LEARNER)] * 2, seed)
    courses = {seat: CourseWithLuck() for seat in range(2)}
    plays_out, is_decided = rng.random() < PLAYED_OUT, False
    placing: Scenario | None = None
    compared = []
    while state.winner is None and state.round <= LAST_ROUND and not is_decided:
        seat = state.seat
        if placing:
            draws = [rng.random() for _ in range(look_ahead.DRAWS)]
            compared += look_ahead.alternatives(placing, scenario_of(view(state, seat)), draws)
        usual_size = fmean(state.armies_of(it) + state.held_by([it]) for it in courses)
        placing = None
        for move in moves_of_turn(state, LEARNER, courses[seat], rng, True):
            if isinstance(move, Place) and not placing:
                placing = scenario_of(view(state, seat))
            note_luck(play(state, seat, move), courses, usual_size)
        if state.winner is None and abs(courses[seat].inputs[-1][0][-1]) > DECIDED_SCORE:
            is_decided, placing = not plays_out, None
    for seat, course in courses.items():
        course.end_with(IS_CUT if is_decided else WON if state.winner == seat else LOST)
    played = joined([examples_of(each, 0, 1) for each in courses.values()])
    if not compared:
        return played, {}
    inputs, chances = zip(*compared, strict=True)
    return played, arrays_of(inputs, 0, 1) | {"chances": np.array(chances, np.float32)}
