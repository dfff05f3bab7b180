"""Shows a progress line on stderr, if that is a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def progress_line() -> Iterator[Callable[[str], None]]:
    """Yields a function that replaces the line's text. The line is cleared at the end."""
    width = 0

    def show(text: str) -> None:
        nonlocal width
        if sys.stderr.isatty():
            width = max(width, len(text))
            print(f"\r{text:{width}}\r", end="", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        show("")
