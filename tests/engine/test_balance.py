from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.actions import Blitz, EndTurn, Place
from engine.board import NEUTRAL
from engine.choices import attack_choice, threat
from engine.cpu import choose
from engine.events import Eliminated, TurnBegan, Victory, Won
from engine.notation import options_from_json, view_from_json
from engine.options import Level, Setup
from engine.record import RecordError, dice_tallies, make_record, replay, verify
from engine.refusal import Reason
from engine.simulation import cpu_moves
from maps import builtin_ids, load_builtin
from tests.engine.positions import BLUE, BOARD, RED, grid, new_game, position, sketch
from tests.engine.strategies import boards, examples

WORLD = load_builtin("world").board


def balanced(seats=2, **settings):
    return new_game(seats, start="balanced", **settings)


def with_neutrals(text, land, **settings):
    game = position(text, start="balanced", **settings)
    game.state.owner |= dict.fromkeys(land.split(), NEUTRAL)
    return game


@pytest.mark.parametrize(
    ("seats", "teams", "land", "neutral", "armies"),
    [
        (2, None, 16, 16, [48, 52]),
        (3, None, 12, 12, [40, 38, 36]),
        (4, None, 9, 12, [29, 28, 28, 27]),
        (4, "2v2", 9, 12, [27] * 4),
        (6, "2v2v2", 6, 12, [18] * 6),
    ],
)
def test_what_each_seat_starts_with_on_world(seats, teams, land, neutral, armies):
    state = balanced(seats, board=WORLD, teams=teams, rules="frontier").state
    assert Counter(state.owner.values()) == {NEUTRAL: neutral, **dict.fromkeys(range(seats), land)}
    assert [state.armies_of(seat) for seat in range(seats)] == armies
    assert {state.armies[each] for each in state.territories_of(NEUTRAL)} == {3}


@pytest.mark.parametrize(
    ("map_id", "settings", "armies"),
    [
        ("asia", {}, [45, 49]),
        ("south-america", {}, [33, 35]),
        ("duel", {}, [15, 16, 17]),
        ("duel", {"teams": "2v2"}, [12, 12, 12, 13]),
        ("usa", {}, [43, 40, 36]),
        ("usa", {"teams": "2v2"}, [32, 30, 32, 30]),
        ("grand-world", {"rules": "frontier"}, [87, 87, 75]),
        ("grand-world", {"rules": "frontier", "teams": "2v2"}, [61, 60, 61, 60]),
        ("usa", {"sets": "fixed"}, [36, 38, 39]),
    ],
)
def test_the_first_seats_get_extra_armies_only_where_sets_rise_for_long(map_id, settings, armies):
    state = balanced(len(armies), board=load_builtin(map_id).board, **settings).state
    assert [state.armies_of(seat) for seat in range(len(armies))] == armies


@pytest.mark.parametrize(("seats", "is_even"), [(2, True), (3, False)])
def test_only_a_duel_starts_with_three_armies_on_every_territory(seats, is_even):
    state = balanced(seats, board=WORLD).state
    assert (min(state.armies.values()) == 3) == is_even
    assert ({state.armies[each] for each in state.territories_of(RED)} == {3}) == is_even


@pytest.mark.parametrize("map_id", builtin_ids())
def test_each_region_has_neutral_land_and_is_dealt_evenly(map_id):
    board = load_builtin(map_id).board
    for seats in range(2, 7):
        state = balanced(seats, board=board, setup=Setup.DEAL).state
        for members in board.members.values():
            held = Counter(state.owner[each] for each in members)
            shares = [held[seat] for seat in range(seats)]
            assert max(shares) - min(shares) <= 1
            assert held[NEUTRAL] or seats > 2


@examples(40)
@given(boards([6, 7, 13, 30]), st.integers(2, 6))
def test_on_any_map_seats_get_equal_land_and_no_region_that_could_be_split(board, seats):
    state = balanced(seats, board=board).state
    assert len({len(state.territories_of(seat)) for seat in range(seats)}) == 1
    assert state.territories_of(RED)
    assert all(
        len(board.members[each]) == 1 for each in board.regions if state.holder_of(each) is not None
    )


