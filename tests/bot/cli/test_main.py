import os
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest

from bot.cli import maps

ROOT = Path(__file__).parents[3]


def python(*arguments, **streams):
    return subprocess.run(
        [sys.executable, *arguments], cwd=ROOT, stderr=subprocess.PIPE, text=True, **streams
    )


def test_version_names_the_release(marchlands):
    result = marchlands("--version")
    assert (result.code, result.out) == (0, f"marchlands {version('marchlands')}\n")


@pytest.mark.parametrize("command", ["", "simulate", "render", "maps", "maps show", "maps build"])
def test_every_command_has_help(marchlands, command):
    result = marchlands(*command.split(), "--help")
    assert result.code == 0
    assert result.out.startswith(f"usage: marchlands {command}")


@pytest.mark.parametrize("line", ["", "conquer", "maps", "maps list --loud", "render game.json"])
def test_misuse_exits_with_2_and_points_to_the_help(marchlands, line):
    assert "--help" in marchlands(*line.split()).complaint(code=2)


def test_ctrl_c_is_one_line(marchlands, monkeypatch):
    def interrupted(args):
        raise KeyboardInterrupt

    monkeypatch.setattr(maps, "run_list", interrupted)
    assert marchlands("maps", "list").complaint(code=130) == "marchlands: interrupted"


def test_a_closed_pipe_ends_the_command_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    finished = python("-m", "bot", "maps", "list", stdout=writer)
    os.close(writer)
    assert (finished.returncode, finished.stderr) == (141, "")


def test_reading_the_arguments_loads_nothing_heavy():
    script = "import sys, bot.cli; bot.cli.build_parser(); print(*sys.modules)"
    loaded = set(python("-c", script, stdout=subprocess.PIPE).stdout.split())
    assert "bot.cli" in loaded
    assert not loaded & {"discord", "simcord", "PIL", "pydantic", "shapely", "sqlite3"}
