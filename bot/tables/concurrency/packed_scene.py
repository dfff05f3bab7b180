"""A scene in a form that is quick to pickle, which dataclasses and a whole board are not."""

import pickle
from dataclasses import fields
from functools import lru_cache
from operator import attrgetter
from typing import Any

from engine.board import Board
from engine.options import Options, Player
from engine.view import View
from render import Scene

GAMES_KEPT = 2000
_OF_VIEW = [each.name for each in fields(View) if each.name not in ("board", "options", "seats")]
_view_values = attrgetter(*_OF_VIEW)
_scene_values = attrgetter(*(each.name for each in fields(Scene)[1:]))

PackedScene = tuple[bytes, tuple[Any, ...], tuple[Any, ...]]


def pack(scene: Scene) -> PackedScene:
    view = scene.view
    return _pickled(view.options, view.seats), _view_values(view), _scene_values(scene)


def unpack(packed: PackedScene, board: Board) -> Scene:
    lasting, of_view, of_scene = packed
    view = View.__new__(View)
    view.board = board
    view.options, view.seats = _unpickled(lasting)
    for name, value in zip(_OF_VIEW, of_view, strict=True):
        setattr(view, name, value)
    return Scene(view, *of_scene)


@lru_cache(maxsize=GAMES_KEPT)
def _pickled(options: Options, seats: tuple[Player, ...]) -> bytes:
    return pickle.dumps((options, seats))


_unpickled = lru_cache(maxsize=GAMES_KEPT)(pickle.loads)
