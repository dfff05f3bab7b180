import json
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import product
from pathlib import Path

import pytest

from engine import odds
from engine.odds import chain_chances, is_exact, win_chance

REFERENCE = Path(__file__).parents[3] / "shared/data/battle-odds.json"

# The ways in which the attacker loses 0, 1 and 2 armies, by the dice of each side.
WAYS = {
    (1, 1): (15, 21),
    (2, 1): (125, 91),
    (3, 1): (855, 441),
    (1, 2): (55, 161),
    (2, 2): (295, 420, 581),
    (3, 2): (2890, 2611, 2275),
}


@cache
def roll_by_roll(size):
    """The slow and obvious way, by fighters and defenders."""
    table = [[float(fighters > 0)] + [0.0] * size for fighters in range(size + 1)]
    for fighters, defenders in product(range(1, size + 1), repeat=2):
        ways = WAYS[min(fighters, 3), min(defenders, 2)]
        table[fighters][defenders] = sum(
            count * table[fighters - lost][defenders - (len(ways) - 1 - lost)]
            for lost, count in enumerate(ways)
        ) / sum(ways)
    return table


@pytest.mark.skipif(not REFERENCE.exists(), reason="the reference table is not beside the repo")
def test_the_odds_match_the_reference_table():
    table = json.loads(REFERENCE.read_text())["win_probability"]
    for fighters, row in enumerate(table, start=1):
        ours = [win_chance(fighters + 1, defenders + 1) for defenders in range(len(row))]
        assert ours == pytest.approx(row, abs=1e-9)


def test_one_die_against_one_wins_five_times_in_twelve():
    assert win_chance(2, 1) == pytest.approx(5 / 12)


def test_large_battles_are_as_exact_as_small_ones():
    table = roll_by_roll(500)
    sizes = [1, 2, 3, 63, 64, 65, 126, 127, 128, 129, *range(5, 501, 15)]
    for fighters, defenders in product(sizes, repeat=2):
        assert abs(win_chance(fighters + 1, defenders) - table[fighters][defenders]) < 1e-12


@pytest.mark.parametrize("fighters", [1_000, 9_999, 900_000])
def test_the_bell_curve_for_vast_battles_agrees_with_the_exact_sum(fighters):
    for spread in (-2, -1, 0, 1, 2):
        defenders = round(fighters * 1.1716 + spread * fighters**0.5)
        gap = odds._bell_curve(fighters, defenders) - win_chance(fighters + 1, defenders)
        assert abs(gap) < 0.9 / fighters**0.5


def test_the_sum_is_exact_for_every_size_that_is_called_exact(monkeypatch):
    monkeypatch.setattr(odds, "_bell_curve", None)
    assert is_exact(921_000, 1_079_000)
    assert 0.1 < win_chance(921_000, 1_079_000) < 0.9
    assert not is_exact(921_000, 1_079_001)


def test_a_chain_leaves_one_army_in_each_territory_that_it_takes():
    two_survive = 125 / 216
    assert chain_chances(3, [1, 1]) == pytest.approx([win_chance(3, 1), two_survive * 15 / 36])
    assert chain_chances(3, [1, 1, 1, 1])[2:] == [0, 0]
    assert chain_chances(40, [33]) == pytest.approx([win_chance(40, 33)])


def test_a_floor_takes_its_armies_out_of_the_fight():
    assert win_chance(10, 4, keep=4) == win_chance(7, 4)


@pytest.mark.parametrize(("armies", "keep"), [(1, 1), (0, 1), (-3, 1), (4, 4), (4, 9), (1, 0)])
def test_with_no_army_to_spare_there_is_no_chance(armies, keep):
    assert win_chance(armies, 1, keep) == 0


@pytest.mark.parametrize("size", [10**4, 10**7, 10**30, 10**400])
def test_any_size_has_an_answer(size):
    assert win_chance(size, 1) == win_chance(size, size) == 1
    assert win_chance(2, size) == win_chance(size, 2 * size) == 0
    even = size * 8391 // 7161
    assert win_chance(size, even) == pytest.approx(0.5, abs=0.02)


def test_threads_get_the_same_answers():
    battles = [(armies, armies + 7) for armies in range(2, 400, 3)]
    alone = [win_chance(*battle) for battle in battles]
    odds._table.cache_clear()
    odds._large_battle.cache_clear()
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda battle: win_chance(*battle), battles)) == alone
