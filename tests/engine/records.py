"""Records of CPU games, played once and shared between tests."""

import json
from functools import cache
from random import Random

from engine.options import Level, Setup
from engine.record import make_record
from engine.simulation import cpu_moves
from tests.engine.positions import grid, new_game

SMALL = grid(4, 3)


@cache
def played(seed="seed", seats=3, *, setup=Setup.QUICK, board=SMALL, rounds=None, closed=False):
    """To the end, or until that round begins."""
    game = new_game([Level.EASY] * seats, seed=seed, board=board, setup=setup)
    for _, events in cpu_moves(game.state, Random(seed)):
        game.events += events
        if game.state.round == rounds:
            break
    return make_record(game.state, game.events, closed=closed)


def as_json(record):
    return json.loads(json.dumps(record.to_json()))
