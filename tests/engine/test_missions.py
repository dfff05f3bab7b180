from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.actions import Blitz, EndTurn, Fortify, Occupy, Place, Resign, TakeOver, Undo
from engine.cpu import choose
from engine.cpu.advice import Aim
from engine.cpu.expert import Expert
from engine.cpu.variant_advice import plan_with_options
from engine.events import MissionDealt, TurnBegan, Victory, Won
from engine.mission import Kind, Mission
from engine.options import Goal, Level, Setup, Teams
from engine.position import Phase
from engine.record import RecordError, last_position, make_record, verify
from engine.rehearsal import _LuckyDice
from engine.simulation import cpu_moves
from engine.view import SPECTATOR, seen_by, view
from maps import load_builtin
from tests.engine.positions import BLUE, GREEN, RED, grid, new_game, position, sketch
from tests.engine.records import as_json
from tests.engine.strategies import boards, examples

WIN = [6, 6, 6, 1]
WON = Won(RED, Victory.MISSION)
NORTH = Mission(Kind.REGIONS, ("lakes", "west"))
ALL_BUT_OHIO = "indiana 1, michigan 1, illinois 1, utah 1, nevada 1, oregon 1, hawaii 1"
OUT_OF_REACH = Mission(Kind.TERRITORIES, territories=12)


def with_mission(mission, text, *, seat=RED, **settings):
    game = position(text, goal=Goal.MISSIONS, **settings)
    state = game.state
    state.missions = {
        each: mission if each in state.team_of(seat) else OUT_OF_REACH
        for each in range(len(state.seats))
    }
    return game


def deal(seats=4, seed="seed", board=None, **options):
    board = board or load_builtin("world").board
    return new_game(seats, board=board, seed=str(seed), goal=Goal.MISSIONS, **options)


def finished(game):
    for _, events in cpu_moves(game.state, Random(0)):
        game.events += events
    return game


def test_the_seed_decides_the_missions():
    # Records are verified by dealing again, so this deal must never change.
    assert list(deal(seed="marchlands").state.missions.values()) == [
        Mission(Kind.REGIONS, ("africa", "monsoon", "oceania")),
        Mission(Kind.KNOCK_OUT, territories=36, target=0),
        Mission(Kind.REGIONS, ("north-america", "silk-road", "monsoon")),
        Mission(Kind.REGIONS, ("north-america", "africa", "silk-road")),
    ]


def test_every_kind_is_dealt_about_as_often():
    kinds = Counter(it.kind for seed in range(50) for it in deal(seed=seed).state.missions.values())
    assert min(kinds[kind] for kind in Kind) > 30


@examples(60)
@given(boards([2, 3, 6, 9, 24]), st.integers(2, 6), st.integers(0, 99), st.booleans())
def test_any_map_gets_missions_that_are_possible_and_not_yet_met(board, seats, seed, in_teams):
    seats = min(seats, len(board.territories))
    teams = {4: Teams.TWO_OF_TWO, 6: Teams.THREE_OF_TWO}.get(seats) if in_teams else None
    state = deal(seats, seed, board, teams=teams).state
    assert sorted(state.missions) == list(range(seats))
    for seat, mission in state.missions.items():
        assert not mission.is_met(state, seat)
        assert mission.territories <= len(board.territories)
        assert len(mission.regions) in ((2, 3) if mission.kind is Kind.REGIONS else (0,))
        assert mission.target in ([None] if seats == 2 else [None, *state.enemies_of(seat)])
        assert {state.missions[each] for each in state.team_of(seat)} == {mission}


def test_no_mission_names_a_region_that_its_side_cannot_reach():
    board = sketch("a 1: a1 a2 | b 1: b1 b2 | c 1: c1 c2 | peak 1: top", "top>a1-a2-b1-b2-c1-c2")
    states = [deal(3, seed, board).state for seed in range(60)]
    named = {
        region
        for state in states
        for seat, mission in state.missions.items()
        if state.owner["top"] != seat
        for region in mission.regions
    }
    assert named == {"a", "b", "c"}


