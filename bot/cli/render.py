"""`marchlands render`: a record's last position as a picture, or its game as a time-lapse."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from bot.cli.arguments import Commands, load_map
from bot.cli.errors import CommandError
from bot.cli.files import read_record, write_file
from bot.cli.progress import progress_line

if TYPE_CHECKING:
    from engine.board import Board
    from engine.record import Record
    from engine.view import View
    from maps import GameMap
    from render import Scene


def add_parser(commands: Commands) -> None:
    parser = commands.add_parser(
        "render",
        help="draw a game record: its last position, or the whole game",
        description="Draws a game record, finished or not: its last position as a .png, or the "
        "whole game as a .gif.",
    )
    parser.add_argument("record", type=Path, metavar="RECORD", help="from /export or simulate")
    parser.add_argument(
        "-o", "--output", type=Path, required=True, metavar="FILE", help="the .png or .gif to write"
    )
    parser.add_argument(
        "--map",
        metavar="ID_OR_FILE",
        help="the map that it was played on (default: the built-in one, or else a diagram)",
    )
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from engine.record import RecordError, last_position
    from render import draw_board, draw_timelapse

    kind = args.output.suffix.lower()
    if kind not in (".png", ".gif"):
        raise CommandError(f"cannot write {args.output}: its name must end in .png or .gif")
    record = read_record(args.record)
    game_map = map_of(record.board, args.record, args.map)
    try:
        position = last_position(record)
    except RecordError as error:
        raise CommandError(f"{args.record}: {error}") from error
    drawn_on = game_map or diagram_of(record.board, args.record)
    if kind == ".gif":
        with progress_line() as show:
            show("Drawing the game…")
            picture = draw_timelapse(drawn_on, record)
    else:
        picture = draw_board(drawn_on, _scene(record, position))
    write_file(args.output, picture)
    note = "" if game_map else " as a diagram. For the map's own shapes, give its file with --map"
    print(f"Wrote {args.output}{note}")
    return 0


def map_of(board: "Board", path: Path, named: str | None) -> "GameMap | None":
    """Finds the shapes, which a record lacks: in `--map`, or the built-in map with the same id."""
    from maps import builtin_ids

    if named is None and board.id not in builtin_ids():
        return None
    game_map = load_map(board.id if named is None else named)
    if _regions(board) != _regions(game_map.board):
        other = f"the built-in map {board.id!r}" if named is None else f"the map {named!r}"
        raise CommandError(
            f"{path} cannot be drawn: its territories or regions differ from those of {other}"
        )
    return game_map


def diagram_of(board: "Board", path: Path) -> "GameMap":
    from maps import MapError
    from maps.readers.bare_board import map_for_board

    try:
        return map_for_board(board)
    except MapError as error:
        raise CommandError(f"{path} cannot be drawn: {error}") from error


def _regions(board: "Board") -> dict[str, set[str]]:
    return {region: set(members) for region, members in board.members.items()}


def _scene(record: "Record", position: "View") -> "Scene":
    from engine.events import Fortified, Occupied, Placed, Rolled
    from render import Arrow, Scene

    names = tuple(player.name for player in record.seats)
    if position.winner is not None:
        caption = f"{names[position.winner]} won in round {position.round}"
    else:
        caption = "Setup" if position.in_setup else f"Round {position.round}"
    for event in reversed(record.events):
        if isinstance(event, Placed):
            break
        if isinstance(event, Rolled | Occupied | Fortified):
            arrow = Arrow.of(event)
            return Scene(position, names, caption, arrow, frozenset({event.source, event.target}))
    return Scene(position, names, caption)
