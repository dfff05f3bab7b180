"""The maps that ship with the game."""

from functools import cache
from pathlib import Path

from maps.errors import MapError
from maps.game_map import GameMap

DEFAULT_MAP = "world"
BUILTIN_FOLDER = Path(__file__).with_name("builtin")


@cache
def builtin_ids() -> tuple[str, ...]:
    """The default map first, then the others by id."""
    ids = (path.stem for path in BUILTIN_FOLDER.glob("*.json"))
    return tuple(sorted(ids, key=lambda map_id: (map_id != DEFAULT_MAP, map_id)))


@cache
def load_builtin(map_id: str) -> GameMap:
    if map_id not in builtin_ids():
        raise MapError(f"There is no map {map_id!r}. The maps are: {', '.join(builtin_ids())}.")
    return GameMap.from_text((BUILTIN_FOLDER / f"{map_id}.json").read_text(encoding="utf-8"))
