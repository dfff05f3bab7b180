"""`marchlands backup` and `marchlands restore`."""

import argparse
import json
from pathlib import Path

from bot.cli.arguments import Commands, add_json_flag
from bot.cli.errors import CommandError


def add_parser(commands: Commands) -> None:
    parser = commands.add_parser(
        "backup",
        help="copy the database, also while the bot runs",
        description="Copies the database of MARCHLANDS_DATABASE as it is at one moment, and checks "
        "the copy. An earlier backup of that name is replaced.",
    )
    parser.add_argument("file", type=Path, metavar="FILE")
    add_json_flag(parser)
    parser.set_defaults(run=run)
    parser = commands.add_parser(
        "restore",
        help="put a backup in the database's place",
        description="Stop the bot first. The database that is replaced is kept beside it.",
    )
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.set_defaults(run=run_restore)


def run(args: argparse.Namespace) -> int:
    from bot.settings import SettingsError, load_settings
    from bot.tables.copies import back_up
    from bot.tables.database import DatabaseError

    try:
        contents = back_up(load_settings().database, args.file)
    except (SettingsError, DatabaseError) as error:
        raise CommandError(str(error)) from error
    summary = {"file": str(args.file), "games": contents.games, "bytes": args.file.stat().st_size}
    told = "Wrote {file}. Games: {games:,}; bytes: {bytes:,}".format_map(summary)
    print(json.dumps(summary) if args.json else told)
    return 0


def run_restore(args: argparse.Namespace) -> int:
    from bot.settings import SettingsError, load_settings
    from bot.starting import only_process
    from bot.tables.copies import restore
    from bot.tables.database import DatabaseError

    try:
        database = load_settings().database
        with only_process(database):
            kept = restore(args.file, database)
    except (SettingsError, DatabaseError) as error:
        raise CommandError(str(error)) from error
    print(f"Restored {database}." + f" The one that was there is now {kept}." * bool(kept))
    return 0
