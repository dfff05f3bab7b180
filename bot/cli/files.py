"""Reading records as people save them, and writing what a command makes."""

import json
from pathlib import Path
from typing import TYPE_CHECKING

from bot.cli.errors import CommandError

if TYPE_CHECKING:
    from engine.record import Record

LARGEST_RECORD_MB = 256


def read_record(path: Path) -> "Record":
    from engine.record import Record, RecordError

    limit = LARGEST_RECORD_MB * 2**20
    try:
        with path.open("rb") as file:
            raw = file.read(limit + 1)
    except OSError as error:
        raise CommandError(f"cannot read {path}: {error.strerror}") from error
    if len(raw) > limit:
        raise CommandError(f"{path} is over {LARGEST_RECORD_MB} MB, too large for a game record")
    try:
        return Record.from_json(_parse(raw, path))
    except RecordError as error:
        raise CommandError(f"{path}: {error}") from error


def _parse(raw: bytes, path: Path) -> object:
    try:
        # Tells UTF-8, UTF-16 and UTF-32 apart, with a byte-order mark or without.
        text = raw.decode(json.detect_encoding(raw))
    except UnicodeDecodeError as error:
        raise CommandError(f"{path} is not Unicode text: save the record as UTF-8") from error
    if not text.strip():
        raise CommandError(f"{path} is empty")
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise CommandError(f"{path} is not valid JSON: {error.msg} ({where})") from error
    except (ValueError, RecursionError) as error:
        raise CommandError(f"{path} has a number too long or nesting too deep to read") from error


def require_png(path: Path) -> None:
    if path.suffix.lower() != ".png":
        raise CommandError(f"cannot write {path}: pictures are PNG, so its name must end in .png")


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise CommandError(f"cannot make the folder {path}: {error.strerror}") from error


def write_file(path: Path, content: bytes) -> None:
    try:
        path.write_bytes(content)
    except OSError as error:
        raise CommandError(f"cannot write {path}: {error.strerror}") from error
