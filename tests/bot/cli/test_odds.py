import pytest

from engine.odds import win_chance


def test_one_army_stays_behind(marchlands):
    assert marchlands("odds", 2, 1, "--json").json()["win"] == pytest.approx(5 / 12)
    assert marchlands("odds", 1, 1, "--json").json()["win"] == 0
    assert "one army must stay" in marchlands("odds", 1, 1).out


def test_it_says_the_chance_in_a_line(marchlands):
    assert marchlands("odds", 4, 2).out == "4 against 2: 65.60% to take the territory\n"


def test_a_chance_is_never_rounded_to_a_certainty(marchlands):
    assert "over 99.99%" in marchlands("odds", 1000, 3).out
    assert "under 0.01%" in marchlands("odds", 3, 1000).out


def test_it_says_when_the_answer_is_an_estimate(marchlands):
    assert marchlands("odds", 1000, 1200, "--json").json() == {
        "armies": 1000,
        "defenders": 1200,
        "win": win_chance(1000, 1200),
        "exact": True,
    }
    assert marchlands("odds", 10**9, 10**9, "--json").json()["exact"] is False
    assert "an estimate" in marchlands("odds", 10**9, 10**9).out


@pytest.mark.parametrize("number", ["0", "-3", "2.5", "many", "", "9" * 5000])
def test_anything_but_a_count_of_armies_is_misuse(marchlands, number):
    assert "argument A" in marchlands("odds", number, 3).complaint(2)
    assert "argument D" in marchlands("odds", 3, number).complaint(2)
