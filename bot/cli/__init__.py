"""The `marchlands` command. Exit codes: 0 for success, 1 for a refusal, 2 for misuse."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from typing import Any, NoReturn

from bot.cli import advise, backup, demo, doctor, maps, odds, render, review, run, simulate, verify
from bot.cli.errors import CommandError

COMMANDS = (run, doctor, backup, demo, simulate, odds, advise, render, review, verify, maps)
"""Each has `add_parser(commands)`, which sets `run`. Heavy imports wait until `run` is called."""

REFUSED = 1
MISUSED = 2
# The shell's exit codes for SIGINT and SIGPIPE.
INTERRUPTED = 130
PIPE_CLOSED = 141


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(MISUSED, f"{self.prog}: {_one_line(message)} (see {self.prog} --help)\n")


class _ShowVersion(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: Any, **__: Any) -> None:
        from importlib.metadata import version

        print(f"marchlands {version('marchlands')}")
        parser.exit()


def build_parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="marchlands", description="A world-conquest board game for Discord.")
    parser.add_argument("--version", action=_ShowVersion, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for command in COMMANDS:
        command.add_parser(commands)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Escape characters that the terminal cannot encode, rather than fail.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        code = _dispatch(argv)
        sys.stdout.flush()
    except CommandError as error:
        return _fail(str(error), REFUSED)
    except KeyboardInterrupt:
        return _fail("interrupted", INTERRUPTED)
    except BrokenPipeError:
        _drop_output()
        return PIPE_CLOSED
    except OSError as error:
        _drop_output()
        where = f"{error.filename}: " if error.filename else ""
        return _fail(f"{where}{error.strerror or error}", REFUSED)
    return code


def _dispatch(argv: Sequence[str] | None) -> int:
    try:
        args = build_parser().parse_args(argv)
    except SystemExit as stop:
        return MISUSED if stop.code else 0
    code: int = args.run(args)
    return code


def _fail(message: str, code: int) -> int:
    print(f"marchlands: {_one_line(message)}", file=sys.stderr)
    return code


def _one_line(message: str) -> str:
    """Blanks out line breaks and terminal escapes, which a message may quote from a file."""
    return "".join(each if each.isprintable() else " " for each in message)


def _drop_output() -> None:
    """Discards a broken stdout, so that Python does not report the error again at exit."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
