"""The sandbox of the process that reads an upload: resource limits, no files and no network."""

import sys
from collections.abc import Collection
from contextlib import suppress
from importlib import import_module

from maps.readers.limits import MOST_CPU_SECONDS, MOST_MEMORY_BYTES

if sys.platform != "win32":
    import resource

_FORBIDDEN_EVENTS = ("open", "socket.", "subprocess.", "os.", "shutil.", "urllib.", "ctypes.dlopen")


def cap_time_and_memory(seconds: int = MOST_CPU_SECONDS, memory: int = MOST_MEMORY_BYTES) -> None:
    _limit("RLIMIT_CORE", 0)
    # The extra second lets SIGXCPU end the process, which tells the parent the cause.
    _limit("RLIMIT_CPU", seconds, grace=1)
    _limit("RLIMIT_AS", memory)


class LateImport(BaseException):
    """An import inside the sandbox. It is a BaseException so that libraries cannot swallow it."""


class _NoMoreImports:
    def __init__(self, absent: Collection[str]) -> None:
        self._absent = absent

    def find_spec(self, name: str, *_: object, **__: object) -> None:
        raise ModuleNotFoundError(name=name) if name in self._absent else LateImport(name)


def seal(needed: Collection[str] = ()) -> None:
    """Imports the `needed` modules, then forbids imports and opening files or sockets."""
    for module in needed:
        with suppress(ImportError):
            import_module(module)
    sys.meta_path.insert(0, _NoMoreImports(needed))
    # The rlimits cover C libraries too. The audit hook covers Windows, which has no rlimits.
    _limit("RLIMIT_NOFILE", 0)
    _limit("RLIMIT_FSIZE", 0)
    _limit("RLIMIT_NPROC", 0)
    sys.addaudithook(_refuse_io)


def _refuse_io(event: str, _: tuple[object, ...]) -> None:
    if event.startswith(_FORBIDDEN_EVENTS):
        raise PermissionError(f"{event} is not allowed while a map is read")


def _limit(name: str, value: int, grace: int = 0) -> None:
    if sys.platform != "win32":
        # Fails if a lower limit is already set, and on macOS for memory.
        with suppress(ValueError):
            resource.setrlimit(getattr(resource, name), (value, value + grace))
