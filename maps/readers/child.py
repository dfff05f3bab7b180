"""The process that reads an upload: the files on stdin, and one JSON object on stdout."""

import codecs
import json
import pickle
import sys

from engine.translation import catalogue
from maps.catalogue import builtin_ids
from maps.decoding import ENCODINGS, decode
from maps.errors import MapError
from maps.readers.bundle import File
from maps.readers.confinement import LateImport, cap_time_and_memory, seal
from maps.readers.upload import OUT_OF_MEMORY

_LOADED_LATE = (
    "heapq",
    "numpy.ma",
    "encodings.cp437",
    "encodings.latin_1",
    *(f"PIL.{kind}ImagePlugin" for kind in ("Bmp", "Gif", "Png", "Jpeg", "Mpo", "Tiff", "Ppm")),
)
"""Modules that libraries import lazily. If another is needed, the parent restarts the child."""


def main() -> int:
    seconds, memory, *modules = sys.argv[1:]
    cap_time_and_memory(int(seconds), int(memory))
    try:
        # The parent is trusted, so it may send a pickle. The child is not, so it answers in JSON.
        files, language = pickle.load(sys.stdin.buffer)
        catalogue.set(language)
        answer = _answer([File(*each) for each in files], modules)
    except MemoryError:
        return OUT_OF_MEMORY
    sys.stdout.write(json.dumps(answer))
    return 0


def _answer(files: list[File], modules: list[str]) -> dict[str, str]:
    from maps.readers.drawing import has_rasteriser
    from maps.readers.reading import read_files

    builtin_ids()
    # Loading cairo is slow, so look for an SVG first. A zip's file names are not compressed.
    if any(each.ends_in(".svg") or b".svg" in each.data.lower() for each in files):
        has_rasteriser()
    _load_decoders()
    seal([*_LOADED_LATE, *modules])
    try:
        return {"map": read_files(files).to_text()}
    except MapError as error:
        return {"refusal": str(error)}
    except LateImport as late:
        return {"needs": str(late)}


def _load_decoders() -> None:
    """Loads chardet's tables and the codecs now, since the sandbox will forbid it."""
    for encoding in ENCODINGS:
        codecs.lookup(encoding)
    decode("Orléans".encode("cp1252"))


if __name__ == "__main__":
    sys.exit(main())
