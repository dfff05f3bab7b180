"""Arguments that several commands take."""

import argparse
from typing import TYPE_CHECKING, Any, TypeAlias

from bot.cli.errors import CommandError

if TYPE_CHECKING:
    from maps import GameMap

Commands: TypeAlias = "argparse._SubParsersAction[Any]"


def add_json_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON value and nothing else")


def load_map(name: str) -> "GameMap":
    from maps import MapError, builtin_ids, load_builtin

    map_id = name.strip().lower()
    if map_id not in builtin_ids():
        raise CommandError(f"there is no map {name!r}: choose {' or '.join(builtin_ids())}")
    try:
        return load_builtin(map_id)
    except MapError as error:
        raise CommandError(str(error)) from error