@pytest.mark.parametrize("setup", [Setup.CLAIM, Setup.DEAL])
def test_missions_are_dealt_as_the_setup_ends_one_to_a_side(setup):
    game = deal(board=grid(4, 3), setup=setup, teams=Teams.TWO_OF_TWO)
    while game.state.in_setup:
        assert not game.state.missions
        game.play(choose(game.view(), Level.EASY, Random(0)))
    assert [type(each) for each in game.events[-3:]] == [MissionDealt, MissionDealt, TurnBegan]


def test_taking_the_last_territory_of_the_named_regions_wins_at_once():
    text = f"red: kentucky 9, {ALL_BUT_OHIO} | blue:"
    assert with_mission(NORTH, text, dice=WIN).play(Blitz("kentucky", "ohio"))[-1] == WON


def test_a_teams_holdings_count_together():
    text = f"red: kentucky 9 | blue: ohio 1, florida 1 | green: {ALL_BUT_OHIO} | yellow:"
    game = with_mission(NORTH, text, dice=WIN, teams=Teams.TWO_OF_TWO)
    assert game.play(Blitz("kentucky", "ohio"))[-1] == WON
    assert game.state.winners() == (RED, GREEN)


@pytest.mark.parametrize(
    ("text", "moves"),
    [
        ("red: ohio 2, indiana 1 +3 | blue:", [Place("indiana", 1)]),
        ("red: ohio 3, indiana 1 | blue:", [Fortify("ohio", "indiana", 1)]),
        ("red: ohio 6 | blue:", [Blitz("ohio", "indiana"), Occupy(), Undo(), Occupy(4)]),
    ],
)
def test_two_armies_on_each_are_met_by_placing_fortifying_or_moving_in(text, moves):
    game = with_mission(Mission(Kind.GARRISONS, territories=2), text, dice=WIN)
    assert game.play(*moves)[-1] == WON
    assert (game.state.seat, game.state.undoable) == (RED, ())


def test_knocking_the_target_out_wins():
    mission = Mission(Kind.KNOCK_OUT, territories=9, target=BLUE)
    game = with_mission(mission, "red: ohio 9 | blue: indiana 1 | green:", dice=WIN)
    assert game.play(Blitz("ohio", "indiana"))[-1] == WON
    assert game.state.missions[RED] == mission


@pytest.mark.parametrize(("territories", "winner"), [(10, GREEN), (11, None)])
def test_a_target_that_falls_to_another_leaves_territories_for_ones_own_turn(territories, winner):
    mission = Mission(Kind.KNOCK_OUT, territories=territories, target=BLUE)
    game = with_mission(mission, "red: ohio 9 | blue: indiana 1 | green:", seat=GREEN, dice=WIN)
    game.play(Blitz("ohio", "indiana"), Occupy())
    assert game.state.missions[GREEN] == replace(mission, kind=Kind.TERRITORIES)
    assert game.state.winner is None
    game.play(EndTurn())
    assert game.state.winner == winner


def test_holding_the_world_wins_without_the_mission():
    mission = Mission(Kind.GARRISONS, territories=9)
    game = with_mission(mission, "blue: ohio 1 | red: indiana 9", seat=BLUE, dice=WIN)
    game.state.seat = BLUE
    assert game.play(Blitz("indiana", "ohio"))[-1] == Won(BLUE, Victory.WORLD)


def test_a_newcomer_gets_the_seats_mission():
    game = deal()
    before = game.state.missions[BLUE]
    game.play(Resign(), TakeOver("Newcomer"), seat=BLUE)
    assert view(game.state, BLUE).mission == before


@pytest.mark.parametrize("fog", [False, True])
@pytest.mark.parametrize(("viewer", "known"), [(SPECTATOR, []), (GREEN, [RED, GREEN])])
def test_only_its_side_sees_a_mission_until_the_end(fog, viewer, known):
    game = deal(teams=Teams.TWO_OF_TWO, fog=fog)
    state = game.state
    assert sorted(view(state, viewer).missions) == known
    dealt = [it for it in seen_by(game.events, state, viewer) if isinstance(it, MissionDealt)]
    assert [it.mission for it in dealt] == [state.missions[RED] if known else None, None]
    assert "kind" not in str(make_record(state, game.events).to_json())
    assert view(state, viewer, closed=True).missions == state.missions


