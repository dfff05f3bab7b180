import ast
from dataclasses import replace
from math import exp
from pathlib import Path

import pytest

from engine import prospects
from engine.mission import Kind, Mission
from engine.prospects import weights, win_chances
from engine.prospects.features import features
from engine.prospects.forces import way_to_goal
from engine.view import view
from tests.engine.positions import grid, new_game, position

LAKES = "ohio {0}, indiana {0}, michigan {0}, illinois {0}, utah {0}, nevada {0}"


def chances(text, **options):
    return win_chances(position(text, **options).view())


def test_the_weights_fit_the_features():
    [width] = {len(row) for row in features(new_game().view()).values()}
    assert {len(unit) for unit in weights.HIDDEN} == {width}
    assert len(weights.OUTPUT) == width + len(weights.HIDDEN)


def test_more_armies_give_a_better_chance():
    rising = [chances(f"0: {LAKES.format(n)}, +3 | 1: rest 4")[0] for n in (1, 3, 5, 20)]
    assert rising == sorted(rising)
    assert rising[0] < 0.25 < 0.9 < rising[-1]


def test_a_seat_that_is_out_has_no_chance_and_the_others_share_it_all():
    game = position(f"0: {LAKES.format(3)} | 1: | 2: rest 3")
    game.state.eliminated = (1,)
    first, out, last = win_chances(game.view())
    assert (out, first + last) == (0, pytest.approx(1))


def test_teammates_have_one_chance():
    a, b, c, d = win_chances(new_game(4, teams="2v2").view())
    assert (a, b, a + b) == (c, d, pytest.approx(1))


def test_a_mission_that_is_nearly_met_raises_the_chance():
    seen = position(f"0: {LAKES.format(3)}, +3 | 1: rest 3", goal="missions").view()
    near, far = (Mission(Kind.TERRITORIES, territories=n) for n in (7, 11))
    ahead, behind = (replace(seen, missions={0: a, 1: b}) for a, b in ((near, far), (far, near)))
    assert win_chances(ahead)[0] > win_chances(behind)[0] + 0.2


def test_the_way_to_a_capital_counts_what_lies_between():
    game = position("0: ohio 9 | 1: kentucky 2, tennessee 3, georgia 4, rest 1", goal="capitals")
    game.state.capitals = ("ohio", "georgia")
    assert way_to_goal(game.view(), (0,)) == (0.5, 3 + 4 + 5)


def test_a_seat_under_fog_is_judged_on_what_it_sees():
    state = new_game(3, board=grid(8, 6), fog=True).state
    seen = view(state, 0)
    assert seen.hidden
    state.armies |= dict.fromkeys(seen.hidden, 99)
    assert win_chances(view(state, 0)) == win_chances(seen)


@pytest.mark.parametrize("lag", [0, 0.3, 2, 9])
def test_the_exponential_matches_the_one_that_training_used(lag):
    assert prospects._decay(lag) == pytest.approx(exp(-lag), rel=1e-4)


def test_the_model_uses_no_function_whose_last_bit_depends_on_the_platform():
    sources = [path.read_text("utf-8") for path in Path(prospects.__file__).parent.glob("*.py")]
    nodes = [node for source in sources for node in ast.walk(ast.parse(source))]
    imports = [each for each in nodes if isinstance(each, ast.ImportFrom) and each.module == "math"]
    assert {alias.name for each in imports for alias in each.names} == {"fsum", "sqrt"}
    assert not [each for each in nodes if isinstance(each, ast.Pow | ast.Import)]
