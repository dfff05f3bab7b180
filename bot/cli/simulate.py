"""`marchlands simulate`: games among CPUs."""

import argparse
import json
import os
import secrets
import signal
import time
from collections.abc import Generator
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Any

from bot.cli.arguments import MAP_HELP, Commands, add_json_flag, load_map
from bot.cli.errors import CommandError
from bot.cli.files import make_folder, write_file
from bot.cli.game_options import add_game_options, game_options, in_words
from bot.cli.progress import progress_line
from engine.options import MAX_SEATS, MIN_SEATS, Level, Options

if TYPE_CHECKING:
    from engine.simulation import Outcome, Series

DEFAULT_GAMES = 100
GAMES_PER_TASK = 4
"""Each task sends the map to a worker. Larger tasks save on that, but delay Ctrl-C."""
TASKS_PER_BATCH = 64
"""Per worker. Queueing a million games at once would fill the memory before the first is played."""


def add_parser(commands: Commands) -> None:
    parser = commands.add_parser(
        "simulate",
        help="play games among CPUs and count the wins",
        description="Plays games among CPUs. The seat order rotates by one with every game.",
    )
    parser.add_argument("--map", metavar="ID_OR_FILE", help=f"{MAP_HELP} (default: world)")
    parser.add_argument(
        "--seats",
        required=True,
        type=_levels,
        metavar="LEVEL,LEVEL,...",
        help=f"{MIN_SEATS} to {MAX_SEATS} of: {', '.join(Level)}",
    )
    parser.add_argument(
        "--games", type=_count, default=DEFAULT_GAMES, metavar="N", help="default: %(default)s"
    )
    parser.add_argument(
        "--seed", type=_seed, help="any text; the same seed plays the same games (default: random)"
    )
    add_game_options(parser)
    parser.add_argument("--records", type=Path, metavar="DIR", help="write each game's record here")
    parser.add_argument(
        "--jobs",
        type=_count,
        nargs="?",
        default=1,
        const=os.cpu_count() or 1,
        metavar="N",
        help="processes to play in, at most one per core (default: 1; without N, every core)",
    )
    add_json_flag(parser)
    parser.set_defaults(run=run)


def _levels(text: str) -> tuple[Level, ...]:
    names = text.lower().replace(",", " ").split()
    for name in names:
        if name not in tuple(Level):
            raise argparse.ArgumentTypeError(f"no level {name!r}: choose from {', '.join(Level)}")
    if not MIN_SEATS <= len(names) <= MAX_SEATS:
        raise argparse.ArgumentTypeError(
            f"a game has {MIN_SEATS} to {MAX_SEATS} seats, not {len(names)}"
        )
    return tuple(map(Level, names))


def _count(text: str) -> int:
    if not text.strip().isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number of 1 or more")
    return int(text)


def _seed(text: str) -> str:
    if not text.isprintable():
        raise argparse.ArgumentTypeError("a seed is printable text")
    return text


def run(args: argparse.Namespace) -> int:
    from engine.events import Victory
    from engine.simulation import Series
    from maps import DEFAULT_MAP

    game_map = load_map(DEFAULT_MAP if args.map is None else args.map)
    options = game_options(args, game_map, len(args.seats))
    seed = secrets.token_hex(4) if args.seed is None else args.seed
    series = Series(game_map.board, options, args.seats, seed, args.records is not None)
    if args.records:
        make_folder(args.records)

    wins, turns, conquests = [0] * len(args.seats), 0, 0
    began = time.perf_counter()
    with progress_line() as show, closing(_outcomes(series, args.games, args.jobs)) as outcomes:
        for number, outcome in enumerate(outcomes, start=1):
            for winner in (outcome.winner, *outcome.teammates):
                wins[winner] += 1
            turns += outcome.turns
            conquests += outcome.reason is not Victory.ROUNDS
            if outcome.record:
                name = f"game-{number:0{len(str(args.games))}}.json"
                write_file(
                    args.records / name, f"{json.dumps(outcome.record.to_json())}\n".encode()
                )
            show(f"{number:,} of {args.games:,} games")
    summary = {
        "map": game_map.board.id,
        **options.to_json(),
        "seed": seed,
        "seats": list(args.seats),
        "games": args.games,
        "wins": wins,
        "conquests": conquests,
        "turns": turns,
        "seconds": round(time.perf_counter() - began, 6),
    }
    print(json.dumps(summary) if args.json else _describe(summary))
    return 0


def _outcomes(series: "Series", games: int, jobs: int) -> "Generator[Outcome, None, None]":
    """Plays the games, in worker processes if asked, and yields their outcomes in order."""
    workers = min(jobs, games, os.cpu_count() or 1)
    if workers == 1:
        yield from map(series.play_game, range(games))
        return

    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
    from multiprocessing import get_context

    # Ctrl-C reaches every process; the workers ignore it and this one handles it.
    pool = ProcessPoolExecutor(
        workers,
        get_context("spawn"),
        initializer=signal.signal,
        initargs=(signal.SIGINT, signal.SIG_IGN),
    )
    batch = workers * TASKS_PER_BATCH * GAMES_PER_TASK
    try:
        for first in range(0, games, batch):
            numbers = range(first, min(first + batch, games))
            yield from pool.map(series.play_game, numbers, chunksize=GAMES_PER_TASK)
    except BrokenProcessPool as error:
        raise CommandError("a worker process was killed: try fewer --jobs") from error
    finally:
        pool.shutdown(cancel_futures=True)


def _describe(summary: dict[str, Any]) -> str:
    games = summary["games"]
    heading = "{games:,} {noun} on {map}, {rules} rules, {setup} setup, {option}seed {seed}"
    option = "".join(f"{each}, " for each in in_words(Options.from_json(summary)))
    totals = "{conquests:,} ended by conquest; {turns:,} turns in {seconds:.2f} s"
    rows = [
        f"  {number}. {level:<6} won {wins:>{len(f'{games:,}')},}  {wins / games:6.1%}"
        for number, (level, wins) in enumerate(
            zip(summary["seats"], summary["wins"], strict=True), start=1
        )
    ]
    noun = "game" if games == 1 else "games"
    return "\n".join(
        [heading.format(noun=noun, option=option, **summary), *rows, totals.format(**summary)]
    )
