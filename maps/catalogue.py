"""The maps that ship with the game."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from types import MappingProxyType

from maps.errors import MapError
from maps.game_map import GameMap

DEFAULT_MAP = "world"
BUILTIN_FOLDER = Path(__file__).with_name("builtin")
INDEX_NAME = "index.tsv"
"""One line per map: id, name, source digest and map digest."""


@cache
def builtin_names() -> Mapping[str, str]:
    """Map names by id, read from the index alone. The default comes first, then by id."""
    lines = (BUILTIN_FOLDER / INDEX_NAME).read_text(encoding="utf-8").splitlines()
    rows = sorted(
        (line.split("\t") for line in lines), key=lambda row: (row[0] != DEFAULT_MAP, row)
    )
    return MappingProxyType({map_id: name for map_id, name, *_ in rows})


@cache
def builtin_ids() -> tuple[str, ...]:
    return tuple(builtin_names())


@cache
def load_builtin(map_id: str) -> GameMap:
    if map_id not in builtin_ids():
        raise MapError(f"There is no map {map_id!r}. The maps are: {', '.join(builtin_ids())}.")
    return GameMap.from_text((BUILTIN_FOLDER / f"{map_id}.json").read_text(encoding="utf-8"))
