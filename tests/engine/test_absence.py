import json
from random import Random

import pytest

from engine.actions import (
    Blitz,
    ComeBack,
    EndTurn,
    Occupy,
    Place,
    Resign,
    TakeOver,
    TimeOut,
    WinByConcession,
)
from engine.cpu.stand_in import stand_in
from engine.events import Drew, Placed, Rolled, TimedOut, Traded, Victory, Won
from engine.options import Level
from engine.play import play
from engine.position import Phase
from engine.record import Record, last_position, make_record, replay
from engine.refusal import Reason
from engine.rehearsal import rehearsal
from engine.simulation import cpu_moves
from engine.snapshot import state_from_json, state_to_json
from engine.view import view
from tests.engine.positions import BLUE, GREEN, RED, new_game, position, sketch


def run_out(game, moved=False):
    turn, before = game.state.turn, len(game.events)
    game.play(TimeOut(moved))
    while game.state.turn == turn:
        game.play(stand_in(game.view()))
    return game.events[before:]


def kinds(events):
    return {type(event) for event in events}


def test_the_stand_in_places_on_the_front_and_attacks_nothing():
    game = position("red: georgia 1, florida 1, ohio 30 +3 | blue: tennessee 5")
    events = run_out(game)
    assert Placed(RED, "georgia", 3) in events
    assert not kinds(events) & {Rolled, Drew}
    assert game.state.seat == BLUE


@pytest.mark.parametrize(("hand", "trades"), [("foot foot foot horse", 0), ("foot " * 5, 1)])
def test_the_stand_in_trades_only_if_it_must(hand, trades):
    game = position(f"red: ohio 3 +3 [{hand}] | blue:")
    run_out(game)
    assert len(game.of_kind(Traded)) == trades


def test_the_stand_in_moves_in_and_draws_the_card_that_was_earned():
    game = position("red: ohio 9 | blue:", dice=[6, 6, 6, 1])
    game.play(Blitz("ohio", "indiana", keep=3))
    assert Drew in kinds(run_out(game, moved=True))
    assert game.armies("ohio", "indiana") == (3, 6)
    assert game.state.missed == ()


def test_a_cpu_plays_after_the_third_missed_turn_in_a_row_or_not():
    game = new_game()
    for moved in (False, True, False, True):
        run_out(game, moved)
        run_out(game, moved=True)
    assert game.state.cpu_of(RED) is None
    assert TimedOut(RED, 3) in run_out(game)
    assert game.state.cpu_of(RED) is Level.NORMAL
    assert (game.state.people(), game.state.present()) == ([RED, BLUE], [BLUE])


def absent_red():
    game = new_game(3)
    while RED not in game.state.absent:
        run_out(game, moved=game.state.seat != RED)
    return game


def test_whoever_is_back_plays_again_until_their_next_miss():
    game = absent_red()
    game.play(ComeBack(), seat=RED)
    assert game.state.cpu_of(RED) is None
    assert game.refuses(ComeBack(), seat=RED) is Reason.NOT_ABSENT
    for _ in range(3):
        run_out(game, moved=game.state.seat != RED)
    assert game.state.absent == (RED,)


def test_a_newcomer_starts_with_a_clean_slate():
    game = absent_red()
    game.play(Resign(), seat=RED)
    game.play(TakeOver("Sam"), seat=RED)
    state = game.state
    assert state.seats[RED].name == "Sam"
    assert state.cpu_of(RED) is None
    assert state.missed == state.fallen == state.absent == state.resigned == ()


def test_only_a_seat_whose_person_is_gone_can_be_taken_over():
    game = new_game([None, Level.EASY])
    for seat in (RED, BLUE):
        assert game.refuses(TakeOver("Sam"), seat=seat) is Reason.SEAT_NOT_VACANT


def test_whoever_is_conceded_to_wins_and_ranks_first():
    game = position("red: ohio 9, indiana 2 | blue: utah 1 | green:")
    assert game.play(WinByConcession(), seat=BLUE) == [Won(BLUE, Victory.CONCEDED)]
    assert game.state.ranking() == [BLUE, GREEN, RED]


def test_a_game_whose_people_are_all_absent_has_a_last_round():
    game = position("red: a 1 | blue:", board=sketch("isles 0: a b", ""))
    game.state.absent = (RED, BLUE)
    list(cpu_moves(game.state, Random(0)))
    assert (game.state.phase, game.state.round) == (Phase.OVER, 300)


def test_absences_outlive_storage_and_replay_from_the_record():
    game = absent_red()
    assert state_from_json(state_to_json(game.state), game.state.board) == game.state
    game.play(ComeBack(), seat=RED)
    game.play(Resign(removed=True), TakeOver("Sam"), WinByConcession(), seat=GREEN)
    record = Record.from_json(
        json.loads(json.dumps(make_record(game.state, game.events).to_json()))
    )
    assert replay(record) == game.state
    recounted = last_position(record)
    assert (recounted.seats, recounted.missed) == (game.state.seats, game.state.missed)
    assert recounted.winner == GREEN


def test_a_rehearsal_is_the_same_whatever_the_seed_and_the_other_hands():
    def rehearsed(seed, hand):
        game = position(f"red: ohio 9 [foot] | blue: indiana 4 [{hand}] | green:", seed=seed)
        before, trial = state_to_json(game.state), rehearsal(game.view())
        for action in (Blitz("ohio", "indiana"), Occupy(), EndTurn()):
            play(trial, RED, action)
        assert state_to_json(game.state) == before
        return state_to_json(trial)

    assert rehearsed("one", "foot horse") == rehearsed("two", "cannon@ohio wild")


def test_a_rehearsal_out_of_turn_begins_the_viewers_turn():
    game = position("red: ohio 9 | blue: utah 2 | green:", dice=[6, 6, 6, 1])
    game.play(Blitz("ohio", "indiana"))
    trial = rehearsal(view(game.state, BLUE))
    assert play(trial, BLUE, Place("utah")) == [Placed(BLUE, "utah", 3)]
