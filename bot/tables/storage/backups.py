"""Inspects, backs up and restores a database file, from outside the bot."""

import os
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from tempfile import mkstemp

from bot.tables.storage.database import (
    APPLICATION_ID,
    IS_OPEN,
    DatabaseError,
    migrations,
    remedy_for,
)

STUCK_SINCE_FORMAT = 8
_STUCK = "SELECT id FROM games WHERE stuck_at NOT NULL"


@dataclass(frozen=True, slots=True)
class Contents:
    games: int
    open_games: int
    set_aside: list[int]
    """Unreadable games, including those that the bot has not noticed yet."""
    upgrades_due: int
    """Below 0 if a newer release wrote it, and then nothing is counted."""
    stuck: list[int] = field(default_factory=list)


@contextmanager
def _reading(path: Path) -> Iterator[sqlite3.Connection]:
    if not path.is_file():
        raise DatabaseError(f"there is no database at {path.absolute()}")
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=rw", uri=True)) as connection:
            connection.execute("PRAGMA query_only = ON")
            if connection.execute("PRAGMA application_id").fetchone() != (APPLICATION_ID,):
                raise DatabaseError(f"{path} is not a Marchlands database")
            yield connection
    except sqlite3.Error as error:
        raise DatabaseError(f"{path}: {error}{remedy_for(error)}") from error


def inspect(path: Path, copy_of: Path | None = None) -> Contents:
    """Raises a DatabaseError if the file is damaged."""
    with _reading(path) as connection:
        [(verdict,)] = connection.execute("PRAGMA quick_check(1)")
        if verdict != "ok":
            raise DatabaseError(f"{copy_of or path} is damaged: restore an earlier backup")
        [(version,)] = connection.execute("PRAGMA user_version")
        if version > len(migrations()):
            return Contents(0, 0, [], len(migrations()) - version)
        [(games, open_games)] = connection.execute(
            f"SELECT count(*), count(*) FILTER (WHERE {IS_OPEN}) FROM games"
        )
        aside = connection.execute(
            f"SELECT id FROM games WHERE status = 'set_aside' OR {IS_OPEN}"
            " AND NOT (json_valid(table_json) AND json_valid(coalesce(state_json, '{}')))"
        )
        set_aside, stuck = [each for (each,) in aside], []
        if version >= STUCK_SINCE_FORMAT:
            stuck = [each for (each,) in connection.execute(_STUCK)]
        return Contents(games, open_games, set_aside, len(migrations()) - version, stuck)


def back_up(path: Path, target: Path) -> Contents:
    """Writes a consistent copy. An earlier backup is replaced only once it is checked."""
    if target.resolve() in (
        path.resolve(),
        *(Path(f"{path.resolve()}-{end}") for end in ("wal", "shm")),
    ):
        raise DatabaseError(f"{target} is the live database itself")
    if target.is_dir():
        raise DatabaseError(f"{target} is a folder: name a file in it")
    if target.is_file() and target.stat().st_size:
        try:
            with _reading(target):
                pass
        except DatabaseError as error:
            raise DatabaseError(f"{target} is no earlier backup, so it is left alone") from error
    if not target.parent.is_dir():
        raise DatabaseError(f"there is no folder {target.parent}")
    try:
        handle, name = mkstemp(dir=target.parent, prefix=f".{target.name}.")
    except OSError as error:
        raise DatabaseError(f"cannot write {target}: {error.strerror}") from error
    draft = Path(name)
    try:
        with _reading(path) as live, closing(sqlite3.connect(draft)) as copy:
            live.backup(copy)
            # One file, with no journal beside it to forget.
            copy.execute("PRAGMA journal_mode = DELETE")
        contents = inspect(draft, copy_of=path)
        _sync(handle)
    except BaseException:
        os.close(handle)
        draft.unlink()
        raise
    os.close(handle)
    _rename_durably(draft, target)
    return contents


def restore(backup: Path, path: Path) -> Path | None:
    """The bot must be stopped. Returns where the database that was there has been put."""
    if backup.resolve() == path.resolve():
        raise DatabaseError(f"{backup} is the live database itself")
    if inspect(backup).upgrades_due < 0:
        raise DatabaseError(f"a newer Marchlands wrote {backup}; upgrade this one")
    copy = path.with_name(f"{path.name}.restoring")
    back_up(backup, copy)
    names = (path.with_name(f"{path.name}.replaced-{number}") for number in count(1))
    kept = next(each for each in names if not each.exists()) if path.exists() else None
    # A journal left by a crash belongs to the old file, and would ruin the restored one.
    for ending in ("-wal", "-shm", ""):
        if (old := Path(f"{path}{ending}")).exists():
            old.replace(f"{kept}{ending}") if kept else old.unlink()
    _rename_durably(copy, path)
    return kept


def _sync(handle: int) -> None:
    if sys.platform == "darwin":
        import fcntl

        # There, `fsync` stops at the drive's cache. Some network drives know nothing better.
        with suppress(OSError):
            fcntl.fcntl(handle, fcntl.F_FULLFSYNC)
    os.fsync(handle)


def _rename_durably(source: Path, target: Path) -> None:
    """Renames, and syncs the folder so that it survives a power cut. Windows cannot."""
    source.replace(target)
    if sys.platform != "win32":
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            _sync(folder)
        finally:
            os.close(folder)


def hand_back(path: Path, kept: Path | None) -> None:
    """After a restore by root, gives the files back to the bot's user."""
    if sys.platform != "win32" and os.geteuid() == 0:
        owner = (kept or path.parent).stat()
        for each in (path, Path(f"{path.resolve()}.lock")):
            if each.exists():
                os.chown(each, owner.st_uid, owner.st_gid)
