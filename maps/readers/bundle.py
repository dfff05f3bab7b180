"""The files of one upload. They stay in memory, so no name in a zip is ever used as a path."""

import re
import unicodedata
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from io import BytesIO

from engine.translation import _, number
from maps.errors import MapError
from maps.readers.limits import MIB, MOST_FILES, MOST_UNPACKED_BYTES
from maps.readers.text import shortened

PICTURE_ENDINGS = (".bmp", ".gif", ".png", ".jpg", ".jpeg")
_ZIP_MARKS = (b"PK\x03\x04", b"PK\x05\x06")
_ENCRYPTED = 1


@dataclass(frozen=True, slots=True)
class File:
    path: str
    data: bytes

    @property
    def name(self) -> str:
        return shortened(base_name(self.path), 100) or _("the file")

    @property
    def stem(self) -> str:
        return self.name.rpartition(".")[0] or self.name

    @property
    def folder(self) -> str:
        return self.path.removesuffix(base_name(self.path))

    def ends_in(self, *endings: str) -> bool:
        return self.path.lower().endswith(endings)


def base_name(path: str) -> str:
    return re.split(r"[/\\]", path)[-1]


def closest_name(wanted: str, names: Sequence[str], uploaded: bool = True) -> int | None:
    """The index of the best match for `wanted`, allowing for renaming by Discord or an editor.

    With `uploaded`, names garbled by a zip tool match too. That is unsafe in a folder of many maps,
    where it could pick another map's picture.
    """
    wanted = base_name(wanted.strip().strip('"'))
    keys: list[Callable[[str], str]] = [str, _normalised, _normalised_stem]
    for key in [*keys, _ascii_only] if uploaded else keys:
        for at, name in enumerate(names):
            if key(wanted) and key(base_name(name)) == key(wanted):
                return at
    return None


def _normalised(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold().replace("_", " ").replace("'", "")


def _normalised_stem(name: str) -> str:
    return _normalised(name).rpartition(".")[0]


def _ascii_only(name: str) -> str:
    return re.sub(r"[^a-z0-9.]", "", _normalised(name))


def companion(files: Iterable[File], of: File, named: str, *endings: str) -> File | None:
    """The file that a map names, looked for first in the map's own folder."""
    fitting = [each for each in files if each.ends_in(*endings)]
    fitting.sort(key=lambda each: each.folder != of.folder)
    at = closest_name(named, [each.path for each in fitting])
    return None if at is None else fitting[at]


def unpacked(uploaded: Iterable[File]) -> list[File]:
    files: list[File] = []
    for file in uploaded:
        if file.data.startswith(_ZIP_MARKS) or file.ends_in(".zip"):
            files += _unzip(file, MOST_UNPACKED_BYTES - sum(len(each.data) for each in files))
        else:
            files.append(file)
    return files


def _unzip(file: File, room: int) -> list[File]:
    try:
        with zipfile.ZipFile(BytesIO(file.data)) as archive:
            return list(_members(archive, file.name, room))
    except (MapError, MemoryError):
        raise
    except NotImplementedError as error:
        raise MapError(
            _("{file}: it is packed in an unusual way. Zip it again.").format(file=file.name)
        ) from error
    except Exception as error:  # Each of zipfile's decompressors has errors of its own.
        raise MapError(
            _("{file}: it is not a zip file, or it is damaged.").format(file=file.name)
        ) from error


def _members(archive: zipfile.ZipFile, name: str, room: int) -> Iterator[File]:
    members = [each for each in archive.infolist() if _is_content(each.filename)]
    if len(members) > MOST_FILES:
        raise MapError(
            _("{file}: it holds {number} files, and the limit is {limit}.").format(
                file=name, number=number(len(members)), limit=MOST_FILES
            )
        )
    if sum(each.file_size for each in members) > room:
        raise MapError(
            _("{file}: it unpacks to over the limit of {limit} MiB.").format(
                file=name, limit=MOST_UNPACKED_BYTES // MIB
            )
        )
    for member in members:
        if member.flag_bits & _ENCRYPTED:
            raise MapError(
                _("{file}: it has a password. Zip it again without one.").format(file=name)
            )
        with archive.open(member) as stream:
            yield File(member.filename, stream.read(member.file_size))


def _is_content(path: str) -> bool:
    """False for folders and for the metadata that macOS adds to a zip."""
    return bool(base_name(path)) and not base_name(path).startswith("._") and "__MACOSX" not in path
