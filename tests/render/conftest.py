from io import BytesIO

import pytest
from PIL import Image

from engine.options import Options, Player
from engine.setup import start
from engine.view import view
from maps import GameMap, builtin_ids, load_builtin
from render import Scene

NAMES = ("Ada", "Борис", "Chen", "Δάφνη", "Émile", "Farah")


@pytest.fixture(params=builtin_ids())
def game_map(request) -> GameMap:
    return load_builtin(request.param)


@pytest.fixture
def usa() -> GameMap:
    return load_builtin("usa")


@pytest.fixture
def world() -> GameMap:
    return load_builtin("world")


@pytest.fixture
def deal():
    """Makes a scene of a fresh game, whose view the test may change."""

    def dealt(game_map, names=NAMES, **marks):
        state, _ = start(game_map.board, Options(), [Player(name, None) for name in names], "seed")
        return Scene(view(state, None), tuple(names), **marks)

    return dealt


@pytest.fixture
def opened():
    """Decodes a PNG to its palette entries."""

    def open_png(png):
        picture = Image.open(BytesIO(png))
        return Image.frombytes("L", picture.size, picture.tobytes())

    return open_png
