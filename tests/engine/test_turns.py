from random import Random

import pytest

from engine.actions import Blitz, EndTurn, Occupy, Place, Resign, Trade
from engine.events import TurnBegan, Victory, Won
from engine.options import Level, Setup
from engine.position import Phase
from engine.refusal import Reason
from engine.simulation import cpu_moves
from tests.engine.positions import BLUE, GREEN, RED, new_game, position, sketch

CPUS = [Level.EASY] * 3
ISLANDS = sketch("all 0: a b c d e", "")


def pass_turns(game, turns):
    for _ in range(turns):
        if game.state.in_hand:
            game.play(Place(game.state.territories_of(game.state.seat)[0]))
        game.play(EndTurn())


def test_turns_go_round_in_seat_order():
    game = new_game(3)
    pass_turns(game, 3)
    began = [(event.seat, event.round) for event in game.of_kind(TurnBegan)]
    assert began == [(RED, 1), (BLUE, 1), (GREEN, 1), (RED, 2)]


def test_a_second_end_turn_is_refused():
    game = position("red: ohio 1 | blue:")
    game.play(EndTurn())
    assert game.refuses(EndTurn(), seat=RED) is Reason.NOT_YOUR_TURN


@pytest.mark.parametrize("seat", [-1, 2])
def test_a_seat_that_is_not_at_the_table_cannot_resign(seat):
    assert new_game(2).refuses(Resign(), seat=seat) is Reason.SEAT_OUT


def test_who_resigns_takes_the_lowest_rank_still_open():
    game = position("red: ohio 9 | blue: indiana 1 | green: utah 1 | gold:", dice=[6, 6, 6, 1])
    game.play(Blitz("ohio", "indiana"), Occupy())
    game.play(Resign(), seat=3)
    assert game.state.ranking() == [RED, GREEN, 3, BLUE]
    assert game.refuses(Resign(), seat=3) is Reason.ALREADY_RESIGNED


def test_resigning_out_of_turn_leaves_the_turn_alone():
    game = position("red: ohio 1 +3 | blue: utah 1 | green:")
    game.play(Resign(), seat=BLUE)
    assert list(cpu_moves(game.state, Random(0))) == []
    game.play(Place("ohio"), EndTurn())
    assert list(cpu_moves(game.state, Random(0)))
    assert game.state.seat == GREEN


@pytest.mark.parametrize("moves", range(5), ids=["placing", "attack", "move-in", "trade", "spoils"])
def test_a_cpu_finishes_a_resigned_turn_from_any_phase(moves):
    game = position(
        "red: ohio 30 +3 [foot foot foot] | blue: indiana 1 [foot foot] | green: rest 99"
    )
    game.play(*[Place("ohio"), Blitz("ohio", "indiana"), Occupy(), Trade()][:moves], Resign())
    assert game.state.cpu_of(RED) is Level.NORMAL
    list(cpu_moves(game.state, Random(0)))
    assert game.state.seat != RED
    assert (game.state.reserve[RED], game.state.move_in) == (0, None)


def test_a_cpu_finishes_the_setup_of_a_seat_that_resigns():
    game = new_game(setup=Setup.CLAIM)
    game.play(Resign())
    assert len(list(cpu_moves(game.state, Random(0)))) == 1
    assert game.state.seat == BLUE


@pytest.mark.parametrize(
    ("text", "winner"),
    [
        ("red: a 99 | blue: b 1 | green:", GREEN),
        ("red: a 1, b 1 | blue: c 50, d 1 | green:", BLUE),
        ("red: a 6, b 1 | blue: c 1, d 3 | green:", RED),
    ],
    ids=["territories", "armies", "seat order"],
)
def test_with_no_person_left_round_300_is_the_last(text, winner):
    game = position(text, board=ISLANDS, cpus=CPUS)
    game.state.round = 300
    pass_turns(game, 3)
    assert game.events[-1] == Won(winner, Victory.ROUNDS)


def test_a_game_with_a_person_in_it_has_no_last_round():
    game = position("red: a 1 | blue: b 1 | green:", board=ISLANDS, cpus=[None, *CPUS[:2]])
    game.state.round = 300
    pass_turns(game, 3)
    assert game.state.round == 301
    game.play(Resign())
    list(cpu_moves(game.state, Random(0)))
    assert (game.state.phase, game.state.round) == (Phase.OVER, 301)


def test_play_goes_on_to_an_end_after_the_last_person_is_knocked_out():
    game = position("red: ohio 40 | blue: indiana 1 | green: rest 4", cpus=[CPUS[0], None, CPUS[0]])
    game.play(Blitz("ohio", "indiana"))
    list(cpu_moves(game.state, Random(0)))
    assert game.state.phase is Phase.OVER
    assert game.state.ranking()[-1] == BLUE
