from collections import Counter

import pytest

from engine.actions import Attack, Delegate, EndTurn, Fortify, Occupy, Place, Trade, Undo
from engine.events import Claimed, Placed, TurnBegan
from engine.options import PRESETS, Level, Options, Setup
from engine.position import Phase
from engine.refusal import Reason
from engine.setup import draw_seat_order
from tests.engine.positions import BLUE, BOARD, RED, grid, new_game, sketch


def first_choice(state):
    return Place(state.territories_of(None if state.phase is Phase.CLAIM else state.seat)[0])


@pytest.mark.parametrize("seats", [0, 1, 7])
def test_a_game_has_two_to_six_seats(seats):
    with pytest.raises(ValueError, match="2 to 6 seats"):
        new_game(seats)


def test_a_map_needs_a_territory_for_each_seat():
    board = sketch("only 1: a b c", "a-b-c")
    assert new_game(3, board=board).state.phase is Phase.REINFORCE
    with pytest.raises(ValueError, match="too few"):
        new_game(4, board=board)


def test_unknown_rules_are_refused_with_the_known_ones():
    with pytest.raises(ValueError, match="frontier or classic"):
        Options("house")


def test_any_entrant_may_be_drawn_first():
    assert {draw_seat_order("abcd", str(seed))[0] for seed in range(40)} == set("abcd")


@pytest.mark.parametrize(
    ("rules", "armies"), [("frontier", [46, 40, 34, 29, 25]), ("classic", [40, 35, 30, 25, 20])]
)
def test_starting_armies_follow_the_preset(rules, armies):
    games = [new_game(seats, setup=Setup.CLAIM, rules=rules) for seats in range(2, 7)]
    assert [game.state.in_hand for game in games] == armies


@pytest.mark.parametrize(("territories", "armies"), [(12, 30), (50, 30), (51, 31), (255, 153)])
def test_starting_armies_grow_past_fifty_territories_rounded_up(territories, armies):
    assert PRESETS["classic"].armies_at_start(4, territories) == armies


@pytest.mark.parametrize("setup", Setup)
@pytest.mark.parametrize("seats", range(2, 7))
@pytest.mark.parametrize("board", [BOARD, grid(11, 5)], ids=["small", "large"])
def test_placed_plus_in_hand_is_always_the_starting_armies(board, seats, setup):
    game = new_game(seats, setup=setup, board=board)
    state = game.state
    due = [state.options.preset.armies_at_start(seats, len(board.territories))] * seats
    while state.in_setup:
        assert [state.armies_of(seat) + state.reserve[seat] for seat in range(seats)] == due
        game.play(first_choice(state))
    assert [state.armies_of(seat) for seat in range(seats)] == due
    assert (state.seat, state.round, state.phase) == (RED, 1, Phase.REINFORCE)


def test_seats_take_turns_to_claim_with_one_army():
    game = new_game(setup=Setup.CLAIM)
    game.play(Place("ohio"), Place("utah"))
    assert game.events == [Claimed(RED, "ohio"), Claimed(BLUE, "utah")]
    assert game.armies("ohio", "utah") == (1, 1)
    assert game.state.seat == RED


def test_only_an_empty_territory_can_be_claimed():
    game = new_game(setup=Setup.CLAIM)
    game.play(Place("ohio"), Place("utah"))
    assert game.refuses(Place("ohio")) is Reason.ALREADY_CLAIMED
    assert game.refuses(Place("utah")) is Reason.ALREADY_CLAIMED
    assert game.refuses(Place("atlantis")) is Reason.UNKNOWN_TERRITORY


def test_setup_adds_one_army_at_a_time_to_an_own_territory():
    game = new_game(setup=Setup.DEAL)
    own, other = (game.state.territories_of(seat)[0] for seat in (RED, BLUE))
    assert game.refuses(Place(own, 2)) is Reason.ONE_AT_A_TIME
    assert game.refuses(Place(other)) is Reason.NOT_YOURS
    assert game.play(Place(own)) == [Placed(RED, own, 1)]
    assert game.state.seat == BLUE


def test_the_deal_gives_the_odd_territories_to_the_last_seats():
    state = new_game(5, setup=Setup.DEAL).state
    assert [len(state.territories_of(seat)) for seat in range(5)] == [2, 2, 2, 3, 3]
    assert set(state.armies.values()) == {1}


def test_a_seat_with_no_army_left_is_skipped():
    game = new_game(3, setup=Setup.DEAL)
    game.state.reserve = [2, 0, 1]
    while game.state.in_setup:
        game.play(first_choice(game.state))
    assert [event.seat for event in game.of_kind(Placed)] == [0, 2, 0]


def test_quick_setup_is_the_default_and_starts_play_at_once():
    game = new_game(3, setup=Options().setup)
    assert isinstance(game.events[-1], TurnBegan)
    assert game.state.owner == new_game(3, setup=Setup.DEAL).state.owner
    assert len(Counter(game.state.armies.values())) > 1


def test_another_seed_deals_differently():
    assert new_game(seed="one").state.owner != new_game(seed="two").state.owner


@pytest.mark.parametrize(
    "action", [Attack(None, "ohio"), Trade(), Fortify("ohio", "indiana"), EndTurn()]
)
def test_a_turns_moves_wait_for_the_end_of_setup(action):
    assert new_game(setup=Setup.DEAL).refuses(action) is Reason.SETUP_FIRST


def test_a_setup_move_passes_the_turn_and_so_cannot_be_undone():
    game = new_game(setup=Setup.CLAIM)
    game.play(Place("ohio"))
    assert game.refuses(Undo(), seat=RED) is Reason.NOT_YOUR_TURN
    assert game.refuses(Undo()) is Reason.NOTHING_TO_UNDO
    assert game.refuses(Occupy()) is Reason.NOTHING_TO_OCCUPY


def test_a_cpu_takes_a_handed_over_setup_and_no_more():
    game = new_game(setup=Setup.DEAL)
    game.play(Delegate(), seat=BLUE)
    assert game.state.cpu_of(BLUE) is Level.NORMAL
    assert game.refuses(Delegate(), seat=BLUE) is Reason.ALREADY_DELEGATED
    while game.state.in_setup:
        game.play(first_choice(game.state))
    assert game.state.cpu_of(BLUE) is None
    assert game.refuses(Delegate()) is Reason.SETUP_OVER
