"""Reads an uploaded map in a sandboxed child process with time and memory limits."""

import json
import logging
import os
import pickle
import signal
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from engine.translation import N_, _, catalogue, number
from maps.errors import MapError
from maps.game_map import GameMap
from maps.readers import limits
from maps.readers.bundle import File

OUT_OF_MEMORY = 3
"""The child's exit code."""
UNFORESEEN = N_("the map reader failed on it, for a reason that was not foreseen.")
MOST_LATE_IMPORTS = 4
_LIBRARIES = {*sys.stdlib_module_names, "PIL", "cairocffi", "cairosvg", "numpy", "shapely"}
_INHERITED_VARIABLES = ("PATH", "LD_LIBRARY_PATH", "DYLD_FALLBACK_LIBRARY_PATH", "SYSTEMROOT")
"""The environment variables needed to find libraries. The child must not get the bot's token."""

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Imported:
    game_map: GameMap

    @property
    def warnings(self) -> list[str]:
        """The map's warnings as plain text, not escaped for any markup."""
        return list(self.game_map.warnings)


def read_upload(filename: str, data: bytes, *more_files: tuple[str, bytes]) -> Imported:
    """Reads a zip, or a map's text and picture in any order. Blocks. Raises only `MapError`."""
    files = [(filename, data), *more_files]
    name = File(filename, data).name
    check_upload_size(name, sum(len(content) for _, content in files))
    if len(files) > limits.MOST_FILES:
        raise MapError(
            _("{file}: that is over the limit of {limit} files.").format(
                file=name, limit=limits.MOST_FILES
            )
        )
    modules: list[str] = []
    while len(modules) <= MOST_LATE_IMPORTS:
        answer = json.loads(_ask_child(name, pickle.dumps((files, catalogue.get())), modules))
        if "refusal" in answer:
            raise MapError(answer["refusal"])
        if "map" in answer:
            return Imported(GameMap.from_text(answer["map"]))
        log.info("The map reader starts over, with the module %r.", answer["needs"])
        modules.append(answer["needs"])
        if answer["needs"].partition(".")[0] not in _LIBRARIES:
            break
    raise MapError(f"{name}: {UNFORESEEN}")


def check_upload_size(name: str, size: int) -> None:
    """Raises `MapError` if an upload is too large. Can be called before downloading it."""
    if size > limits.MOST_UPLOAD_BYTES:
        most = limits.MOST_UPLOAD_BYTES // limits.MIB
        raise MapError(
            _("{file}: a map's files may be {limit} MiB in all, and these are more.").format(
                file=name, limit=most
            )
        )


def _ask_child(name: str, request: bytes, modules: list[str]) -> bytes:
    caps = (str(limits.MOST_CPU_SECONDS), str(limits.MOST_MEMORY_BYTES))
    too_slow = _("{file}: reading it takes too long. The limit is {limit} seconds.").format(
        file=name, limit=limits.MOST_CPU_SECONDS
    )
    try:
        with TemporaryDirectory(prefix="marchlands-map-") as folder:
            child = subprocess.run(
                [sys.executable, "-P", "-m", "maps.readers.child", *caps, *modules],
                input=request,
                capture_output=True,
                cwd=folder,
                env=_environment(),
                timeout=limits.MOST_SECONDS,
                check=False,
            )
    except subprocess.TimeoutExpired as error:
        raise MapError(too_slow) from error
    except OSError as error:
        raise MapError(
            _("{file}: the map reader could not start ({strerror}).").format(
                file=name, strerror=error.strerror
            )
        ) from error
    if child.returncode == 0:
        return child.stdout
    if sys.platform != "win32" and child.returncode == -signal.SIGXCPU:
        raise MapError(too_slow)
    if child.returncode == OUT_OF_MEMORY:
        most = limits.MOST_MEMORY_BYTES // limits.MIB
        raise MapError(
            _("{file}: reading it takes over the limit of {limit} MiB of memory.").format(
                file=name, limit=number(most)
            )
        )
    stderr = child.stderr.decode(errors="replace")[-2000:]
    log.info("The map reader ended with code %s: %s", child.returncode, stderr)
    raise MapError(f"{name}: {UNFORESEEN}")


def _environment() -> dict[str, str]:
    return {
        **{key: os.environ[key] for key in _INHERITED_VARIABLES if key in os.environ},
        "PYTHONPATH": os.pathsep.join(str(Path(each).resolve()) for each in sys.path),
        # Each of numpy's threads would reserve memory, and none is needed.
        "OPENBLAS_NUM_THREADS": "1",
    }
