from random import Random

import pytest

from engine.actions import (
    Blitz,
    ComeBack,
    Delegate,
    EndTurn,
    Place,
    Resign,
    TakeOver,
    TimeOut,
    Undo,
    WinByAward,
)
from engine.cpu import choose
from engine.cpu.stand_in import stand_in
from engine.events import NobodyWon, Occupied, Resigned, Victory, Won
from engine.options import Level, Options, Player, Setup, Teams
from engine.position import Phase
from engine.record import RecordError, last_position, make_record, verify
from engine.refusal import Reason
from engine.setup import start
from engine.snapshot import state_from_json, state_to_json
from tests.engine.positions import BOARD, Game, new_game, position


def fair_game(*levels, misses=3, **options):
    players = [Player(f"Seat {seat}", level) for seat, level in enumerate(levels or [None] * 2)]
    return Game(*start(BOARD, Options(**options), players, "seed", forfeit_after=misses))


def fair_position(text, **settings):
    game = position(text, **settings)
    game.state.forfeit_after, game.state.moved = 3, tuple(range(len(game.state.seats)))
    return game


def place(game):
    game.play(Place(game.state.territories_of(game.state.seat)[0]))


def pass_turn(game):
    place(game)
    return game.play(EndTurn())


def miss_turn(game):
    turn = game.state.turn
    game.play(TimeOut())
    while game.state.turn == turn and game.state.phase is not Phase.OVER:
        game.play(stand_in(game.view()))


def assert_verifies(game):
    verdict = verify(make_record(game.state, game.events).to_json())
    seen = last_position(verdict.record)
    assert verdict.winner == seen.winner == game.state.winner
    assert (seen.phase, seen.absent) == (Phase.OVER, game.state.absent)


def test_a_resigned_duel_is_won_at_once():
    game = fair_game()
    place(game)
    assert game.play(Resign(), seat=1) == [Resigned(1), Won(0, Victory.FORFEIT)]
    assert_verifies(game)


def test_without_fair_play_a_cpu_plays_on_and_the_record_is_as_it_was():
    game = new_game()
    assert game.play(Resign(), seat=1) == [Resigned(1)]
    assert "fair_play" not in make_record(game.state, game.events).to_json()


@pytest.mark.parametrize("misses", [1, 2, 3])
def test_the_last_missed_turn_allowed_forfeits(misses):
    game = fair_game(misses=misses)
    for _ in range(misses):
        assert game.state.winner is None
        pass_turn(game)
        miss_turn(game)
    assert game.events[-1] == Won(0, Victory.FORFEIT)
    assert_verifies(game)


def test_the_stand_ins_moves_win_nothing():
    game = fair_game()
    for _ in range(5):
        miss_turn(game)
    assert game.events[-1] == NobodyWon(1, Victory.FORFEIT)
    assert game.state.winners() == ()
    assert_verifies(game)


def test_a_move_that_was_undone_wins_nothing():
    game = fair_game()
    place(game)
    game.play(Undo())
    assert game.play(Resign(), seat=1)[-1] == NobodyWon(0, Victory.FORFEIT)
    assert_verifies(game)


@pytest.mark.parametrize(("before", "kind"), [([], Won), ([TimeOut()], NobodyWon)])
def test_handing_over_the_setup_is_a_move_unless_time_ran_out(before, kind):
    game = fair_game(setup=Setup.CLAIM)
    game.play(*before, Delegate())
    game.play(choose(game.view(), Level.NORMAL, Random(0)))
    assert game.play(Resign(), seat=1)[-1] == kind(0, Victory.FORFEIT)
    assert_verifies(game)


@pytest.mark.parametrize("remedy", [ComeBack(), TakeOver("Newcomer")])
def test_a_forfeit_by_missed_turns_ends_when_a_person_plays_the_seat_again(remedy):
    game = fair_game(None, None, None, misses=1)
    miss_turn(game)
    assert game.state.has_forfeited(0)
    game.play(remedy, seat=0)
    assert game.play(Resign(), seat=1) == [Resigned(1)]


