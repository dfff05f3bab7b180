"""`marchlands backup` and `marchlands restore`."""

import argparse
import asyncio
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
    from bot.tables.storage.backups import back_up
    from bot.tables.storage.database import DatabaseError

    try:
        contents = back_up(load_settings().database, args.file)
    except (SettingsError, DatabaseError) as error:
        raise CommandError(str(error)) from error
    summary = {"file": str(args.file), "games": contents.games, "bytes": args.file.stat().st_size}
    told = "Wrote {file}. Games: {games:,}; bytes: {bytes:,}".format_map(summary)
    print(json.dumps(summary) if args.json else told)
    return 0


def run_restore(args: argparse.Namespace) -> int:
    from bot.running.restoring import catch_up
    from bot.running.startup import only_process
    from bot.settings import SettingsError, load_settings
    from bot.tables.storage.backups import hand_back, restore
    from bot.tables.storage.database import DatabaseError, NotSaved

    try:
        database = load_settings().database.absolute()
        with only_process(database):
            kept = restore(args.file, database)
            try:
                since = asyncio.run(catch_up(database, kept))
            finally:
                hand_back(database, kept)
    except (SettingsError, DatabaseError) as error:
        raise CommandError(str(error)) from error
    except NotSaved as error:
        raise CommandError(f"restored, but the players could not be told ({error})") from error
    print(f"Restored {database}.")
    print(
        f"The one that was there is now {kept}. Delete it once all is well."
        if kept
        else "There was none before. If the bot's is elsewhere, set MARCHLANDS_DATABASE."
    )
    if since is None:
        print("Whoever has used /forgetme since the backup is back in it, and must use it again.")
    elif since.ended:
        numbers = ", ".join(map(str, sorted(since.ended)))
        print(f"Open again, with their seeds made public: game {numbers}. The players are told.")
    return 0
