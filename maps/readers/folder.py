"""Reads a map from disk, together with the picture in its folder."""

from pathlib import Path

from maps.errors import MapError
from maps.readers import conquest, domination, own
from maps.readers.bundle import PICTURE_ENDINGS, closest_name
from maps.readers.limits import MOST_TEXT_BYTES, MOST_UPLOAD_BYTES
from maps.readers.text import read_document
from maps.readers.upload import Imported, read_upload


def read_path(path: Path) -> Imported:
    """Reads a zip, a map's text file, or the SVG of a map in our own format."""
    try:
        data = _contents(path)
        beside = [(each.name, _contents(each)) for each in _companions(path, data)]
    except OSError as error:
        raise MapError(f"Cannot read {error.filename or path}: {error.strerror}.") from error
    return read_upload(path.name, data, *beside)


def _contents(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(MOST_UPLOAD_BYTES + 1)


def _companions(path: Path, data: bytes) -> list[Path]:
    """Finds the map's other file in the folder's listing, so that no name can escape the folder."""
    if path.suffix.lower() == ".svg":
        return _first_beside(path, [f"{path.stem}.txt"], (".txt", ".map"))
    document = read_document(path.name, data[:MOST_TEXT_BYTES])
    if own.is_own(document):
        return _first_beside(path, [own.picture_named(document), f"{path.stem}.svg"], (".svg",))
    if domination.is_domination(document):
        names = [domination.picture_named(document), f"{path.stem}_map.gif"]
    elif conquest.is_conquest(document):
        names = [conquest.picture_named(document), f"{path.stem}.bmp"]
    else:
        return []
    return _first_beside(path, names, PICTURE_ENDINGS)


def _first_beside(path: Path, names: list[str], endings: tuple[str, ...]) -> list[Path]:
    files = sorted(
        each for each in path.parent.iterdir() if each.suffix.lower() in endings and each.is_file()
    )
    found = (closest_name(name, [each.name for each in files], uploaded=False) for name in names)
    return [files[at] for at in found if at is not None][:1]
