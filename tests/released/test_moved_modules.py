import subprocess
import sys
from importlib import import_module

import pytest

from bot.app import create_bot
from bot.chat.receiving.context import Context
from bot.parsing import map_choice
from bot.settings import Settings
from bot.tables.rules import lobby

pytestmark = pytest.mark.filterwarnings("ignore:.* has moved:DeprecationWarning")


@pytest.mark.parametrize(
    "program",
    [
        "import bot.tables.game; bot.tables.game.Table",
        "from bot.tables import lobby; lobby.start",
        "from bot.chat.words.plain import *; escape",
        "from bot.chat import words; words.plain.escape",
        "from render.board import draw_board",
        "from maps.build import offing",
    ],
)
def test_an_old_import_works_in_a_new_process_and_warns_there(program):
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert done.stderr.startswith("<string>:1: DeprecationWarning")


def test_an_old_name_is_the_new_thing_itself():
    assert import_module("bot.chat.visit").Visit is Context


def test_an_old_module_with_annotated_constants_lists_its_names():
    assert "CARD_WIDTH" in vars(import_module("render.hand"))


def test_patching_an_old_path_reaches_the_new_module(monkeypatch):
    with monkeypatch.context() as patched:
        patched.setattr("bot.tables.lobby.new_seed", lambda: "fixed")
        assert lobby.new_seed() == "fixed"
    assert lobby.new_seed() != "fixed"


async def test_old_keywords_and_attributes_work(tmp_path):
    client = create_bot(Settings(database=tmp_path / "games.db"))
    await client.database.open()
    with pytest.warns(DeprecationWarning, match="server_maps"):
        entries = await map_choice.entries(shelf=client.tables.shelf, guild_id=1)
    await client.close()
    assert "world" in [each.id for each in entries]
