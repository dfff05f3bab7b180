"""Fog, teams, goals, round limits and sets."""

import json
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from engine.actions import Blitz, EndTurn, Fortify, Occupy, Place, Trade
from engine.cpu import choose, plain_view
from engine.cpu.variant_advice import plan_with_options
from engine.events import Capital, Rolled, Traded, TurnBegan, Victory, Won
from engine.options import Fortifying, Goal, Level, Sets, Setup, Teams
from engine.position import Phase
from engine.record import Record, RecordError, last_position, make_record, replay
from engine.refusal import Reason
from engine.setup import draw_team_order
from engine.simulation import cpu_moves
from engine.view import SPECTATOR, seen_by, view
from tests.engine.positions import BLUE, GREEN, RED, grid, new_game, position, sketch

YELLOW = 3
WIN = [6, 6, 6, 1]
PAIRS = Teams.TWO_OF_TWO


def test_under_fog_a_seat_sees_its_own_land_and_what_borders_it():
    game = position("red: georgia 3 +3 | blue: florida 2, ohio 9 | green:", fog=True)
    seen = game.view()
    assert set(seen.owner) - seen.hidden == {"georgia", "florida", "tennessee"}
    assert (seen.owner["ohio"], seen.armies["ohio"], seen.armies["florida"]) == (None, 0, 2)
    watching = view(game.state, SPECTATOR)
    assert watching.hidden == set(seen.owner)
    assert watching.reserve == [0, 0, 0]


def test_a_team_shares_its_sight():
    game = position("red: florida 3 | blue: | green: hawaii 1 | yellow:", fog=True, teams=PAIRS)
    assert set(game.state.owner) - game.view().hidden == {"florida", "georgia", "hawaii", "oregon"}


def test_events_are_seen_as_they_could_be_when_they_happened():
    text = "red: kentucky 20, indiana 9 | blue: tennessee 1, florida 1, georgia 1 | green:"
    game = position(text, fog=True, dice=WIN * 3)
    for source, target in (
        ("indiana", "illinois"),
        ("kentucky", "tennessee"),
        ("tennessee", "georgia"),
    ):
        game.play(Blitz(source, target), Occupy())
    game.play(EndTurn())
    by_blue = seen_by(game.events, game.state, BLUE)
    assert [each.target for each in by_blue if isinstance(each, Rolled)] == ["tennessee", "georgia"]
    assert "tennessee" in view(game.state, BLUE).hidden
    by_nobody = seen_by(game.events, game.state, SPECTATOR)
    assert [type(each).__name__ for each in by_nobody] == ["Drew", "TurnEnded", "TurnBegan"]
    assert by_nobody[-1] == TurnBegan(BLUE, None, 1)


def test_a_refusal_does_not_name_an_owner_in_the_fog():
    game = position("red: georgia 3 +3 | blue: ohio 9, florida 1 | green:", fog=True)
    assert game.refusal(Place("ohio")).facts["owner"] is None
    assert game.refusal(Place("florida")).facts["owner"] == BLUE


def test_the_end_of_a_fogged_game_shows_everything():
    game = new_game([Level.EASY] * 3, fog=True, rounds=2)
    with pytest.raises(RecordError, match="fogged"):
        last_position(make_record(game.state, game.events))
    assert not view(game.state, SPECTATOR, closed=True).hidden
    for _, events in cpu_moves(game.state, Random(0)):
        game.events += events
    assert view(game.state, SPECTATOR).armies == game.state.armies
    assert last_position(make_record(game.state, game.events)).armies == game.state.armies


def test_teammates_cannot_attack_each_other_but_place_on_and_fortify_through_each_other():
    text = "red: ohio 9, georgia 1 +3 | blue: utah 1 | green: kentucky 1, tennessee 1 | yellow:"
    game = position(text, teams=PAIRS)
    game.play(Place("tennessee"))
    assert game.refuses(Blitz("ohio", "kentucky")) is Reason.TEAMMATE_TARGET
    assert game.refuses(Fortify("tennessee", "ohio")) is Reason.NOT_YOURS
    game.play(Fortify("ohio", "georgia"))
    assert game.armies("tennessee", "georgia") == (4, 9)


def test_a_region_pays_only_a_single_holder():
    game = position(
        "red: kentucky 1, georgia 1 | blue: | green: tennessee 1, florida 1 | y:", teams=PAIRS
    )
    assert game.state.income(RED) == 3