def test_a_record_shows_the_missions_and_verify_catches_a_changed_one():
    game = finished(deal([Level.NORMAL] * 4, board=grid(4, 4)))
    record = make_record(game.state, game.events)
    data = as_json(record)
    assert verify(data).winner == game.state.winner
    assert data["events"][-1]["reason"] == "mission"
    assert last_position(record).missions == view(game.state, SPECTATOR).missions != {}
    dealt = next(each for each in data["events"] if each["type"] == "mission")
    for forged, complaint in [
        ({"kind": "territories", "territories": 2}, "the seed and the rules give"),
        ({"kind": "regions", "regions": ["column0", "moon"]}, "should be a region of the map"),
        ({"kind": "knock_out", "territories": 2}, 'has no "target"'),
        ({"kind": "survive"}, "kind should be one of"),
    ]:
        dealt["mission"] = forged
        with pytest.raises(RecordError, match=complaint):
            verify(data)


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize(
    ("mission", "text"),
    [
        (NORTH, f"red: tennessee 9, {ALL_BUT_OHIO} +3 | blue: georgia 1 [foot foot] | green:"),
        (Mission(Kind.KNOCK_OUT, (), 12, BLUE), "red: ohio 9 +5 | blue: nevada 1 | green:"),
        (
            Mission(Kind.TERRITORIES, (), 5),
            "red: ohio 1 +3 [foot foot foot] | blue: utah 1 | green:",
        ),
        (Mission(Kind.GARRISONS, (), 4), "red: ohio 9, hawaii 1 +3 | blue: utah 1 | green:"),
        (Mission(Kind.GARRISONS, (), 2), "red: ohio 3, indiana 1 | blue: rest 9"),
    ],
)
def test_a_cpu_completes_a_mission_that_is_within_reach(level, mission, text):
    seats = text.count("|") + 1
    game = with_mission(mission, text, cpus=[level] + [None] * (seats - 1), sets_traded=2)
    game.state.dice = _LuckyDice("", "dice")
    assert finished(game).events[-1] == WON


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("region", ["east", "west"])
def test_a_cpu_makes_for_the_regions_of_its_mission(level, region):
    board = sketch(
        "west 2: w1 w2 | mid 1: a b | east 2: e1 e2 | far 2: f", "w2-w1-a-b-e1-e2 w2-f-e2"
    )
    text = "red: a 1, b 1 +15 | blue: w1 2, e1 2, f 8 | green: rest 4"
    game = with_mission(Mission(Kind.REGIONS, (region, "far")), text, board=board)
    assert choose(game.view(), level, Random(0)).territory == {"west": "a", "east": "b"}[region]


@pytest.mark.parametrize(("target", "land"), [(BLUE, "w"), (GREEN, "e")])
def test_the_expert_wears_down_the_seat_that_it_is_to_knock_out(target, land):
    board = sketch("all 0: far_w w a e far_e", "far_w-w-a-e-far_e")
    text = "red: a 30 | blue: w 8, far_w 20 | green: e 8, far_e 20"
    game = with_mission(Mission(Kind.KNOCK_OUT, (), 5, target), text, board=board)
    assert Expert(game.view(), Random(0)).attack().target == land


@pytest.mark.parametrize("level", [Level.EASY, Level.NORMAL, Level.HARD])
def test_a_cpu_that_needs_garrisons_leaves_one_behind(level):
    board = sketch("all 0: a b c d", "a-b-c-d")
    text = "red: a 9 | blue: b 1, c 1, d 30"
    game = with_mission(Mission(Kind.GARRISONS, (), 4), text, board=board, dice=WIN)
    game.play(Blitz("a", "b"))
    assert choose(game.view(), level, Random(0)) == Occupy(7)


def test_a_hint_names_the_attack_that_completes_the_mission():
    game = with_mission(NORTH, f"red: kentucky 9, {ALL_BUT_OHIO} | blue:")
    assert game.state.phase is Phase.ATTACK
    [chain] = plan_with_options(game.view()).chains
    assert (chain.aim, chain.attacks[0].target) == (Aim.MISSION, "ohio")
