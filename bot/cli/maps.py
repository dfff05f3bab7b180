"""`marchlands maps`: listing, describing, drawing and building the maps."""

import argparse
import json
from pathlib import Path
from typing import TYPE_CHECKING

from bot.cli.arguments import MAP_HELP, Commands, add_json_flag, load_map
from bot.cli.errors import CommandError
from bot.cli.files import require_png, write_file
from bot.cli.progress import progress_line

if TYPE_CHECKING:
    from maps import GameMap


def add_parser(commands: Commands) -> None:
    parser = commands.add_parser("maps", help="list, show or build the maps")
    actions = parser.add_subparsers(title="actions", metavar="{list,show,build}", required=True)

    listing = actions.add_parser("list", help="name the built-in maps")
    add_json_flag(listing)
    listing.set_defaults(run=run_list)

    show = actions.add_parser("show", help="describe a map, or draw it")
    show.add_argument("map", metavar="ID_OR_FILE", help=MAP_HELP)
    show.add_argument("-o", "--output", type=Path, metavar="FILE.png", help="draw the map here")
    add_json_flag(show)
    show.set_defaults(run=run_show)

    build = actions.add_parser("build", help="rebuild the built-in maps from their sources")
    build.add_argument(
        "-o", "--output", type=Path, metavar="DIR", help="default: over the built-in maps"
    )
    add_json_flag(build)
    build.set_defaults(run=run_build)


def run_list(args: argparse.Namespace) -> int:
    from maps import DEFAULT_MAP, builtin_ids

    rows = [
        {
            "id": game_map.id,
            "name": game_map.name,
            "territories": len(game_map.board.territories),
            "regions": len(game_map.board.regions),
            "rules": game_map.default_rules,
            "default": game_map.id == DEFAULT_MAP,
        }
        for game_map in map(load_map, builtin_ids())
    ]
    if args.json:
        print(json.dumps(rows))
        return 0
    for row in rows:
        line = "{id:<6} {name}: {territories} territories, {regions} regions, {rules} rules"
        print(line.format(**row) + (" (default)" if row["default"] else ""))
    return 0


def run_show(args: argparse.Namespace) -> int:
    if args.output:
        require_png(args.output)
    game_map = load_map(args.map)
    if args.output:
        from render import draw_map

        write_file(args.output, draw_map(game_map))
    if args.json:
        about = {
            "name": game_map.name,
            "rules": game_map.default_rules,
            "round_limit": game_map.round_limit,
        }
        board = game_map.board.to_json()
        # The board's keys appear at the top level, and again under "map" as in a record.
        print(json.dumps({**board, **about, "map": board, "warnings": game_map.warnings}))
    else:
        print(f"Wrote {args.output}" if args.output else _describe(game_map))
        for warning in game_map.warnings:
            print(f"Warning: {warning}")
    return 0


def _describe(game_map: "GameMap") -> str:
    board = game_map.board
    lines = [
        f"{game_map.name} ({game_map.id}): {game_map.description}".removesuffix(": "),
        f"{len(board.territories)} territories, {len(board.regions)} regions, "
        f"{game_map.default_rules} rules",
    ]
    for region in board.regions.values():
        lines += ["", f"{region.name} {region.bonus:+}"]
        for member in board.members[region.id]:
            territory = board.territories[member]
            borders = ", ".join(
                board.territories[each].name
                + (" (one way)" if game_map.is_one_way(member, each) else "")
                for each in board.borders[member]
            )
            lines.append(f"  {territory.name} ({territory.code}): {borders}")
    return "\n".join(lines)


def run_build(args: argparse.Namespace) -> int:
    from maps import MapError
    from maps.build import build_all

    try:
        with progress_line() as show:
            written = build_all(args.output, lambda map_id: show(f"Building {map_id}"))
    except MapError as error:
        raise CommandError(str(error)) from error
    paths = list(map(str, written))
    print(json.dumps(paths) if args.json else "\n".join(f"Wrote {path}" for path in paths))
    return 0
