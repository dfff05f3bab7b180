from random import Random

import pytest

from engine.events import TurnBegan, Victory
from engine.options import Level, Options
from engine.position import Phase
from engine.simulation import Series, cpu_moves
from maps import builtin_ids, load_builtin
from tests.engine.positions import grid, new_game, position, sketch

EASY, NORMAL, HARD = Level.EASY, Level.NORMAL, Level.HARD


def test_cpus_that_move_first_play_up_to_the_first_person():
    state = new_game([EASY, HARD, None, EASY], board=grid(6, 6)).state
    list(cpu_moves(state, Random(0)))
    assert (state.seat, state.round, state.phase) == (2, 1, Phase.REINFORCE)
    assert list(cpu_moves(state, Random(0))) == []


def test_nothing_is_played_ahead_of_what_was_taken():
    state = new_game([EASY, EASY]).state
    moves = cpu_moves(state, Random(0))
    assert state.phase is Phase.REINFORCE
    next(moves)
    assert (state.phase, state.dice.used) == (Phase.ATTACK, 0)


def test_a_series_rotates_the_seats_and_credits_the_winners_entry():
    series = Series(grid(3, 3), Options(), [EASY, NORMAL, HARD], "seed", keep_records=True)
    for number, opener in enumerate([EASY, NORMAL, HARD, EASY]):
        outcome = series.play_game(number)
        record = outcome.record
        assert record.seats[0].cpu is opener
        assert record.seats[record.events[-1].seat].cpu is series.levels[outcome.winner]
        assert outcome.turns == sum(isinstance(event, TurnBegan) for event in record.events)


def test_a_game_that_nobody_can_win_ends_after_300_rounds():
    outcome = Series(sketch("all 0: a b", ""), Options(), [HARD, EASY], "seed").play_game(0)
    assert (outcome.reason, outcome.turns) == (Victory.ROUNDS, 600)


@pytest.mark.parametrize("map_id", builtin_ids())
@pytest.mark.parametrize("level", [EASY, NORMAL, HARD])
def test_the_lower_levels_finish_their_games_by_conquest(level, map_id):
    series = Series(load_builtin(map_id).board, Options(), [level] * 4, "seed")
    assert {series.play_game(number).reason for number in range(2)} == {Victory.WORLD}


def test_experts_do_not_sit_out_a_stalemate():
    board, experts = sketch("all 0: a b c", "a-b-c-a"), [Level.EXPERT] * 3
    state = position("red: a 200 | blue: b 200 | green: c 200", board=board, cpus=experts).state
    state.round = 65
    list(cpu_moves(state, Random(0)))
    assert len(state.eliminated) == 2


@pytest.mark.parametrize(("upper", "lower"), [(NORMAL, EASY), (HARD, NORMAL)])
def test_each_level_wins_more_than_its_share_against_the_one_below(upper, lower):
    series = Series(grid(6, 5), Options(), [upper, lower, lower, lower], "seed")
    games = 48
    assert sum(series.play_game(number).winner == 0 for number in range(games)) > games / 3
