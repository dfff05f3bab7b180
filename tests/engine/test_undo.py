from engine.actions import Attack, Blitz, EndTurn, Occupy, Place, Trade, Undo
from engine.events import Placed, standing
from engine.position import Phase
from engine.refusal import Reason
from engine.snapshot import state_to_json
from tests.engine.positions import RED, position


def test_placements_come_back_one_at_a_time_to_the_start_of_the_turn():
    game = position("red: ohio 1, utah 1 +3 | blue:")
    before = state_to_json(game.state)
    game.play(Place("ohio", 1), Place("utah", 2), Undo())
    assert (game.armies("ohio", "utah"), game.state.in_hand) == ((2, 1), 2)
    assert standing(game.events) == [Placed(RED, "ohio", 1)]
    game.play(Undo())
    assert state_to_json(game.state) == before
    assert game.refuses(Undo()) is Reason.NOTHING_TO_UNDO


def test_a_move_in_comes_back_but_its_roll_does_not():
    game = position("red: ohio 6 +3 | blue:", dice=[6, 6, 6, 1])
    game.play(Place("ohio"), Blitz("ohio", "indiana"))
    before = state_to_json(game.state)
    game.play(Occupy(), Undo())
    assert state_to_json(game.state) == before
    assert game.refuses(Undo()) is Reason.NOTHING_TO_UNDO


def test_a_move_in_that_left_no_choice_is_not_undone():
    game = position("red: ohio 2 | blue:", dice=[6, 1])
    game.play(Attack("ohio", "indiana"))
    assert game.refuses(Undo()) is Reason.NOTHING_TO_UNDO


def test_undo_stops_at_a_trade():
    game = position("red: ohio 1 +3 [foot foot foot] | blue:")
    game.play(Place("ohio", 1), Trade(), Place("ohio", 1), Undo())
    assert game.refuses(Undo()) is Reason.NOTHING_TO_UNDO


def test_undo_does_not_reach_into_another_seats_turn():
    game = position("red: ohio 1 +3 | blue:")
    game.play(Place("ohio"), EndTurn())
    assert game.refuses(Undo()) is Reason.NOTHING_TO_UNDO
    assert game.refuses(Undo(), seat=RED) is Reason.NOT_YOUR_TURN


def test_the_move_in_before_a_forced_trade_comes_back_and_the_trade_is_still_owed():
    game = position(
        "red: ohio 9 [foot foot foot] | blue: indiana 1 [foot foot] | green:", dice=[6, 6, 6, 1]
    )
    game.play(Blitz("ohio", "indiana"), Occupy(), Undo())
    assert game.state.phase is Phase.OCCUPY
    game.play(Occupy(3))
    assert game.state.must_trade


def test_undo_changes_no_die_and_no_card():
    plain, hesitant = (position("red: ohio 30 +3 | blue: indiana 5") for _ in range(2))
    hesitant.play(Place("ohio"), Undo())
    for game in (plain, hesitant):
        game.play(Place("ohio"), Blitz("ohio", "indiana"), Occupy(), EndTurn())
    assert standing(hesitant.events) == plain.events
