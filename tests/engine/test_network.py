"""The expert's judgement of positions."""

from operator import mul
from random import Random
from unittest.mock import Mock

import pytest

from engine.actions import Trade
from engine.cpu.fog_leanings import LEANINGS
from engine.cpu.planner import lines, refinement
from engine.cpu.planner.battles import forecast_chain
from engine.cpu.planner.candidates import stacks_of
from engine.cpu.planner.features import features_of
from engine.cpu.planner.judgement import worth_of
from engine.cpu.planner.layers import Layer
from engine.cpu.planner.long_runs import long_run_stages
from engine.cpu.planner.map_features import regions_of
from engine.cpu.planner.survey import hunts_of, survey_of, sweep_of
from engine.cpu.scenarios import scenario_of
from engine.odds import chain_chances
from engine.options import Goal
from engine.play import play
from maps import load_builtin
from tests.engine.positions import position, sketch

RING = sketch("east 2: a b c | west 2: d e f | south 2: g h i", "a-b-c-d-e-f-g-h-i-a")
TABLE = "red: a 6, b 1, c 6 | blue: d 6, e 1, f 6 | green: g 6, h 1, i 6"


def worth(text, **settings):
    return worth_of(scenario_of(position(text, board=RING, **settings).view()), False)


def test_a_layer_is_an_exact_product_with_numbers_of_either_sign():
    rng = Random(0)
    weights = [[rng.randint(-(2**20), 2**20) for _ in range(7)] for _ in range(30)]
    inputs = [rng.randint(-(2**22), 2**22) for _ in weights]
    expected = [sum(map(mul, inputs, column)) for column in zip(*weights, strict=True)]
    assert Layer(weights).apply(inputs) == expected


def test_at_an_even_table_a_seat_has_about_its_share():
    assert worth(TABLE) == pytest.approx(1 / 3, abs=0.12)


@pytest.mark.parametrize(
    ("usual", "better"),
    [("a 6", "a 12"), ("c 6", "c 6 [foot horse cannon]"), ("d 6", "d 1"), ("| blue: d", ", d")],
)
def test_armies_cards_land_and_a_rivals_losses_are_all_good(usual, better):
    improved = TABLE.replace(usual, better).replace(", d 6,", ", d 6 | blue:")
    assert worth(improved, sets_traded=3) > worth(TABLE, sets_traded=3)


def test_under_fog_cards_count_for_more_than_the_network_says():
    def gain(text):
        scenario = scenario_of(position(text, board=RING, fog=True).view())
        leaning = worth_of(scenario, False)
        scenario.terms.leanings = []
        return leaning - worth_of(scenario, False)

    assert gain(TABLE.replace("c 6", "c 6 [foot foot]")) > gain(TABLE) + 0.02


def test_the_leanings_point_at_the_inputs_that_they_name():
    game = position(TABLE.replace("c 6", "c 6 [foot foot]"), board=RING)
    game.state.armies["e"] = 3
    scenario = scenario_of(game.view())
    row, hunts = features_of(scenario, False).rows[-1], hunts_of(survey_of(scenario))[-1]
    seen = {name: row[each.index] for name, each in LEANINGS.items()}
    assert seen["power"] > seen["lead in power"] > 0 == seen["lead in income"]
    assert (seen["chance of a knock-out"], seen["pressure"]) == (hunts.chance, hunts.pressure)
    assert hunts.pressure > hunts.chance
    assert (seen["land"], seen["cards"]) == (3 / 9, 2 / 5)
    assert seen["bonus"] / seen["largest stack"] == pytest.approx(2 / 5)
    assert seen["income"] / seen["bonus"] == pytest.approx(5 / 2)
    assert seen["lead in armies"] == (13 - 15) / (13 + 15 + 1)
    assert seen["chance of being knocked out"] == hunts.doom
    survey = survey_of(scenario)
    in_reach = sweep_of(survey, survey.seats[-1])
    assert seen["land within reach"] / seen["bonus"] == pytest.approx(in_reach / 2)


@pytest.mark.parametrize("rules", ["frontier", "classic"])
@pytest.mark.parametrize(
    "hand", ["foot@a foot@c foot@d", "foot@d horse@e wild", "foot@b foot wild"]
)
def test_a_planned_trade_gives_the_armies_that_the_real_one_does(rules, hand):
    game = position(TABLE.replace("c 6", f"c 6 +3 [{hand}]"), board=RING, rules=rules)
    planned = scenario_of(game.view())
    planned.trade()
    play(game.state, 0, Trade())
    real = scenario_of(game.view())
    assert (planned.armies, planned.pool, planned.cards) == (real.armies, real.pool, real.cards)


