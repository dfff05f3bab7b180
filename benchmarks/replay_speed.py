"""How long a time-lapse takes to draw, and how large it is. A 100-turn game may take 3 s.

python benchmarks/replay_speed.py [--json]
"""

import argparse
import json
import pickle
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from io import BytesIO
from multiprocessing import get_context
from random import Random

from boards import made_up_board
from PIL import Image

from engine.actions import Blitz, EndTurn, Occupy, Place, Trade
from engine.events import Event
from engine.options import Options, Player
from engine.play import play
from engine.position import Phase
from engine.record import Record, make_record
from engine.setup import start
from engine.state import State
from maps import GameMap, load_builtin
from maps.readers.bare_board import map_for_board
from render import draw_timelapse

TARGET_TURNS, TARGET_SECONDS = 100, 3
CASES = (
    ("world", 100),
    ("africa", 100),
    ("grand-world", 100),
    ("grand-world", 1800),
    ("made-255", 1800),
    ("made-500", 1800),
)
NAMES = ("Ada", "Brass", "Chen", "Daphne", "Emil", "Farah")
BLITZES_PER_TURN = 5
SPARED = 3
"""Nobody attacks a seat with so few territories, so that the game lasts as long as is asked."""


def restless_game(game_map: GameMap, turns: int) -> Record:
    """Six seats that attack every turn. CPUs would finish long before 300 rounds."""
    rng = Random("replay-speed")
    state, events = start(game_map.board, Options(), [Player(name) for name in NAMES], "replay")
    for _ in range(turns):
        events += _restless_turn(state, rng)
    return make_record(state, events[:-1])


def _restless_turn(state: State, rng: Random) -> list[Event]:
    seat, events = state.seat, []
    while state.must_trade:
        events += play(state, seat, Trade())
    events += play(state, seat, Place(rng.choice(state.territories_of(seat))))
    for _ in range(BLITZES_PER_TURN):
        prey = [each for each in range(len(NAMES)) if len(state.territories_of(each)) > SPARED]
        fronts = [
            (source, target)
            for source in state.territories_of(seat)
            for target in state.board.borders[source]
            if state.owner[target] in prey
            and state.owner[target] != seat
            and state.armies[source] > state.armies[target]
        ]
        if fronts:
            source, target = rng.choice(fronts)
            events += play(state, seat, Blitz(source=source, target=target))
        if state.phase is Phase.OCCUPY:
            events += play(state, seat, Occupy())
    return events + play(state, seat, EndTurn())


def timed(arguments: bytes) -> tuple[float, bytes]:
    """Unpickling counts, since a worker has to do it too."""
    began = time.process_time()
    film = draw_timelapse(*pickle.loads(arguments))
    return time.process_time() - began, film


def map_named(name: str) -> GameMap:
    if name.startswith("made-"):
        return map_for_board(made_up_board(int(name.removeprefix("made-")), Random(name)))
    return load_builtin(name)


def measure(name: str, turns: int) -> dict[str, object]:
    game_map = map_named(name)
    record = restless_game(game_map, turns)
    # A new process each time, as the bot's may be: nothing is cached there.
    with ProcessPoolExecutor(1, get_context("spawn")) as worker:
        seconds, film = worker.submit(timed, pickle.dumps((game_map, record))).result()
    return {
        "map": name,
        "turns": turns,
        "events": len(record.events),
        "frames": getattr(Image.open(BytesIO(film)), "n_frames", 1),
        "cpu_seconds": round(seconds, 2),
        "mib": round(len(film) / 2**20, 2),
        "missed": turns == TARGET_TURNS and seconds > TARGET_SECONDS,
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true")
    args = parser.parse_args()
    results = []
    for case in CASES:
        results.append(measure(*case))
        if not args.json:
            print(", ".join(f"{key} {value}" for key, value in results[-1].items()), flush=True)
    if args.json:
        print(json.dumps(results))
    return int(any(result["missed"] for result in results))


if __name__ == "__main__":
    sys.exit(main())
