"""What a side remembers under fog, and what the expert makes of it."""

from itertools import islice
from random import Random

import pytest

from engine.actions import Blitz, EndTurn, Occupy
from engine.cpu.recall import recalled
from engine.fog import Sighting
from engine.options import Level
from engine.simulation import cpu_moves
from engine.snapshot import state_from_json, state_to_json
from engine.view import SPECTATOR, view
from tests.engine.positions import BLUE, GREEN, RED, grid, new_game, position, sketch

ROW = sketch("all 0: a b c d e f g", "a-b-c-d-e-f-g")
WINS = [6, 6, 6, 1]


def after_blue_lost_c_and_d():
    game = position(
        "red: a 1, b 20 | blue: c 1, d 1, g 9 | green: e 3, f 2", board=ROW, fog=True, dice=WINS * 2
    )
    game.play(Blitz("b", "c"), Occupy(19), Blitz("c", "d"), Occupy(18), EndTurn())
    return game.state


def test_a_side_remembers_the_land_that_it_lost_sight_of_and_the_stack_only_once():
    assert view(after_blue_lost_c_and_d(), BLUE).sightings == {
        "b": Sighting(RED, 1, 1),
        "c": Sighting(RED, 1, 1),
        "d": Sighting(RED, 18, 1),
        "e": Sighting(GREEN, 3, 1),
    }


@pytest.mark.parametrize("viewer", [RED, GREEN, SPECTATOR])
def test_nobody_else_gets_those_sightings(viewer):
    assert view(after_blue_lost_c_and_d(), viewer).sightings == {}


def test_sightings_outlast_a_restart():
    state = after_blue_lost_c_and_d()
    assert state_from_json(state_to_json(state), ROW).sightings == state.sightings != {}


def test_the_expert_goes_by_what_it_saw_and_less_so_as_rounds_pass():
    state = after_blue_lost_c_and_d()
    owner, fresh = recalled(view(state, BLUE))
    assert [owner[each] for each in "bcde"] == [RED, RED, RED, GREEN]
    state.round += 3
    _, later = recalled(view(state, BLUE))
    assert fresh["d"] - fresh["c"] > later["d"] - later["c"] > 0


def test_a_guess_fills_only_the_fog_and_leaves_every_rival_some_land():
    state = new_game([Level.HARD] * 4, board=grid(7, 6), fog=True).state
    guesses = 0
    for _ in islice(cpu_moves(state, Random(0)), 0, 1500, 5):
        seen = view(state, state.seat)
        owner, armies = recalled(seen)
        for each in state.owner.keys() - seen.hidden:
            assert (owner[each], armies[each]) == (state.owner[each], state.armies[each])
        assert all(owner[each] != state.seat and armies[each] >= 1 for each in seen.hidden)
        assert set(owner.values()) == set(state.owner.values())
        guesses += bool(seen.sightings)
    assert guesses > 20
