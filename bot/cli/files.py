"""Reads game records, gzipped or not and in any Unicode encoding, and writes output files."""

import gzip
import json
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from bot.cli.errors import CommandError

if TYPE_CHECKING:
    from engine.record import Record

LARGEST_RECORD_MB = 64
MOST_RECORD_VALUES = 8_000_000
"""Both limits are about twice what 300 rounds of six seats need. Values are counted too, because
a file of many tiny ones would exhaust memory well within the size limit."""
GZIP_SIGNATURE = b"\x1f\x8b"


def read_record(path: Path) -> "Record":
    from engine.record import Record, RecordError

    try:
        return Record.from_json(read_json(path))
    except RecordError as error:
        raise CommandError(f"{path}: {error}") from error


def _content_of(path: Path) -> bytes:
    limit = LARGEST_RECORD_MB * 2**20
    try:
        with path.open("rb") as file:
            # /export gzips the record of a long game.
            is_packed = file.peek().startswith(GZIP_SIGNATURE)
            raw = (gzip.GzipFile(fileobj=file) if is_packed else file).read(limit + 1)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise CommandError(f"{path} is a damaged gzip file: download it again") from error
    except OSError as error:
        raise CommandError(f"cannot read {path}: {error.strerror}") from error
    if len(raw) > limit:
        raise CommandError(f"{path} is over {LARGEST_RECORD_MB} MB, too large for a game record")
    return raw


def read_json(path: Path, make_object: Callable[[list[Any]], object] | None = None) -> Any:
    from maps.decoding import NOT_TEXT, decode

    raw = _content_of(path)
    if sum(map(raw.count, b",[{")) > MOST_RECORD_VALUES:
        raise CommandError(
            f"{path} holds over {MOST_RECORD_VALUES:,} values, too many for a game record"
        )
    decoded = decode(raw)
    text = decoded.text
    # A wrongly guessed encoding would alter players' names, and with them the digest.
    if decoded.guess:
        raise CommandError(f"{path} is not Unicode text: save the record as UTF-8")
    if decoded is NOT_TEXT:
        raise CommandError(f"{path} is not text: a record is a .json or .json.gz file")
    if decoded.is_broken:
        raise CommandError(f"{path} is cut short or is not Unicode text: download it again")
    if not text.strip():
        raise CommandError(f"{path} is empty")
    try:
        return json.loads(text, object_pairs_hook=make_object)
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
