"""Puzzles that tell the levels apart."""

from random import Random

import pytest

from engine.actions import Blitz, EndTurn, Occupy, Place, Trade
from engine.cpu import choose
from engine.events import Eliminated, Traded
from engine.options import Level, Setup
from engine.simulation import cpu_moves
from tests.engine.positions import BLUE, GREEN, RED, new_game, position, sketch

EASY, NORMAL, HARD = Level.EASY, Level.NORMAL, Level.HARD
WIN = [6, 6, 6, 1]


def choices(game, level):
    """Everything that the level might do, whatever its own randomness."""
    return {choose(game.view(), level, Random(seed)) for seed in range(20)}


def test_easy_waits_for_a_big_advantage_where_the_others_go_for_the_card():
    close = position("red: hawaii 4 | blue: oregon 2, utah 9 | green: rest 9", sets_traded=3)
    assert choices(close, EASY) == {EndTurn()}
    assert choices(close, NORMAL) == choices(close, HARD) == {Blitz("hawaii", "oregon")}
    assert choices(position("red: hawaii 7 | blue: oregon 2"), EASY) == {Blitz("hawaii", "oregon")}


def test_easy_does_not_take_a_slim_lead_between_large_stacks_for_a_big_one():
    assert choices(position("red: hawaii 300 | blue: oregon 280"), EASY) == {EndTurn()}


def test_with_its_card_earned_normal_leaves_a_doubtful_attack_that_serves_no_aim():
    board = sketch("all 0: a b c", "a-b-c")
    game = position("red: a 4 | blue: b 2, c 9", board=board)
    assert choices(game, NORMAL) == {Blitz("a", "b")}
    game.state.conquered = True
    assert choices(game, NORMAL) == {EndTurn()}


def test_easy_places_anywhere_where_the_others_place_to_complete_a_region():
    game = position(
        "red: ohio 1, kentucky 1, tennessee 1, georgia 1 +3"
        " | blue: florida 1, utah 30, indiana 2 | green: rest 9"
    )
    assert len(choices(game, EASY)) > 1
    for level in (NORMAL, HARD):
        assert {place.territory for place in choices(game, level)} == {"georgia"}


def test_normal_prefers_the_weak_seat_to_an_equally_soft_target():
    board = sketch("all 0: a b c d", "a-b-c-d")
    game = position("red: b 12 | blue: c 2 | green: a 2, d 30", board=board)
    assert choices(game, NORMAL) == {Blitz("b", "c")}
    assert len(choices(game, EASY)) == 2


@pytest.mark.parametrize("level", [NORMAL, HARD])
def test_claims_go_to_the_region_already_begun(level):
    game = new_game(setup=Setup.CLAIM)
    game.play(Place("georgia"), Place("ohio"))
    assert choices(game, level) <= {Place("tennessee"), Place("florida")}


@pytest.mark.parametrize("level", [NORMAL, HARD])
def test_a_guard_stays_at_the_gate_of_a_region(level):
    board = sketch("home 3: a b | away 0: c d e", "a-b-c-d b-e")
    game = position("red: a 1, b 20 | blue: c 1, e 4 | green: d 30", board=board, dice=WIN)
    game.play(Blitz("b", "c"))
    game.play(*choices(game, level))
    assert game.armies("b") > (4,)


@pytest.mark.parametrize(("hand", "move"), [("", EndTurn()), ("foot " * 4, Blitz("b", "c"))])
def test_only_hard_takes_an_even_chance_at_a_knock_out_and_only_for_a_rich_hand(hand, move):
    board = sketch("all 0: a b c", "a-b-c")
    game = position(f"red: b 10 | blue: c 10 [{hand}] | green: a 40", board=board, sets_traded=8)
    assert choices(game, HARD) == {move}
    assert choices(game, NORMAL) == choices(game, EASY) == {EndTurn()}


@pytest.mark.parametrize(("bonus", "move"), [(1, EndTurn()), (7, Blitz("a", "b"))])
def test_only_hard_takes_an_even_chance_at_breaking_a_bonus_and_only_a_large_one(bonus, move):
    board = sketch(f"home 0: a d | rich {bonus}: b c", "a-b-c-d")
    game = position("red: a 5 | blue: b 4, c 30 | green: d 30", board=board)
    assert choices(game, HARD) == {move}
    assert choices(game, NORMAL) == {EndTurn()}


def test_only_hard_places_for_a_chain_through_a_third_seat_to_a_knock_out():
    board = sketch("all 0: a b c d e f", "a-b-c d-e-f")
    game = position(
        "red: a 1, d 3 +9 | blue: c 2 [foot foot foot] | green: b 2, e 1, f 40",
        board=board,
        sets_traded=6,
    )
    assert {place.territory for place in choices(game, HARD)} == {"a"}
    assert choices(game, NORMAL) == {Place("d")}


def test_hard_splits_its_armies_between_the_two_halves_of_a_knock_out():
    board = sketch("all 0: a b c d e", "a-b c-d-e")
    game = position(
        "red: a 1, c 1 +14 | blue: b 3, d 3 [foot foot foot] | green: e 40",
        board=board,
        sets_traded=6,
    )
    while game.state.in_hand:
        game.play(*choices(game, HARD))
    assert min(game.armies("a", "c")) >= 6


def test_hard_divides_a_move_in_as_its_chain_forks():
    board = sketch("all 0: a b c d e", "a-b-c-d e")
    game = position("red: b 24 | blue: a 4, c 1, d 4 [foot] | green:", board=board, dice=WIN)
    game.play(Blitz("b", "c"))
    assert choices(game, HARD) <= {Occupy(11), Occupy(12)}


def test_hard_keeps_a_set_until_it_wins_a_knock_out():
    text = "red: hawaii 1 +3 [foot foot foot] | blue: oregon {} [foot foot] | green: rest 50"
    quiet, decisive = (position(text.format(armies), sets_traded=6) for armies in (60, 12))
    assert choices(quiet, NORMAL) == {Trade()}
    assert choices(quiet, HARD) == {Place("hawaii")}
    assert choices(decisive, HARD) == {Trade()}


def test_hard_lets_one_knock_out_pay_for_the_next():
    board = sketch("all 0: a b c d", "a-b-c-d")
    game = position(
        "red: a 9 [foot foot] | blue: b 1 [foot foot foot] | green: c 20 [foot] | gold: d 200",
        board=board,
        sets_traded=12,
        cpus=[HARD, None, None, None],
    )
    events = [event for _, caused in cpu_moves(game.state, Random(0)) for event in caused]
    turning_points = [
        (type(event), event.seat) for event in events if isinstance(event, Eliminated | Traded)
    ]
    assert turning_points == [(Eliminated, BLUE), (Traded, RED), (Eliminated, GREEN)]
