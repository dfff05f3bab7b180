"""What every level owes: legal moves, an end to its turn, and no peeking."""

import pickle
from itertools import islice
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.actions import Blitz, EndTurn, Fortify, Occupy, Place, Trade
from engine.chance import Stream
from engine.cpu import choose
from engine.options import Fortifying, Level, Setup
from engine.position import Phase
from engine.simulation import cpu_moves
from engine.view import view
from tests.engine.positions import BLUE, grid, new_game, position, sketch
from tests.engine.strategies import boards, examples

pytestmark = pytest.mark.parametrize("level", Level)


def choice(game, level):
    return choose(game.view(), level, Random(0))


def play_rounds(state, rounds):
    """An illegal move raises a Refusal. A turn that would not end runs into the limit."""
    limit = 5 * len(state.owner) + 40
    turn = moves = 0
    for _ in cpu_moves(state, Random(0)):
        turn, moves = state.turn, moves + 1 if state.turn == turn else 0
        assert moves < limit
        if state.round > rounds:
            break


@examples(8)
@given(boards([6, 12, 30]), st.integers(2, 6), st.sampled_from(Setup), st.sampled_from(Fortifying))
def test_it_plays_legally_on_boards_with_one_way_borders_and_cut_off_parts(
    level, board, count, setup, fortify
):
    seats = [level] * count
    if level is Level.EXPERT:
        seats[1:] = [Level.EASY] * (len(seats) - 1)
    game = new_game(seats, setup=setup, board=board, fortify=fortify)
    play_rounds(game.state, rounds=8 if level is Level.EXPERT else 25)


def test_it_plays_on_255_territories(level):
    play_rounds(
        new_game([level] * 3, board=grid(17, 15)).state, rounds=1 if level is Level.EXPERT else 3
    )


def test_it_plays_with_four_digit_armies(level):
    game = position("red: ohio 9000 +900 | blue: utah 7000 | green: rest 1000", cpus=[level] * 3)
    play_rounds(game.state, rounds=3)


def test_with_no_enemy_in_reach_it_places_and_passes(level):
    game = position("red: a 5 +3 | blue:", board=sketch("all 1: a b", "b>a"), cpus=[level, None])
    assert [type(action) for action, _ in cpu_moves(game.state, Random(0))] == [Place, EndTurn]


def test_a_resumed_game_goes_on_as_if_never_stopped(level):
    whole, halting = (new_game([level] * 3, board=grid(4, 4)).state for _ in range(2))
    expected = list(islice(cpu_moves(whole, Random(0)), 40 if level is Level.EXPERT else 120))
    rng, resumed = Random(0), []
    for _ in expected:
        halting = halting.copy()
        resumed.append(next(cpu_moves(halting, rng)))
    assert resumed == expected


def test_its_choice_is_the_same_whatever_the_hidden_cards_the_deck_and_the_seed(level):
    seats = [level, *[Level.EASY if level is Level.EXPERT else level] * 3]
    state, rng = new_game(seats, board=grid(5, 4), setup=Setup.CLAIM).state, Random(0)
    hidden_cards = 0
    for _ in islice(cpu_moves(state, rng), 300):
        if state.phase is Phase.OVER or state.cpu_of(state.seat) is not level:
            continue
        twin = state.copy()
        twin.seed, twin.dice = "other", Stream("other", "dice")
        piles = [twin.deck, *(hand for seat, hand in enumerate(twin.hands) if seat != twin.seat)]
        unseen = [card for pile in piles for card in pile]
        rng.shuffle(unseen)
        for pile in piles:
            pile[:] = [unseen.pop() for _ in pile]
        one, other = (choose(view(each, each.seat), level, Random(1)) for each in (state, twin))
        assert one == other
        hidden_cards += twin.hands != state.hands
    assert hidden_cards > 10


def test_it_will_not_move_from_another_seats_view(level):
    with pytest.raises(ValueError, match="seat on turn"):
        choose(view(new_game().state, BLUE), level, Random(0))


def test_it_trades_when_it_must(level):
    game = position("red: ohio 1 +3 [foot foot foot horse horse] | blue: utah 9 | green: rest 30")
    assert choice(game, level) == Trade()


def test_it_places_on_the_front(level):
    game = position("red: hawaii 1, oregon 1, nevada 1 +3 | blue:")
    assert choice(game, level).territory == "nevada"


def test_it_declines_a_hopeless_attack(level):
    assert choice(position("red: hawaii 4 | blue: oregon 9"), level) == EndTurn()


def test_it_brings_idle_armies_to_the_front(level):
    game = position("red: hawaii 8, oregon 1, nevada 1 | blue:")
    assert choice(game, level) == Fortify("hawaii", "nevada")


def test_with_adjacent_fortifying_it_brings_them_a_step_nearer(level):
    game = position("red: hawaii 1, oregon 8, nevada 1, utah 1 | blue:", fortify="adjacent")
    assert choice(game, level) == Fortify("oregon", "nevada")


def test_it_chooses_the_same_from_a_pickled_view(level):
    seen = new_game([level] * 3).view()
    action = choose(seen, level, Random(0))
    assert choose(pickle.loads(pickle.dumps(seen)), level, Random(0)) == action
    assert pickle.loads(pickle.dumps(action)) == action


def test_it_does_not_march_its_stack_into_a_dead_end(level):
    game = position("red: oregon 20 | blue: nevada 2", dice=[6, 6, 6, 1])
    game.play(Blitz("oregon", "hawaii"))
    assert choice(game, level) == Occupy(3)
