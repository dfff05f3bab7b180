"""How long a review takes, with one seat's costliest turn. A worker is given 60 s.

python benchmarks/review_speed.py
"""

import pickle
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from multiprocessing import get_context

from replay_speed import map_named, restless_game

from bot.tables.tables import REVIEW_SECONDS
from engine.review import review

CASES = (("world", 100), ("grand-world", 1800), ("made-500", 1800))


def timed(record: bytes) -> float:
    """Pickling counts, since a worker has to do it too."""
    began = time.process_time()
    pickle.dumps(review(pickle.loads(record), 0))
    return time.process_time() - began


def main() -> int:
    longest = 0.0
    for name, turns in CASES:
        record = replace(restless_game(map_named(name), turns), seed="ended")
        with ProcessPoolExecutor(1, get_context("spawn")) as worker:
            seconds = worker.submit(timed, pickle.dumps(record)).result()
        print(
            f"{name}: {turns:,} turns, {len(record.events):,} events, {seconds:.1f} s", flush=True
        )
        longest = max(longest, seconds)
    return int(longest > REVIEW_SECONDS)


if __name__ == "__main__":
    sys.exit(main())