def test_a_team_wins_together_with_its_fallen():
    game = position("red: | blue: indiana 1 | green: | yellow:", teams=PAIRS, dice=WIN)
    game.state.owner = dict.fromkeys(game.state.owner, RED) | {"indiana": BLUE}
    game.state.armies["ohio"] = 9
    game.state.eliminated = game.state.fallen = (GREEN, YELLOW)
    assert game.play(Blitz("ohio", "indiana"))[-1] == Won(RED, Victory.WORLD)
    assert (game.state.winners(), game.state.ranking()) == (
        (RED, GREEN),
        [RED, GREEN, BLUE, YELLOW],
    )


@pytest.mark.parametrize("teams", Teams)
def test_neighbours_in_the_lobby_are_seated_alternately(teams):
    size, orders = teams.seats // teams.number, set()
    for seed in "abcdefgh":
        order = draw_team_order(range(teams.seats), seed, teams)
        orders.add(tuple(order))
        assert all(len({each // size for each in order[at :: teams.number]}) == 1 for at in (0, 1))
    assert len(orders) > 2


@pytest.mark.parametrize(("held", "won"), [(7, False), (8, True)])
def test_seventy_percent_win_a_share_game_for_a_team(held, won):
    land = ["michigan", "illinois", "kentucky", "tennessee", "georgia", "florida", "utah"]
    mates = ", ".join(f"{each} 1" for each in land[: held - 1])
    text = f"red: ohio 9 | blue: hawaii 1 | green: {mates} | yellow:"
    game = position(text, teams=PAIRS, goal=Goal.SHARE, dice=WIN)
    assert (game.play(Blitz("ohio", "indiana"))[-1] == Won(RED, Victory.SHARE)) == won


def test_each_seats_strongest_territory_becomes_its_capital():
    game = new_game(3, goal=Goal.CAPITALS)
    state, named = game.state, game.of_kind(Capital)
    assert [each.seat for each in named] == [RED, BLUE, GREEN]
    for each in named:
        held = state.territories_of(each.seat)
        assert state.armies[each.territory] == max(state.armies[one] for one in held)
    assert set(state.capitals) == {each.territory for each in named}


def test_holding_every_capital_wins():
    game = position("red: ohio 9, utah 1 | blue:", goal=Goal.CAPITALS, dice=WIN * 2)
    game.state.capitals = ("indiana", "utah")
    game.play(Blitz("ohio", "michigan"), Occupy(4))
    assert game.play(Blitz("ohio", "indiana"))[-1] == Won(RED, Victory.CAPITALS)


def test_a_round_limit_holds_for_people_too_and_ranks_teams_together():
    text = "red: a 1, b 1, c 1 | blue: d 1, e 1 | green: f 1 | yellow: g 2"
    game = position(text, board=sketch("isles 0: a b c d e f g h", ""), teams=PAIRS, rounds=1)
    for _ in range(3):
        game.play(EndTurn())
        game.play(Place(game.state.territories_of(game.state.seat)[0]))
    assert game.play(EndTurn())[-1] == Won(BLUE, Victory.ROUNDS)


@pytest.mark.parametrize(
    ("hand", "armies"),
    [
        ("foot foot foot", 4),
        ("horse horse wild", 6),
        ("cannon cannon cannon", 8),
        ("foot horse cannon", 10),
        ("foot wild wild", 10),
        ("foot foot foot horse wild", 10),
    ],
)
def test_a_fixed_set_pays_by_its_symbols_and_the_best_is_the_default(hand, armies):
    game = position(f"red: ohio 1 +3 [{hand}] | blue:", sets=Sets.FIXED, sets_traded=9)
    game.play(Trade())
    assert [each.armies for each in game.of_kind(Traded)] == [armies]


def test_without_sets_no_card_is_drawn():
    game = position("red: ohio 9 | blue:", sets=Sets.NONE, dice=WIN)
    game.play(Blitz("ohio", "indiana"), Occupy(), EndTurn())
    assert game.state.hands == [[], []]


@pytest.mark.parametrize("level", Level)
def test_a_cpu_takes_the_last_capital_though_it_lies_behind_other_land(level):
    text = "red: ohio 30, michigan 1 +3 | blue: georgia 4, florida 40 | green: rest 2"
    game = position(text, goal=Goal.CAPITALS, cpus=[level] * 3)
    game.state.capitals = ("ohio", "michigan", "georgia")
    for _ in cpu_moves(game.state, Random(0)):
        assert game.state.seat == RED
    assert game.state.winner == RED


@pytest.mark.parametrize("level", [Level.EASY, Level.NORMAL, Level.HARD])
def test_a_cpu_guards_its_capital(level):
    text = "red: georgia 4, ohio 5, utah 5 +6 | blue: tennessee 9 | green: hawaii 99, rest 3"
    game = position(text, goal=Goal.CAPITALS)
    game.state.capitals = ("georgia", "hawaii")
    assert choose(game.view(), level, Random(0)) == Place("georgia", 5)


@pytest.mark.parametrize("level", Level)
def test_a_cpu_walled_in_by_its_teammate_arms_that_teammate(level):
    text = "red: florida 9 +3 | blue: utah 5 | green: georgia 1, tennessee 2 | yellow: rest 30"
    game = position(text, teams=PAIRS, cpus=[level, None, None, None])
    list(cpu_moves(game.state, Random(0)))
    florida, tennessee = game.armies("florida", "tennessee")
    assert florida + tennessee == 14
    assert tennessee >= (8 if level is Level.EXPERT else 13)


def test_the_expert_fights_one_enemy_team_as_it_would_a_duel():
    text = "red: florida 24 | blue: georgia 12 | green: hawaii 30 | yellow: rest 1"
    game = position(text, teams=PAIRS)
    game.state.conquered = True
    seen = plain_view.as_duel(plain_view.plain(game.view()), game.view())
    assert set(seen.owner.values()) == {RED, BLUE}
    assert isinstance(choose(game.view(), Level.EXPERT, Random(0)), Blitz)


@pytest.mark.parametrize("level", Level)
def test_in_the_last_round_a_cpu_takes_what_land_it_can(level):
    text = "red: hawaii 9, georgia 9 | blue: florida 2 | green:"
    game = position(text, rounds=1, cpus=[level, None, None])
    game.state.conquered = True
    list(cpu_moves(game.state, Random(0)))
    assert len(game.state.territories_of(RED)) >= 6


@pytest.mark.parametrize("level", Level)
def test_a_cpu_under_fog_moves_the_same_whatever_is_hidden(level):
    def move(far_off):
        game = position(f"red: georgia 9, florida 2 +5 | blue: {far_off} | green:", fog=True)
        return choose(game.view(), level, Random(0)), plan_with_options(game.view())

    assert move("ohio 1") == move("kentucky 50, utah 7")


OPTIONS = [
    {"fog": True},
    *({"teams": each} for each in Teams),
    {"goal": Goal.SHARE},
    {"goal": Goal.CAPITALS},
    {"goal": Goal.MISSIONS},
    {"fortify": Fortifying.ADJACENT},
    {"rounds": 4},
    {"sets": Sets.FIXED},
    {"sets": Sets.NONE},
]
TOGETHER = [one | other for one, other in combinations(OPTIONS, 2) if one.keys() != other.keys()]


@pytest.mark.parametrize("options", TOGETHER, ids=lambda each: "-".join(map(str, each.values())))
def test_cpus_play_every_pair_of_options_to_an_end_that_replays(options):
    rng = Random(str(options))
    seats = options["teams"].seats if "teams" in options else 4
    levels = rng.sample([*Level, Level.NORMAL, Level.HARD][:seats], seats)
    game = new_game(levels, board=grid(4, 4), setup=rng.choice(list(Setup)), **options)
    for _, events in cpu_moves(game.state, rng):
        game.events += events
    state = game.state
    assert state.phase is Phase.OVER
    assert state.round <= options.get("rounds", 100)
    rolls = game.of_kind(Rolled)
    assert rolls
    assert all(roll.defender not in state.team_of(roll.seat) for roll in rolls)
    record = Record.from_json(json.loads(json.dumps(make_record(state, game.events).to_json())))
    assert record.options == state.options
    assert replace(replay(record), undoable=()) == state
    assert last_position(record).ranking() == state.ranking()


@pytest.mark.parametrize("setup", [Setup.QUICK, Setup.DEAL])
def test_a_duel_for_capitals_is_not_decided_in_its_first_round(setup):
    early = 0
    for seed in "abcdefghij":
        game = new_game(
            [Level.HARD] * 2, board=grid(6, 6), goal=Goal.CAPITALS, setup=setup, seed=seed
        )
        for _ in cpu_moves(game.state, Random(0)):
            if game.state.round > 1:
                break
        early += game.state.round == 1
    assert early <= 1
