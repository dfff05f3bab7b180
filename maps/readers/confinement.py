"""What the child process gives up before it looks at an upload."""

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
    # The grace lets the process die of SIGXCPU, by which its parent knows the cause.
    _limit("RLIMIT_CPU", seconds, grace=1)
    _limit("RLIMIT_AS", memory)


class LateImport(BaseException):
    """A library wants a module after the seal. No `except Exception` of its own may hide that."""


class _NoMoreImports:
    def __init__(self, absent: Collection[str]) -> None:
        self._absent = absent

    def find_spec(self, name: str, *_: object, **__: object) -> None:
        raise ModuleNotFoundError(name=name) if name in self._absent else LateImport(name)


def seal(needed: Collection[str] = ()) -> None:
    """Imports what will be needed. From then on, no file or socket can be opened."""
    for module in needed:
        with suppress(ImportError):
            import_module(module)
    sys.meta_path.insert(0, _NoMoreImports(needed))
    # The system's limits bind C libraries too. The hook also holds on Windows, which has none.
    _limit("RLIMIT_NOFILE", 0)
    _limit("RLIMIT_FSIZE", 0)
    _limit("RLIMIT_NPROC", 0)
    sys.addaudithook(_refuse_outside_world)


def _refuse_outside_world(event: str, _: tuple[object, ...]) -> None:
    if event.startswith(_FORBIDDEN_EVENTS):
        raise PermissionError(f"{event} is not allowed while a map is read")


def _limit(name: str, value: int, grace: int = 0) -> None:
    if sys.platform != "win32":
        # Refused where a lower limit is in force already, and by macOS for memory.
        with suppress(ValueError):
            resource.setrlimit(getattr(resource, name), (value, value + grace))