def test_a_region_of_one_territory_is_neutral_first():
    board = sketch("big 2: a b c d e | rich 9: f", "a-b-c-d-e-f")
    owners = {balanced(board=board, seed=str(seed)).state.owner["f"] for seed in range(10)}
    assert owners == {NEUTRAL}


def test_neutral_land_cannot_be_claimed():
    game = balanced(setup=Setup.CLAIM)
    assert game.refuses(Place(game.state.territories_of(NEUTRAL)[0])) is Reason.ALREADY_CLAIMED


def test_neutral_land_takes_no_turn_pays_no_bonus_and_threatens_nobody():
    game = with_neutrals("red: illinois 5, indiana 1 | blue: ohio 1", "utah nevada oregon hawaii")
    assert game.state.holder_of("west") is None
    assert threat(game.view(), "illinois") == 0
    game.play(EndTurn())
    game.play(Place("ohio"), EndTurn())
    assert [each.seat for each in game.events if isinstance(each, TurnBegan)] == [BLUE, RED]


def test_the_last_neutral_territory_earns_a_card_and_knocks_nobody_out():
    game = with_neutrals("red: illinois 4 | blue: ohio 1", "utah", dice=[6, 6, 6, 1])
    assert not attack_choice(game.view(), "illinois", "utah").knocks_out
    game.play(Blitz("illinois", "utah"), EndTurn())
    assert not any(isinstance(each, Eliminated) for each in game.events)
    assert len(game.state.hands[RED]) == 1


def test_neutral_land_need_not_be_taken_to_win():
    rest = " ".join(set(BOARD.territories) - {"ohio", "indiana"})
    game = with_neutrals("red: indiana 4 | blue: ohio 1", rest, dice=[6, 6, 6, 1])
    game.play(Blitz("indiana", "ohio"))
    assert game.events[-1] == Won(RED, Victory.WORLD)


@pytest.mark.parametrize("level", Level)
def test_a_cpu_goes_through_neutral_land_to_reach_its_rival(level):
    board = sketch("line 0: a b c d e", "a-b-c-d-e")
    game = with_neutrals(
        "red: a 60 | blue: e 1, rest 3", "b c d", board=board, cpus=[level, Level.EASY]
    )
    list(cpu_moves(game.state, Random(0)))
    assert game.state.winner == RED
    assert game.state.round < 5


@pytest.mark.parametrize(
    "settings",
    [
        {"setup": Setup.CLAIM, "goal": "capitals"},
        {"setup": Setup.DEAL, "goal": "missions", "teams": "2v2"},
        {"fog": True, "goal": "share"},
        {"setup": Setup.CLAIM, "fog": True, "teams": "2v2", "sets": "none", "rounds": 6},
    ],
    ids=lambda settings: " ".join(map(str, settings.values())),
)
def test_every_level_plays_it_out_with_other_options_and_the_record_verifies(settings):
    game = balanced(list(Level), board=grid(5, 3), **settings)
    for _, events in cpu_moves(game.state, Random(0)):
        game.events += events
    record = make_record(game.state, game.events)
    verify(record.to_json())
    assert replay(record).owner == game.state.owner
    assert len(dice_tallies(record)) == 4


def test_a_record_with_other_neutral_armies_does_not_verify():
    game = balanced([Level.HARD] * 2)
    for _, events in cpu_moves(game.state, Random(0)):
        game.events += events
    data = make_record(game.state, game.events).to_json()
    assert data["events"][0]["type"] == "neutral"
    data["events"][0]["armies"] = 1
    with pytest.raises(RecordError, match=r"events\[0\]"):
        verify(data)


@pytest.mark.parametrize("level", Level)
def test_advise_reads_neutral_land(level):
    board = sketch("line 3: a b c", "a-b-c")
    held = {"a": (NEUTRAL, 30), "b": (0, 12), "c": (1, 1)}
    data = {
        "seat": 0,
        "phase": "attack",
        "territories": {name: {"seat": seat, "armies": n} for name, (seat, n) in held.items()},
    }
    view = view_from_json(data, board, options_from_json({"start": "balanced"}, "classic"))
    assert len(view.seats) == 2
    assert choose(view, level, Random(0)) == Blitz("b", "c")
