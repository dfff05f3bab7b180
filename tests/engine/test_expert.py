"""Puzzles for the expert, and the plan that it gives as advice."""

from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from engine.actions import Attack, Blitz, EndTurn, Fortify, Occupy, Place, Trade
from engine.cpu import choose
from engine.cpu.advice import Aim, Plan, plan_turn
from engine.cpu.expert import Expert
from engine.cpu.expert.forecast import forecast
from engine.events import Eliminated, Rolled, Traded
from engine.odds import chain_chances, win_chance
from engine.options import Level, Setup
from engine.position import Phase
from engine.simulation import cpu_moves
from engine.view import view
from tests.engine.positions import BLUE, GREEN, RED, grid, new_game, position, sketch

EXPERT = Level.EXPERT
STAR = sketch(
    "all 0: home camp north east south far farther",
    "camp-home-north home-east home-south east-far-farther south-far",
)
TWO_KILLS = (
    "red: home 17, camp 1 +3 [foot horse] | blue: north 12 [cannon foot horse]"
    " | green: south 24 [foot horse horse cannon] | gold: east 30, far 30, farther 30"
)


def choice(game):
    return choose(game.view(), EXPERT, Random(0))


def play_turn(game):
    turn = game.state.turn
    while game.state.turn == turn and game.state.phase is not Phase.OVER:
        game.play(choice(game))


def test_one_kill_pays_for_a_second():
    game = position(TWO_KILLS, board=STAR, sets_traded=10)
    first, second, *_ = plan_turn(game.view()).chains
    assert (first.aim, first.seat, first.trades) == (Aim.KNOCK_OUT, BLUE, 1)
    assert sum(place.armies for place in first.placements) == game.state.next_set_value
    assert (second.aim, second.seat) == (Aim.KNOCK_OUT, GREEN)

    play_turn(game)
    story = [type(event) for event in game.events if isinstance(event, Eliminated | Traded)]
    assert story[:3] == [Eliminated, Traded, Eliminated]


def test_it_leaves_the_same_seats_alone_when_they_have_no_cards():
    bare = TWO_KILLS.replace("[cannon foot horse]", "").replace("[foot horse horse cannon]", "")
    plan = plan_turn(position(bare, board=STAR, sets_traded=10).view())
    assert GREEN not in [chain.seat for chain in plan.chains]


def test_it_breaks_a_bonus_rather_than_take_easier_land():
    regions = "rich 7: gate vault | wild 0: home camp field moor far"
    board = sketch(regions, "vault-gate-home-field-moor-far home-camp")
    text = "red: home 7, camp 8 | blue: gate 2, vault 4, field 1, moor 3, far 3"
    game = position(text, board=board)
    [chain, *_] = plan_turn(game.view()).chains
    assert (chain.aim, chain.seat, chain.region) == (Aim.BREAK, BLUE, "rich")
    assert choice(game).target == "gate"


def test_it_completes_a_region_along_a_chain():
    board = sketch("isle 4: a b c d | wild 0: e f g h", "d-c-b-a-e-f-g-h")
    game = position("red: a 14, h 6 +3 | blue: b 2, c 1, d 1, f 9 | green: e 5, g 9", board=board)
    [chain] = [each for each in plan_turn(game.view()).chains if each.aim is Aim.REGION]
    assert (chain.region, [each.target for each in chain.attacks]) == ("isle", ["b", "c", "d"])


def test_in_a_crowd_it_declines_a_battle_that_it_would_win_but_that_would_bleed_it():
    game = position(
        "red: home 30, camp 1 | blue: north 22, farther 9 | green: south 25 | gold: east 25, far 9",
        board=STAR,
    )
    assert win_chance(30, 22) > 0.9
    assert choice(game) == EndTurn()


def test_in_a_duel_it_fights_on_after_the_card_is_earned():
    game = position("red: home 30, camp 1 | blue: north 12, south 9, east 9", board=STAR)
    game.state.conquered = True
    assert isinstance(choice(game), Blitz)


def test_it_takes_a_cheap_card_and_then_stops():
    game = position(
        "red: home 12, camp 1 | blue: north 1, farther 14 | green: south 9, far 6 | gold: east 14",
        board=STAR,
        sets_traded=6,
    )
    assert [chain.aim for chain in plan_turn(game.view()).chains] == [Aim.CARD]
    play_turn(game)
    assert {roll.target for roll in game.of_kind(Rolled)} == {"north"}


def test_it_keeps_a_set_until_the_set_decides_something():
    table = (
        "red: home 8, camp 260 +3 [foot foot foot] | blue: north {} [foot foot horse horse]"
        " | green: south 250 | gold: east 250"
    )
    assert isinstance(choice(position(table.format(120), board=STAR, sets_traded=8)), Place)
    decisive = position(table.format(20), board=STAR, sets_traded=8)
    assert choice(decisive) == Trade()


