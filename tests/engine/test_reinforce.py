import pytest

from engine.actions import Attack, Blitz, EndTurn, Fortify, Place
from engine.events import TurnBegan
from engine.position import Phase
from engine.refusal import Reason
from tests.engine.positions import BLUE, RED, position, sketch


@pytest.mark.parametrize(("held", "income"), [(1, 3), (11, 3), (12, 4), (14, 4), (15, 5)])
def test_income_is_a_third_of_the_territories_and_at_least_three(held, income):
    names = [f"t{index}" for index in range(held + 1)]
    game = position("red: t0 1 | blue:", board=sketch(f"all 9: {' '.join(names)}", ""))
    assert game.play(EndTurn())[-1] == TurnBegan(BLUE, income, 1)


def test_each_region_held_whole_pays_its_bonus():
    game = position("red: ohio 1 | blue:")
    game.play(EndTurn())
    assert game.state.in_hand == 3 + 3 + 1


def test_a_region_completed_in_a_turn_pays_from_the_next():
    game = position("red: utah 1, nevada 1, oregon 2 | blue:", dice=[6, 1])
    game.play(Attack("oregon", "hawaii"))
    assert game.state.in_hand == 0
    game.play(EndTurn(), Place("ohio"), EndTurn())
    assert (game.state.seat, game.state.in_hand) == (RED, 3 + 1)


def test_armies_may_be_spread_and_by_default_all_are_placed():
    game = position("red: ohio 1, utah 1 +5 | blue:")
    game.play(Place("ohio", 2))
    assert game.state.phase is Phase.REINFORCE
    game.play(Place("utah"))
    assert game.armies("ohio", "utah") == (3, 4)
    assert game.refuses(Place("ohio")) is Reason.NOTHING_TO_PLACE


def test_armies_go_on_own_territories_only():
    game = position("red: ohio 1 +3 | blue:")
    assert game.refuses(Place("utah")) is Reason.NOT_YOURS
    assert game.refuses(Place("atlantis")) is Reason.UNKNOWN_TERRITORY


@pytest.mark.parametrize("armies", [0, -3, 4, 2.5, 2.0, 10**30, "lots", True])
def test_an_impossible_number_of_armies_is_refused_with_the_range(armies):
    refusal = position("red: ohio 1 +3 | blue:").refusal(Place("ohio", armies))
    assert (refusal.reason, refusal.facts) == (Reason.PLACE_RANGE, {"least": 1, "most": 3})


@pytest.mark.parametrize(
    "action",
    [Attack("ohio", "indiana"), Blitz("ohio", "indiana"), Fortify("ohio", "michigan"), EndTurn()],
)
def test_every_army_is_placed_before_anything_else(action):
    assert position("red: ohio 5, michigan 1 +1 | blue:").refuses(action) is Reason.PLACE_FIRST
