"""A long run of the tests' random play: moves, deadlines, queues and restarts, on every map.

    python benchmarks/stateful.py [--examples 1000] [--steps 50] [--seed 1]

If a game gets stuck, a record does not verify or an error is logged, it prints the steps that led
there and exits with 1.
"""

import argparse
import sys
from functools import partial
from pathlib import Path

from hypothesis import Phase, seed, settings
from hypothesis.stateful import run_state_machine_as_test

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from maps import builtin_ids
from tests.bot.tables.random_play import SETTINGS, RandomPlay


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--examples", type=int, default=1000)
    parser.add_argument("--steps", type=int, default=50, help="at most, in each example")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--shrink", action="store_true", help="look for the shortest failure")
    options = parser.parse_args()
    long = settings(
        SETTINGS,
        max_examples=options.examples,
        stateful_step_count=options.steps,
        phases=[Phase.generate, Phase.shrink] if options.shrink else [Phase.generate],
    )
    machine = partial(RandomPlay, list(builtin_ids()))
    try:
        run_state_machine_as_test(seed(options.seed)(machine), settings=long)
    finally:
        for name, count in sorted(RandomPlay.counts.items()):
            print(f"{name}: {count}")


if __name__ == "__main__":
    main()
