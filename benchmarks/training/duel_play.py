"""Duels of the expert, and the positions that its duel weights learn from."""

from random import Random
from statistics import fmean

import numpy as np
from boards import redrawn
from match import EARLIER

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
EARLIER_SHARE = 0.25
"""Of the games, those against the earlier expert. It leads to positions that self-play does not."""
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
    meets_earlier = rng.random() < EARLIER_SHARE
    players = rng.sample([LEARNER, EARLIER if meets_earlier else LEARNER], 2)
    state, _ = start(*_table(rng, seed), list(map(Player, players)), seed)
    courses = {seat: CourseWithLuck() for seat, name in enumerate(players) if name == LEARNER}
    plays_out, is_decided = rng.random() < PLAYED_OUT, False
    placing: Scenario | None = None
    compared = []
    while state.winner is None and state.round <= LAST_ROUND and not is_decided:
        seat = state.seat
        if placing:
            draws = [rng.random() for _ in range(look_ahead.DRAWS)]
            compared += look_ahead.alternatives(placing, scenario_of(view(state, seat)), draws)
        usual_size = fmean(state.armies_of(it) + state.held_by([it]) for it in range(2))
        placing, course = None, courses.get(seat)
        for move in moves_of_turn(state, players[seat], course, rng, True):
            if isinstance(move, Place) and not placing:
                placing = scenario_of(view(state, seat))
            note_luck(play(state, seat, move), courses, usual_size)
        if course and state.winner is None and abs(course.inputs[-1][0][-1]) > DECIDED_SCORE:
            is_decided, placing = not plays_out, None
    for seat, course in courses.items():
        course.end_with(IS_CUT if is_decided else WON if state.winner == seat else LOST)
    played = joined([examples_of(each, int(meets_earlier), 1) for each in courses.values()])
    if not compared:
        return played, {}
    inputs, chances = zip(*compared, strict=True)
    return played, arrays_of(inputs, 0, 1) | {"chances": np.array(chances, np.float32)}
