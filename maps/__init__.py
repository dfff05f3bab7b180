"""Maps: a board for the rules, and a layout for the picture."""

from maps.catalogue import DEFAULT_MAP, builtin_ids, load_builtin
from maps.errors import MapError
from maps.game_map import GameMap
from maps.layout import Lane

__all__ = ["DEFAULT_MAP", "GameMap", "Lane", "MapError", "builtin_ids", "load_builtin"]
