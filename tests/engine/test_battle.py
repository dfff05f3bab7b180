import pytest

from engine.actions import Attack, Blitz, EndTurn, Fortify, Occupy, Place, Trade
from engine.events import Eliminated, Occupied, Rolled, Victory, Won
from engine.position import MoveIn, Phase
from engine.refusal import Reason
from tests.engine.positions import BLUE, GREEN, RED, position, sketch

WIN = [6, 6, 6, 1]
"""Three dice take a territory of one army."""


def dice_rolled(game):
    return [(len(roll.attack), len(roll.defence)) for roll in game.of_kind(Rolled)]


def test_a_tie_goes_to_the_defender():
    game = position("red: ohio 2 | blue: indiana 1", dice=[4, 4])
    game.play(Attack("ohio", "indiana"))
    assert game.armies("ohio", "indiana") == (1, 1)


@pytest.mark.parametrize(
    ("dice", "left"),
    [([1, 6, 5, 4, 5], (5, 3)), ([2, 6, 3, 3, 5], (4, 4)), ([5, 5, 5, 5, 6], (3, 5))],
)
def test_dice_pair_off_highest_first_and_each_pair_costs_one_army(dice, left):
    game = position("red: ohio 5 | blue: indiana 5", dice=dice)
    game.play(Attack("ohio", "indiana"))
    assert game.armies("ohio", "indiana") == left


@pytest.mark.parametrize(
    ("ours", "theirs", "dice"), [(2, 1, (1, 1)), (3, 2, (2, 2)), (4, 9, (3, 2)), (9, 1, (3, 1))]
)
def test_both_sides_roll_the_most_dice_allowed(ours, theirs, dice):
    game = position(f"red: ohio {ours} | blue: indiana {theirs}")
    game.play(Attack("ohio", "indiana"))
    assert dice_rolled(game) == [dice]


def test_the_attacker_may_roll_fewer_dice():
    game = position("red: ohio 9 | blue: indiana 9")
    game.play(Attack("ohio", "indiana", dice=1))
    assert dice_rolled(game) == [(1, 2)]


@pytest.mark.parametrize(("armies", "dice"), [(9, 4), (3, 3), (9, 0), (9, -3), (9, 2.5)])
def test_dice_are_one_to_three_and_fewer_than_the_armies(armies, dice):
    game = position(f"red: ohio {armies} | blue:")
    assert game.refuses(Attack("ohio", "indiana", dice)) is Reason.DICE_RANGE


@pytest.mark.parametrize("kind", [Attack, Blitz])
@pytest.mark.parametrize(
    ("source", "target", "reason"),
    [
        ("michigan", "indiana", Reason.TOO_FEW_TO_ATTACK),
        ("ohio", "michigan", Reason.OWN_TARGET),
        ("ohio", "utah", Reason.NO_BORDER),
        (None, "utah", Reason.OUT_OF_REACH),
        ("kentucky", "indiana", Reason.NOT_YOURS),
        ("ohio", "atlantis", Reason.UNKNOWN_TERRITORY),
        ("atlantis", "indiana", Reason.UNKNOWN_TERRITORY),
    ],
)
def test_an_attack_runs_from_two_own_armies_to_a_bordering_enemy(kind, source, target, reason):
    assert position("red: ohio 5, michigan 1 | blue:").refuses(kind(source, target)) is reason


def test_a_refused_source_names_one_that_would_do():
    game = position("red: ohio 1, kentucky 6 | blue:")
    assert game.refusal(Attack("ohio", "indiana")).facts["instead"] == "kentucky"


def test_an_attack_follows_a_one_way_border_only_forwards():
    board = sketch("all 0: a b c", "a>b>c")
    game = position("red: b 9 | blue: rest 9", board=board)
    assert game.refuses(Attack("b", "a")) is Reason.NO_BORDER
    assert game.play(Attack("b", "c"))


@pytest.mark.parametrize(("kentucky", "source"), [(6, "kentucky"), (5, "ohio")])
def test_with_no_source_the_strongest_neighbour_attacks_and_ties_go_by_map_order(kentucky, source):
    game = position(f"red: kentucky {kentucky}, ohio 5, utah 20 | blue: indiana 9")
    assert game.play(Attack(None, "indiana"))[0].source == source


def test_a_blitz_stops_when_the_source_is_down_to_one():
    game = position("red: ohio 6 | blue: indiana 5", dice=[1] * 13)
    game.play(Blitz("ohio", "indiana"))
    assert dice_rolled(game) == [(3, 2), (3, 2), (1, 2)]
    assert game.armies("ohio", "indiana") == (1, 5)


def test_a_blitz_stops_when_the_target_falls():
    game = position("red: ohio 6 | blue: indiana 3", dice=[6, 6, 6, 1, 1, *WIN])
    game.play(Blitz("ohio", "indiana"))
    assert [roll.fell for roll in game.of_kind(Rolled)] == [False, True]
    assert game.state.owner["indiana"] == RED


