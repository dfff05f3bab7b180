"""Seeded games among all kinds of CPU, on many maps and options, to train and check the model."""

import pickle
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from multiprocessing import Pool
from pathlib import Path
from random import Random

from boards import board_named
from match import mover_named
from sparring import PARTNERS

from engine.board import Seat
from engine.options import Fortifying, Goal, Level, Options, Player, Sets, Setup, Start, Teams
from engine.play import play
from engine.setup import start
from engine.view import SPECTATOR, View, view

UNSEEN_MAPS = ("europe", "africa")
"""Training never plays these."""
TRAINING_MAPS = ("world", "usa", "asia", "south-america", "duel", "made") * 3
TRAINING_MAPS += ("world", "made", "made-16", "grand-world")
LOWER_LEVELS = ("easy", "normal", "normal", "hard", "hard", "hard")
EXPERT_GAMES = 0.06
"""An expert's turn costs as much as a whole game of the others."""
LAST_ROUND = 80
"""A game that gets this far goes to the leader, as by a limit on rounds."""


@dataclass(frozen=True)
class Game:
    map_name: str
    players: tuple[str, ...]
    positions: list[View]
    """With nothing hidden but the hands."""
    winner: Seat
    was_stopped: bool


def draw_table(rng: Random, rules: str) -> tuple[Options, list[str]]:
    teams = rng.choice(list(Teams)) if rng.random() < 0.12 else None
    options = Options(
        rules,
        setup=rng.choices(list(Setup), (10, 1, 1))[0],
        fortify=rng.choices(list(Fortifying), (7, 1))[0],
        fog=rng.random() < 0.12,
        teams=teams,
        goal=rng.choices(list(Goal), (11, 2, 3, 4))[0],
        rounds=rng.randint(3, 20) if rng.random() < 0.1 else None,
        sets=rng.choices(list(Sets), (8, 1, 1))[0],
        start=rng.choices(list(Start), (2, 1))[0],
    )
    seats = teams.seats if teams else rng.choice((2, 2, 2, 3, 3, 4, 4, 4, 5, 6))
    if rng.random() < 0.5:
        players = [rng.choice(LOWER_LEVELS)] * seats
    else:
        # The sparring styles know neither fog nor teammates.
        pool = LOWER_LEVELS if options.fog or teams else (*LOWER_LEVELS, *PARTNERS)
        players = rng.choices(pool, k=seats)
    if rng.random() < EXPERT_GAMES:
        players = ["expert"] + [rng.choice(("expert", each, each, each)) for each in players[1:]]
        rng.shuffle(players)
    return options, players


def play_game(seed: str, maps: Sequence[str], turns_kept: float, moves_kept: float) -> Game:
    """Keeps those shares of the positions at the start of a turn, and of those within one.

    A fixed number from each game would favour short games, where the leader wins more often.
    """
    rng, sampler = Random(f"league/{seed}"), Random(f"samples/{seed}")
    board, rules = board_named(map_name := rng.choice(maps), seed)
    options, players = draw_table(rng, rules)
    movers = list(map(mover_named, players))
    state, _ = start(board, options, [Player(each, Level.EASY) for each in players], seed)
    positions, turn = [], None
    while state.winner is None and state.round <= LAST_ROUND:
        if not state.in_setup:
            if sampler.random() < (moves_kept if state.turn == turn else turns_kept):
                positions.append(view(state, SPECTATOR, closed=True))
            turn = state.turn
        play(state, state.seat, movers[state.seat](view(state, state.seat), rng))
    winner = state.ranking()[0] if state.winner is None else state.winner
    return Game(map_name, tuple(players), positions, winner, state.winner is None)


def play_games(
    game: Callable[[str], Game], seeds: Sequence[str], jobs: int, cache: Path | None
) -> Iterator[Game]:
    """In the order of the seeds. The cache holds the first so many, and gets the rest."""
    played = 0
    if cache and cache.exists():
        with cache.open("rb") as file:
            while played < len(seeds) and file.peek(1):
                played += 1
                yield pickle.load(file)
    with Pool(jobs) as pool:
        for each in pool.imap(game, seeds[played:], chunksize=8):
            if cache:
                with cache.open("ab") as file:
                    pickle.dump(each, file)
            yield each
