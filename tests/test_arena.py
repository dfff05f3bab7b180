"""The arena and the tuning script, which only a benchmark would otherwise run."""

import argparse
import importlib
import runpy
import sys
from dataclasses import astuple, replace
from pathlib import Path
from random import Random

import pytest

from engine.cpu.expert import tuned
from engine.options import Fortifying, Goal, Options, Setup

BENCHMARKS = Path(__file__).parents[1] / "benchmarks"


@pytest.fixture
def script(monkeypatch):
    monkeypatch.syspath_prepend(BENCHMARKS)
    return importlib.import_module


@pytest.mark.parametrize("fortify", Fortifying)
def test_the_sparring_styles_play_legally_and_one_of_them_conquers(script, fortify):
    match, board = script("match"), script("boards").made_up_board(18, Random(0))
    movers = list(map(match.mover_named, ("hunter", "turtle", "builder")))
    assert match.play_match(
        board, Options("classic", Setup.CLAIM, fortify), movers, "s", 0
    ).conquest


def test_a_made_up_board_has_its_size_and_is_all_connected(script):
    board = script("boards").made_up_board(255, Random(0))
    reached = ["t0"]
    for territory in reached:
        reached += [each for each in board.borders[territory] if each not in reached]
    assert len(reached) == len(board.territories) == 255


def test_the_interval_is_wilsons(script):
    assert script("arena").wilson_interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)


def test_tuning_writes_weights_that_moved_only_for_its_table(script, monkeypatch, tmp_path):
    tuner, out = script("tune_expert"), tmp_path / "tuned.py"
    monkeypatch.setattr(tuner, "MAPS", ("made-12",))
    monkeypatch.setattr(sys, "argv", ["", "duel", "--games=1", "--rate=1", f"--out={out}"])
    tuner.main()
    written = runpy.run_path(str(out))
    assert (written["TRIO"], written["CROWD"]) == (tuned.TRIO, tuned.CROWD)
    assert astuple(written["DUEL"]) != pytest.approx(astuple(tuned.DUEL), rel=0.05)


def test_tuning_for_a_lull_scores_a_deal_by_the_factors_given(script):
    tuning = script("tune_lull")
    usual = tuning.tuned.LULL
    landless = replace(usual, horizon=0.001, card=0.001, card_rise=0.001)
    shares = [tuning.power_share(each, "test") for each in (usual, usual, landless)]
    assert 0 <= shares[0] == shares[1] <= 1
    assert shares[0] != shares[2]


def test_tuning_for_fog_plays_with_each_weight_nudged(script, monkeypatch):
    tuning = script("tune_fog")
    monkeypatch.setattr(tuning, "LAST_ROUND", 1)
    for leaning in tuning.LEANINGS.values():
        monkeypatch.setattr(leaning, "weight", 0.0)
    centre, nudges = (dict.fromkeys(tuning.LEANINGS, each) for each in (1.0, 0.25))
    signs, has_won = tuning.play_game(centre, nudges, 0, 0)
    assert not has_won
    assert [it.weight for it in tuning.LEANINGS.values()] == [1 + it / 4 for it in signs.values()]


def test_a_table_may_name_options_and_a_wrong_one_is_refused(script):
    arena = script("arena")
    table = arena.table("expert,earlier,fog=true,goal=capitals")
    assert arena.seats_of(table) == ["expert", "earlier"]
    assert arena.options_of(table) == Options(fog=True, goal=Goal.CAPITALS)
    with pytest.raises(argparse.ArgumentTypeError, match="goal=fun"):
        arena.table("expert,hard,goal=fun")


def test_the_planner_keeps_to_the_python_that_training_can_translate(script):
    compiled = script("training.compiled")
    program = compiled.program()
    assert all(f'extern "C" PyObject *{name}(' in program for name in compiled.ENTRIES)
    assert "next_attack" in compiled.ENTRIES
