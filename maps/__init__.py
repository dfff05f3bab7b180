"""Maps: a board for the rules, and a layout for the picture."""

from maps import moved_modules as moved_modules
from maps.catalogue import DEFAULT_MAP, builtin_ids, load_builtin
from maps.errors import MapError
from maps.game_map import GameMap
from maps.layout import Lane
from maps.readers.upload import Imported, check_upload_size, read_upload

__all__ = [
    "DEFAULT_MAP",
    "GameMap",
    "Imported",
    "Lane",
    "MapError",
    "builtin_ids",
    "check_upload_size",
    "load_builtin",
    "read_upload",
]