def test_a_blitz_rolls_no_more_dice_than_armies_above_its_floor():
    game = position("red: ohio 8 | blue: indiana 5", dice=[1] * 9)
    game.play(Blitz("ohio", "indiana", keep=4))
    assert dice_rolled(game) == [(3, 2), (2, 2)]
    assert game.armies("ohio") == (4,)


def test_the_default_move_in_keeps_the_floor_but_more_may_move():
    game = position("red: ohio 10 | blue:", dice=WIN)
    game.play(Blitz("ohio", "indiana", keep=4))
    assert game.state.move_in == MoveIn("ohio", "indiana", least=3, most=9, default=6)
    game.play(Occupy())
    assert game.armies("ohio", "indiana") == (4, 6)


@pytest.mark.parametrize("keep", [0, -3, 5, 2.5, "lots"])
def test_a_floor_leaves_something_to_attack_with(keep):
    game = position("red: ohio 5 | blue:")
    assert game.refuses(Blitz("ohio", "indiana", keep)) is Reason.KEEP_RANGE


def test_a_move_in_is_at_least_the_last_dice_and_leaves_one_behind():
    game = position("red: ohio 6 | blue:", dice=[6, 6, 1])
    game.play(Attack("ohio", "indiana", dice=2))
    for armies in (1, 6, 0, -3, 2.5, 10**30, "lots"):
        assert game.refuses(Occupy(armies)) is Reason.OCCUPY_RANGE
    game.play(Occupy(2))
    assert game.armies("ohio", "indiana") == (4, 2)


@pytest.mark.parametrize(
    "action",
    [
        Attack("ohio", "kentucky"),
        Blitz("ohio", "indiana"),
        Place("ohio"),
        Trade(),
        Fortify("ohio", "indiana"),
        EndTurn(),
    ],
)
def test_nothing_else_happens_until_the_move_in(action):
    game = position("red: ohio 6 | blue:", dice=WIN)
    game.play(Blitz("ohio", "indiana"))
    assert game.refuses(action) is Reason.MOVE_IN_FIRST


def test_a_move_in_with_one_legal_number_happens_by_itself():
    game = position("red: ohio 4 | blue:", dice=WIN)
    assert game.play(Attack("ohio", "indiana"))[-1] == Occupied(RED, "ohio", "indiana", 3)
    assert game.refuses(Occupy()) is Reason.NOTHING_TO_OCCUPY


def knock_out(ours, theirs):
    game = position(
        f"red: ohio 9 [{'foot ' * ours}] | blue: indiana 1 [{'foot ' * theirs}] | green:",
        dice=WIN * 2,
    )
    game.play(Blitz("ohio", "indiana"))
    return game


def test_taking_a_seats_last_territory_takes_its_cards_and_its_turns():
    game = knock_out(ours=1, theirs=2)
    assert game.events[-1] == Eliminated(BLUE, by=RED, cards_taken=2)
    assert list(map(len, game.state.hands)) == [3, 0, 0]
    game.play(Occupy(), EndTurn())
    assert game.state.seat == GREEN
    assert game.refuses(EndTurn(), seat=BLUE) is Reason.SEAT_OUT


@pytest.mark.parametrize(("theirs", "trades"), [(0, 0), (1, 1), (2, 1), (3, 1), (4, 2), (5, 2)])
def test_a_knock_out_forces_trades_down_to_four_cards_then_placing_then_more_attacks(
    theirs, trades
):
    game = knock_out(ours=4, theirs=theirs)
    assert game.refuses(Trade()) is Reason.MOVE_IN_FIRST
    game.play(Occupy())
    for _ in range(trades):
        assert game.refuses(Place("ohio")) is Reason.TRADE_FIRST
        game.play(Trade())
    assert game.refuses(Trade()) is Reason.TRADE_TOO_LATE
    if trades:
        assert game.refuses(Blitz("indiana", "illinois")) is Reason.PLACE_FIRST
        game.play(Place("ohio"))
    assert game.play(Blitz("indiana", "illinois"))


def test_the_card_of_a_turn_survives_a_forced_trade():
    game = knock_out(ours=4, theirs=1)
    game.play(Occupy(), Trade(), Place("ohio"), EndTurn())
    assert game.state.hand_size(RED) == 3


def test_taking_the_last_territory_ends_the_game_with_no_trade_and_no_card():
    game = position("blue: indiana 1 [foot foot foot] | red: ohio 9 [foot foot]", dice=WIN)
    game.state.seat = 1
    events = game.play(Blitz("ohio", "indiana"))
    assert list(map(type, events)) == [Rolled, Eliminated, Occupied, Won]
    assert events[-1] == Won(1, Victory.WORLD)
    assert game.state.phase is Phase.OVER
    assert game.refuses(Blitz("ohio", "indiana")) is Reason.GAME_OVER
    assert game.refuses(Trade()) is Reason.GAME_OVER
