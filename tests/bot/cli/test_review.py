import json

import pytest
from PIL import Image

from tests.engine.records import as_json, played
from tests.engine.test_review import missed_win


@pytest.fixture
def review(marchlands, tmp_path):
    def run(record, *arguments):
        (path := tmp_path / "game.json").write_text(json.dumps(as_json(record)))
        return marchlands("review", path, *arguments)

    return run


def test_json_has_each_seats_chance_for_each_turn(review):
    found = review(played(), "--json").json()
    turns = [each for each in as_json(played())["events"] if each["type"] == "turn_began"]
    assert [len(row) for row in found["chances"]] == [3] * len(turns)
    assert found["costliest"] is None
    for each in found["turning_points"]:
        assert each["before"] == found["chances"][each["turn"] - 1][each["seat"]]
        assert each["before"] + each["dice"] + each["choice"] == pytest.approx(each["after"])


def test_a_seat_gets_its_costliest_turn_in_words_and_pictures(review, tmp_path):
    chart, plan = tmp_path / "chart.png", tmp_path / "plan.png"
    result = review(missed_win(), "--seat", "seat 0", "-o", chart, "--plan", plan)
    assert result.code == 0
    for told in ("Turning point 1", "Dice", "Your costliest turn: round 1", "1. Place"):
        assert told in result.out
    assert "**" not in result.out
    assert [Image.open(each).format for each in (chart, plan)] == ["PNG", "PNG"]


def test_what_cannot_be_reviewed_is_refused_with_its_cause(review):
    assert "has not ended" in review(played(rounds=2)).complaint()
    assert "2 (Seat 2)" in review(played(), "--seat", "3").complaint()
    assert "needs --seat" in review(played(), "--plan", "plan.png").complaint()
