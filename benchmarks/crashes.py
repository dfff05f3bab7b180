"""Kills the real process with SIGKILL at random moments of busy games, on a stand-in for Discord.

    python benchmarks/crashes.py [--kills 200] [--json]

Every other kill is followed by ten minutes down, for which the clocks are put forward. It exits
with 1 if a move was lost or made twice, a die changed, or a board or a ping was missing or doubled.
"""

import argparse
import asyncio
import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from tests.bot.harness.crashes import put_through


def show_progress(kills: int) -> None:
    if sys.stderr.isatty():
        print(f"{kills} kills", end="\r", file=sys.stderr)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--tables", type=int, default=6)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--json", action="store_true")
    options = vars(parser.parse_args())
    as_json = options.pop("json")
    with TemporaryDirectory() as folder:
        result = asyncio.run(put_through(Path(folder), progress=show_progress, **options))
    if as_json:
        print(json.dumps(result))
    else:
        for name, value in result.items():
            print(f"{name}: {value}")
    return 1 if result["faults"] else 0


if __name__ == "__main__":
    sys.exit(main())