def test_it_splits_its_stack_at_a_fork_to_finish_a_seat():
    board = sketch("all 0: home left right far", "left-home-right left-far")
    both = "red: home 30 | blue: left 1, right 8, far 8 [foot foot horse horse wild]"
    game = position(both, board=board, dice=[6, 6, 6, 1], sets_traded=15)
    game.play(Blitz("home", "left"))
    assert 13 <= choice(game).armies <= 16


@pytest.mark.parametrize("armies", [300, 10**4, 10**9])
def test_however_far_ahead_it_is_it_goes_on_attacking(armies):
    game = position(f"red: x0y0 {armies} | blue:", board=grid(8, 8))
    game.state.conquered = True
    assert isinstance(choice(game), Blitz)


def test_with_a_won_duel_it_brings_its_stack_to_the_rivals():
    row = sketch("all 0: a b c d e f", "a-b-c-d-e-f")
    game = position("red: b 900, c 1, d 1, e 1 | blue: a 1, f 500", board=row, conquered=True)
    assert Expert(game.view(), Random(0)).finish_turn() == Fortify("b", "e")


def test_with_half_the_map_it_never_throws_its_stack_at_one_of_two_rivals():
    text = "red: home 900, camp 1, east 1, farther 1 | blue: north 800 | green: south 800, far 1"
    game = position(text, board=STAR, conquered=True)
    game.state.round = 100
    play_turn(game)
    assert game.state.armies_of(RED) > 890


def test_it_claims_the_last_territory_of_its_region():
    game = new_game(2, setup=Setup.CLAIM)
    game.play(*map(Place, ["ohio", "hawaii", "indiana", "florida", "michigan", "utah"]))
    assert plan_turn(game.view()) == Plan(placements=(Place("illinois", 1),))


def test_on_a_huge_map_the_hard_level_moves_and_plans_for_it():
    game = position("red: x0y5 9 +4 | blue: x5y5 20, rest 1 | green: x9y9 20", board=grid(11, 10))
    game.state.owner |= {f"x0y{y}": RED for y in range(6)}
    assert choice(game) == choose(game.view(), Level.HARD, Random(0))
    plan = plan_turn(game.view())
    game.play(*plan.placements)
    move, first = choice(game), plan.chains[0].attacks[0]
    assert move == choose(game.view(), Level.HARD, Random(0))
    assert (first.source, first.target) == (move.source, move.target)
    assert len(plan.chains) > 1


def test_the_plan_opens_with_the_move_that_the_expert_makes():
    state = new_game([EXPERT, Level.NORMAL, Level.EASY], board=grid(4, 3)).state
    state.hands[RED] += [state.deck.pop() for _ in range(4)]
    kinds = set()
    for _ in islice(cpu_moves(state, Random(0)), 150):
        if state.seat != RED or state.phase is Phase.OVER:
            continue
        seen = view(state, RED)
        move, plan = choose(seen, EXPERT, Random(0)), plan_turn(seen)
        assert seen == view(state, RED)
        kinds.add(type(move))
        match move:
            case Trade():
                assert plan.trades[0] == seen.sets()[0]
            case Place():
                assert not plan.trades
                assert plan.placements[0].territory == move.territory
                assert sum(place.armies for place in plan.placements) == seen.in_hand
            case Occupy():
                assert plan.move_in == move.armies
            case Attack() | Blitz():
                first = plan.chains[0].attacks[0]
                assert plan.chains[0].rolls_singly == isinstance(move, Attack)
                assert isinstance(move, Attack) or plan.chains[0].keep == move.keep
                assert (first.source, first.target) == (move.source, move.target)
                assert first.chance == win_chance(
                    seen.armies[move.source], seen.armies[move.target]
                )
            case _:
                assert plan == Plan(fortify=move if isinstance(move, Fortify) else None)
    assert kinds >= {Trade, Place, Occupy, Blitz, Fortify}


def test_a_plan_gives_the_exact_odds_along_its_chain():
    game = position("red: a 9 | blue:", board=sketch("all 0: a b c d e", "a-b-c-d-e"))
    [chain] = plan_turn(game.view()).chains
    assert (chain.aim, chain.trades) == (Aim.KNOCK_OUT, 0)
    assert [attack.chance for attack in chain.attacks] == pytest.approx(chain_chances(9, [1] * 4))


def test_there_is_no_plan_from_another_seats_view():
    with pytest.raises(ValueError, match="seat on turn"):
        plan_turn(replace(new_game().view(), viewer=BLUE))


@pytest.mark.parametrize("defenders", [[1], [3, 1, 2], [1] * 9, [12, 1, 1], [30], [9, 9, 9, 2]])
def test_its_forecasts_are_exact_for_small_stacks_and_close_for_large_ones(defenders):
    for armies in range(2, 50, 2):
        small = armies <= 15 and sum(defenders) <= 24
        expected = pytest.approx(chain_chances(armies, defenders)[-1], abs=1e-9 if small else 0.04)
        assert forecast(armies - 1, defenders)[0] == expected
