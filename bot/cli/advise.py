"""`marchlands advise`: a CPU's move for each position that another program sends."""

import argparse
import json
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import Any, BinaryIO

from bot.cli.arguments import Commands, load_map
from bot.cli.errors import CommandError
from engine.board import Board
from engine.options import Level, Options

LONGEST_LINE_MB = 4


def add_parser(commands: Commands) -> None:
    parser = commands.add_parser(
        "advise",
        help="answer positions with a CPU's moves",
        description="Reads positions from stdin, a JSON object to a line, and answers each with a "
        "line that holds a CPU's move or an error. docs/advise.md has the format.",
    )
    parser.add_argument(
        "--level",
        type=str.lower,
        choices=[level.value for level in Level],
        default=Level.EXPERT.value,
        help="for positions that name none (default: %(default)s)",
    )
    parser.set_defaults(run=run)


@dataclass(frozen=True)
class _Settings:
    """The map and options of the last valid line, reused when a later line omits them."""

    map_json: Any
    board: Board
    default_rules: str
    options_json: Any


def run(args: argparse.Namespace) -> int:
    from engine.record import RecordError

    latest, lines, faults = None, 0, 0
    for line in _lines(sys.stdin.buffer) if sys.stdin else ():
        if line is not None and not line.strip():
            continue
        answer: dict[str, Any] = {}
        try:
            position = _parse(line)
            if "id" in position:
                answer["id"] = position["id"]
            current = _settings_of(position, latest)
            answer |= _move(position, current, args.level)
            latest = current
        except (CommandError, RecordError) as error:
            answer |= {"type": "error", "error": str(error)}
            faults += 1
        lines += 1
        print(json.dumps(answer), flush=True)
    if faults:
        raise CommandError(f"{faults:,} of {lines:,} lines got an error instead of a move")
    return 0


def _lines(stream: BinaryIO) -> Iterator[bytes | None]:
    """Yields each line, or None for one that is too long, which is skipped in chunks."""
    limit = LONGEST_LINE_MB * 2**20
    while line := stream.readline(limit + 1):
        yield line if len(line) <= limit else None
        while len(line) > limit and not line.endswith(b"\n"):
            line = stream.readline(limit + 1)


def _parse(line: bytes | None) -> dict[str, Any]:
    from maps.decoding import decode

    def refuse(constant: str) -> None:
        raise ValueError(f"{constant} is no number")

    if line is None:
        raise CommandError(f"the line is over {LONGEST_LINE_MB} MB, too long for a position")
    decoded = decode(line)
    if not decoded.is_exact:
        raise CommandError("the line is not UTF-8 text")
    try:
        position = json.loads(decoded.text, parse_constant=refuse)
    except RecursionError:
        raise CommandError("the line is nested too deeply") from None
    except ValueError as error:
        raise CommandError(f"the line is not JSON: {error}") from None
    if not isinstance(position, dict):
        raise CommandError("a position should be a JSON object")
    if not isinstance(position.get("id"), str | int | None):
        raise CommandError("position.id should be text or a whole number")
    return position


def _settings_of(position: dict[str, Any], latest: _Settings | None) -> _Settings:
    from engine.notation import board_from_json

    map_json, options_json = position.get("map"), position.get("options")
    if map_json is None and options_json is None and latest:
        return latest
    options_json = {} if options_json is None else options_json
    if latest and map_json in (None, latest.map_json):
        return _Settings(latest.map_json, latest.board, latest.default_rules, options_json)
    if map_json is None:
        raise CommandError('the first position needs a "map"')
    if isinstance(map_json, str):
        game_map = load_map(map_json)
        return _Settings(map_json, game_map.board, game_map.default_rules, options_json)
    return _Settings(map_json, board_from_json(map_json), Options().rules, options_json)


def _move(position: dict[str, Any], settings: _Settings, usual_level: str) -> dict[str, Any]:
    from engine.cpu import choose, choose_last_move
    from engine.notation import FORTIFY, move_to_json, options_from_json, view_from_json
    from engine.record.shapes import one_of

    level = usual_level if position.get("level") is None else position["level"]
    one_of(tuple(Level))(level, "position.level")
    options = options_from_json(settings.options_json, settings.default_rules)
    view = view_from_json(position, settings.board, options)
    # Seeded from the position, so that the same position always gets the same move.
    rng = Random(ascii((view.seat, view.owner, view.armies)))
    mover = choose_last_move if position["phase"] == FORTIFY else choose
    return move_to_json(mover(view, Level(level), rng), view)