def test_a_cpu_never_forfeits_and_can_win_by_one():
    game = fair_game(Level.EASY, None, None)
    pass_turn(game)
    assert game.play(Resign(), seat=1) == [Resigned(1)]
    assert game.play(Resign(), seat=2)[-1] == Won(0, Victory.FORFEIT)


@pytest.mark.parametrize(("partner", "leavers"), [(None, [1, 3]), (Level.HARD, [1])])
def test_a_team_forfeits_when_all_of_its_people_have(partner, leavers):
    game = fair_game(None, None, None, partner, teams=Teams.TWO_OF_TWO)
    pass_turn(game)
    for seat in [0, *leavers]:
        assert game.state.winner is None
        game.play(Resign(), seat=seat)
    assert game.state.winners() == (2,)
    assert_verifies(game)


@pytest.mark.parametrize(("leaver", "winner"), [(2, 0), (0, 2)])
def test_a_knock_out_that_leaves_one_side_ends_the_game_with_the_armies_moved_in(leaver, winner):
    game = fair_position("red: ohio 9 | blue: indiana 1 | green:", dice=[6, 6, 6, 1])
    game.play(Resign(), seat=leaver)
    assert game.play(Blitz("ohio", "indiana"))[-2:] == [
        Occupied(0, "ohio", "indiana", 8),
        Won(winner, Victory.FORFEIT),
    ]


def test_the_cpu_of_a_forfeited_seat_reaches_no_goal():
    game = fair_position(
        "red: ohio 9 | blue: indiana 1 | green:", dice=[6, 6, 6, 1], goal="capitals"
    )
    game.state.capitals = ("ohio", "indiana")
    game.state.owner[game.state.territories_of(2)[0]] = 1
    game.play(Resign())
    game.play(Blitz("ohio", "indiana"))
    assert game.state.phase is Phase.OCCUPY


def test_a_forfeited_seat_does_not_win_the_last_round():
    game = fair_position("red: ohio 2 | blue: indiana 1 | green:", rounds=1)
    game.play(Resign(), seat=2)
    game.state.seat = 2
    assert game.play(EndTurn())[-1] == Won(0, Victory.ROUNDS)


def test_leaders_who_are_level_after_the_last_round_draw():
    game = fair_position("red: ohio 2 | blue: indiana 2 | green:", rounds=1)
    game.play(Resign(), seat=2)
    game.state.seat = 2
    assert game.play(EndTurn())[-1] == NobodyWon(0, Victory.ROUNDS)


def test_a_game_is_awarded_only_to_a_seat_that_plays_on():
    game = fair_game(None, None, None)
    game.play(Resign(), seat=1)
    assert game.refuses(WinByAward(), seat=1) is Reason.FORFEITED
    assert game.play(WinByAward(), seat=2) == [Won(2, Victory.AWARDED)]
    assert_verifies(game)


def test_a_stored_state_keeps_who_has_moved():
    game = fair_game(misses=2)
    pass_turn(game)
    game.play(TimeOut())
    assert state_from_json(state_to_json(game.state), BOARD) == game.state


@pytest.mark.parametrize(
    ("rules", "fault"),
    [
        ({}, "does not fit"),
        ({"fair_play": {"missed_turns": 2}}, "does not fit"),
        ({"fair_play": {"missed_turns": 0}}, "fair_play.missed_turns should be"),
        ({"fair_play": None}, "fair_play should be"),
    ],
)
def test_a_record_verifies_only_under_the_rules_that_it_was_played_by(rules, fault):
    game = fair_game(misses=1)
    pass_turn(game)
    miss_turn(game)
    data = make_record(game.state, game.events).to_json()
    assert data.pop("fair_play") == {"missed_turns": 1}
    with pytest.raises(RecordError, match=fault):
        verify(data | rules)
