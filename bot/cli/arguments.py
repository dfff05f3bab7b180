"""Arguments that several commands take."""

import argparse
import os
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from bot.cli.errors import CommandError

if TYPE_CHECKING:
    from maps import GameMap

Commands: TypeAlias = "argparse._SubParsersAction[Any]"

MAP_HELP = "a built-in map (see `maps list`), or a .map, .zip, .svg or .txt file"


def add_json_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON value and nothing else")


def load_map(name: str) -> "GameMap":
    """Loads a built-in map by its id, or any map from its file."""
    from maps import MapError, builtin_ids, load_builtin
    from maps.readers.folder import read_path

    map_id = name.strip().lower()
    try:
        if map_id in builtin_ids():
            return load_builtin(map_id)
        # Path.is_file would raise on a name that is too long.
        if os.path.isfile(name):  # noqa: PTH113
            return read_path(Path(name)).game_map
    except MapError as error:
        raise CommandError(str(error)) from error
    raise CommandError(
        f"there is no map {name!r}: choose {', '.join(builtin_ids())}, or name a map's file"
    )