@pytest.mark.parametrize("defenders", [[1], [3, 1, 2], [1] * 9, [12, 1, 1], [30], [9, 9, 9, 2]])
def test_a_chains_forecast_is_close_to_the_exact_odds(defenders):
    for armies in range(2, 50, 2):
        exact = chain_chances(armies, defenders)[-1]
        assert forecast_chain(armies - 1, defenders).chance == pytest.approx(exact, abs=0.1)


def test_pooling_sums_each_units_positive_results_exactly():
    rng = Random(0)
    layer = Layer([[rng.randint(-(2**20), 2**20) for _ in range(7)] for _ in range(13)])
    rows = [[rng.uniform(-20, 20) for _ in range(13)] for _ in range(40)]
    results = [layer.apply([int(each * 2**16) for each in row]) for row in rows]
    expected = [sum(max(0, each) for each in unit) for unit in zip(*results, strict=True)]
    assert layer.pool(rows, 2**16) == expected
    assert layer.pool([], 2**16) == [0] * 7


@pytest.mark.parametrize(
    ("settings", "is_refined"),
    [({}, True), ({"goal": Goal.SHARE}, False), ({"rounds": 9}, False), ({"fog": True}, False)],
)
def test_the_second_network_judges_only_the_games_that_it_learned(settings, is_refined):
    board = load_builtin("usa").board
    scenario = scenario_of(
        position("red: ohio 60, iowa 9 | blue: texas 9", board=board, **settings).view()
    )
    as_played = worth_of(scenario, False)
    scenario.terms.is_refined = False
    assert (worth_of(scenario, False) != as_played) == is_refined


@pytest.mark.parametrize(
    ("text", "is_duel"),
    [
        ("red: ohio 60 | blue: texas 9", True),
        ("red: ohio 60 | blue: iowa 9 | green: utah 9", False),
    ],
)
def test_the_duel_weights_judge_only_games_of_two_seats(monkeypatch, text, is_duel):
    scenario = scenario_of(position(text, board=load_builtin("usa").board).view())
    as_played = worth_of(scenario, False)
    monkeypatch.setattr(refinement, "DUEL_LAYERS", refinement.CROWD_LAYERS)
    assert (worth_of(scenario, False) != as_played) == is_duel


def test_the_second_network_keeps_out_of_maps_smaller_than_it_learned_on():
    assert not scenario_of(position(TABLE, board=RING).view()).terms.is_refined


def test_the_second_network_is_told_whose_land_lies_in_which_region():
    text = "red: a 6, b 1, c 6, d 2 | blue: e 1, f 6, g 1 | green: h 1, i 6"
    east, west, south = regions_of(
        features_of(scenario_of(position(text, board=RING).view()), False)
    )
    assert [(len(it.own_land), len(it.rival_land)) for it in (east, west, south)] == [
        (3, 0),
        (1, 2),
        (0, 3),
    ]
    own_share, best_rivals_share = 4, 10
    assert [it.row[own_share] for it in (east, west, south)] == [1, 1 / 3, 0]
    assert [it.row[best_rivals_share] for it in (east, west, south)] == [0, 2 / 3, 2 / 3]


def test_a_long_knock_out_under_way_is_carried_on_without_a_search(monkeypatch):
    game = position(
        "red: a 60 | blue: b 1, c 1, d 1, e 1, f 1, g 1 [foot foot horse] | green: h 30, i 30",
        board=RING,
        sets_traded=6,
    )
    scenario, judged = scenario_of(game.view()), Mock(wraps=worth_of)
    scenario.conquered = True
    monkeypatch.setattr(lines, "worth_of", judged)
    [attempt] = lines.next_line(scenario, 24).attempts
    assert (attempt.stage.is_decisive, attempt.stage.length()) == (True, 6)
    quick = judged.call_count
    lines.best_line(scenario, 24)
    assert judged.call_count - quick > 2 * quick


def runs_on_the_ring(text):
    scenario = scenario_of(position(text, board=RING).view())
    stages = long_run_stages(scenario, stacks_of(scenario))
    return ["".join("abcdefghi"[to] for _, to in each.columns[0].attacks) for each in stages]


def test_a_long_run_goes_through_thin_land_as_far_as_its_stack_can_afford():
    table = "red: a 1, b 1, c {} | blue: d 1, e 1, f 1, g 1, h 30, i 1"
    assert runs_on_the_ring(table.format(14)) == ["defg", "de"]
    assert runs_on_the_ring(table.format(5)) == ["de"]
    assert runs_on_the_ring(table.format(3)) == []
