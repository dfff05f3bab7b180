import json
import os
import sys

import pytest

from engine.record import Record, replay
from maps import DEFAULT_MAP

GAMES = ("simulate", "--map", "usa", "--seats", "easy,normal,easy", "--games", 3, "--seed", 7)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_json_holds_the_games_the_wins_the_turns_and_the_time(marchlands):
    summary = marchlands(*GAMES, "--json").json()
    assert summary["games"] == sum(summary["wins"]) == summary["conquests"] == 3
    assert len(summary["wins"]) == 3
    assert summary["turns"] > 0
    assert summary["seconds"] > 0


def test_the_plain_report_has_a_line_for_each_seat(marchlands):
    lines = marchlands(*GAMES).out.splitlines()
    assert lines[0] == "3 games on usa, classic rules, quick setup, seed 7"
    assert [line.split()[1] for line in lines[1:4]] == ["easy", "normal", "easy"]


def test_map_and_rules_have_defaults_and_the_seed_that_was_drawn_repeats_the_games(marchlands):
    line = ("simulate", "--seats", "Easy, easy", "--games", 1, "--json")
    first = marchlands(*line).json()
    again = marchlands(*line, "--seed", first["seed"]).json()
    assert (first["map"], first["rules"]) == (DEFAULT_MAP, "frontier")
    assert {**first, "seconds": 0} == {**again, "seconds": 0}


def test_records_follow_the_options_and_replay(marchlands, tmp_path):
    folder = tmp_path / "new" / "records"
    marchlands(*GAMES, "--rules", "frontier", "--setup", "claim", "--records", folder)
    assert sorted(contents(folder)) == ["game-1.json", "game-2.json", "game-3.json"]
    data = json.loads(contents(folder)["game-2.json"])
    assert data["options"] == {"rules": "frontier", "setup": "claim"}
    assert replay(Record.from_json(data)).winner == data["events"][-1]["seat"]


def test_several_jobs_play_the_same_games_as_one(marchlands, tmp_path, monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    one, two = (
        marchlands(*GAMES, "--games", 6, "--jobs", jobs, "--records", tmp_path / jobs, "--json")
        for jobs in "12"
    )
    assert {**one.json(), "seconds": 0} == {**two.json(), "seconds": 0}
    assert contents(tmp_path / "1") == contents(tmp_path / "2")


def test_progress_goes_to_stderr_and_only_on_a_terminal(marchlands, monkeypatch):
    assert marchlands(*GAMES).err == ""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    result = marchlands(*GAMES, "--json")
    assert "2 of 3 games" in result.err
    assert json.loads(result.out)["games"] == 3


@pytest.mark.parametrize(
    ("option", "value", "cause"),
    [
        ("--seats", "easy", "2 to 6 seats, not 1"),
        ("--seats", "easy," * 7, "2 to 6 seats, not 7"),
        ("--seats", "easy,godlike", "choose from easy, normal, hard"),
        ("--games", "0", "1 or more"),
        ("--games", "2.5", "1 or more"),
        ("--jobs", "lots", "1 or more"),
        ("--rules", "house", "frontier"),
        ("--setup", "slow", "quick"),
        ("--seed", "\udcff", "printable"),
    ],
)
def test_a_bad_option_is_misuse(marchlands, option, value, cause):
    assert cause in marchlands(*GAMES, option, value).complaint(code=2)


def test_an_unknown_map_names_the_built_in_ones(marchlands):
    assert "choose world" in marchlands(*GAMES, "--map", "mars.map").complaint()


def test_records_that_cannot_be_written_are_refused(marchlands, tmp_path):
    (tmp_path / "file").touch()
    (tmp_path / "game-1.json").mkdir()
    assert (
        "cannot make the folder" in marchlands(*GAMES, "--records", tmp_path / "file").complaint()
    )
    assert "cannot write" in marchlands(*GAMES, "--records", tmp_path).complaint()
