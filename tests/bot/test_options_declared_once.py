"""A field of `Options` and its entry in `WORDS` are enough to put an option on every surface."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from bot import cli
from bot.words.options import WORDS, OptionWords, option_line
from engine.notation import options_from_json
from engine.options import OPTIONS, Options
from engine.record import Record, RecordError, verify

ROOT = Path(__file__).parents[2]

every_option = pytest.mark.parametrize("key", OPTIONS)


def unusual(key):
    """The first value in the option's menu that is not its default."""
    return next(value for value in WORDS[key].labels if value != OPTIONS[key].default)


def test_every_option_has_words_for_every_choice():
    assert set(WORDS) == set(OPTIONS)
    for key, spec in OPTIONS.items():
        words = WORDS[key]
        assert {spec.default, *spec.choices} <= set(words.labels)
        assert max(map(len, (words.description, *words.labels.values()))) <= 100


@every_option
async def test_in_chat(club, key):
    value, words = unusual(key), WORDS[key]
    await club.type(club.ada, "new", **{key: str(value) if OPTIONS[key].choices else value})
    await club.restart()
    options = (await club.game()).table.options
    assert options == Options(**{key: value})
    assert option_line(options, key, words.in_lobby) in club.board.text
    assert option_line(options, key, words.in_rules) in (await club.type(club.ada, "rules")).text

    panel = await club.tap(club.ada, "Settings")
    assert panel.options(words.name) == list(words.labels.values())
    await club.pick(club.ada, words.name, words.label(OPTIONS[key].default), panel)
    assert (await club.game()).table.options == Options()
    await club.pick(club.ada, words.name, words.label(value), panel)
    assert (await club.game()).table.options == options


@every_option
def test_in_simulate_and_its_record(key, tmp_path, capsys):
    value, name = unusual(key), key.replace("_", "-")
    flag = {"True": f"--{name}", "False": f"--no-{name}"}.get(str(value), f"--{name}={value}")
    command = "simulate --seats easy,easy,easy,easy --games 1 --seed a --rounds 1"
    assert cli.main([*command.split(), flag, "--records", str(tmp_path)]) == 0
    data = json.loads((tmp_path / "game-1.json").read_bytes())
    assert data["options"][key] == value
    options = verify(data).record.options
    assert repr(getattr(options, key)) == repr(value)
    assert option_line(options, key, WORDS[key].in_simulate) in capsys.readouterr().out

    data["options"][key] = "nonsense"
    with pytest.raises(RecordError, match=f"options.{key} should be"):
        Record.from_json(data)


@pytest.mark.parametrize("key", sorted(set(OPTIONS) - {"setup"}))
def test_in_advise(key):
    options = options_from_json({key: unusual(key)}, OPTIONS["rules"].default)
    assert getattr(options, key) == unusual(key)


MADE_UP_ENUM = """
class Weather(StrEnum):
    FAIR = "fair"
    SNOW = "snow"


"""
MADE_UP_FIELDS = """
    made_up_choice: Weather = Weather.FAIR
    made_up_switch: bool = False
    made_up_number: int = field(default=0, metadata={"limits": (0, 9)})"""
MADE_UP_WORDS = """
from engine.options import Weather

WORDS |= {
    "made_up_choice": OptionWords("Weather", "The weather", {w: f"{w} day" for w in Weather}),
    "made_up_switch": OptionWords("Night", "50% darker", {False: "by day", True: "by night"}),
    "made_up_number": OptionWords("Forts", "How many forts", {0: "no forts", 3: "three forts"}),
}
"""


def test_new_options_reach_every_surface(tmp_path):
    """Declares three options in a copy of the source, and runs the tests above on them."""
    for folder in ("bot", "engine", "tests"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    for path, after, added in (
        ("engine/options.py", "MAX_SEATS = 6\n", MADE_UP_ENUM),
        ("engine/options.py", "sets: Sets = Sets.RISING", MADE_UP_FIELDS),
        ("bot/words/options.py", "key=key, value=value)\n", MADE_UP_WORDS),
    ):
        source = (tmp_path / path).read_text(encoding="utf-8")
        (tmp_path / path).write_text(source.replace(after, after + added), encoding="utf-8")
    ran = subprocess.run(
        [sys.executable, "-m", "pytest", Path(__file__).relative_to(ROOT), "-k", "made_up"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, (tmp_path, ROOT)))},
        capture_output=True,
        text=True,
        check=False,
    )
    assert ran.returncode == 0, ran.stdout
    assert "9 passed" in ran.stdout


def test_an_option_with_no_sentences_of_its_own_is_shown_by_its_name_and_label():
    options = Options(rounds=10)
    assert option_line(options, "rounds", OptionWords.in_lobby) == "Rounds · 10 rounds"
    assert option_line(options, "rounds", OptionWords.in_rules) == "**Rounds** · 10 rounds"
    assert option_line(Options(), "rounds", OptionWords.in_lobby) == ""
