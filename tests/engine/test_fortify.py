import pytest

from engine.actions import Fortify
from engine.refusal import Reason
from tests.engine.positions import BLUE, RED, position, sketch

CHAIN = "red: ohio 5, indiana 1, illinois 1, hawaii 1 | blue:"


def test_a_fortify_follows_a_chain_of_own_territories_and_ends_the_turn():
    game = position(CHAIN)
    game.play(Fortify("ohio", "illinois", 2))
    assert game.armies("ohio", "indiana", "illinois") == (3, 1, 3)
    assert game.state.seat == BLUE
    assert game.refuses(Fortify("ohio", "illinois", 1), seat=RED) is Reason.NOT_YOUR_TURN


def test_by_default_all_but_one_move():
    game = position(CHAIN)
    game.play(Fortify("ohio", "indiana"))
    assert game.armies("ohio", "indiana") == (1, 5)


@pytest.mark.parametrize("armies", [5, 0, -3, 2.5, 10**30, "lots"])
def test_a_fortify_moves_some_armies_and_leaves_one(armies):
    assert position(CHAIN).refuses(Fortify("ohio", "indiana", armies)) is Reason.FORTIFY_RANGE


@pytest.mark.parametrize(
    ("source", "target", "reason"),
    [
        ("ohio", "hawaii", Reason.NO_CHAIN),
        ("ohio", "kentucky", Reason.NOT_YOURS),
        ("kentucky", "ohio", Reason.NOT_YOURS),
        ("ohio", "ohio", Reason.SAME_TERRITORY),
        ("indiana", "ohio", Reason.TOO_FEW_TO_FORTIFY),
    ],
)
def test_a_fortify_joins_two_connected_own_territories(source, target, reason):
    assert position(CHAIN).refuses(Fortify(source, target)) is reason


def test_a_chain_follows_one_way_borders_only_forwards():
    game = position("red: a 3, b 1, c 3 | blue:", board=sketch("all 0: a b c d", "a>b>c-d"))
    assert game.refuses(Fortify("c", "a")) is Reason.NO_CHAIN
    assert game.play(Fortify("a", "c"))
