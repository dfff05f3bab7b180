"""One game among any players that turn a view into a move, with each one's thinking timed."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from sparring import PARTNERS

from engine.actions import Action
from engine.board import Board
from engine.cpu import choose, choose_as_in_plain_game
from engine.cpu.expert import Expert
from engine.options import Level, Options, Player
from engine.play import play
from engine.setup import start
from engine.state import State
from engine.view import View, view

Mover = Callable[[View, Random], Action]
EARLIER = "earlier"
"""The expert as it was with hand-tuned weights."""
NAMES = (*Level, *PARTNERS, EARLIER)


@dataclass(frozen=True)
class Result:
    winner: int | None
    """An index into the movers, not a seat. None for a game that was broken off."""
    conquest: bool
    turns: int
    seconds: list[float]
    """The processor time that the first mover took for each of its turns after setup."""


def mover_named(name: str) -> Mover:
    if name == EARLIER:
        return lambda seen, rng: choose_as_in_plain_game(seen, Expert, rng)
    if name in PARTNERS:
        return lambda seen, _: PARTNERS[name](seen).move()
    return lambda seen, rng: choose(seen, Level(name), rng)


def play_match(
    board: Board,
    options: Options,
    movers: Sequence[Mover],
    seed: str,
    rotation: int,
    referee: Callable[[State], int | None] = lambda _: None,
    last_round: int | None = None,
) -> Result:
    """An illegal move raises the rules' Refusal. The referee may name a seat as winner early."""
    entrants = [(rotation + seat) % len(movers) for seat in range(len(movers))]
    state, _ = start(board, options, [Player(f"{each}", Level.EASY) for each in entrants], seed)
    rng, turns, seconds = Random(f"cpus/{seed}"), set(), {}
    while (winner := state.winner) is None and (winner := referee(state)) is None:
        if last_round and state.round > last_round:
            break
        entrant, began = entrants[state.seat], time.process_time()
        action = movers[entrant](view(state, state.seat), rng)
        if not state.in_setup:
            turns.add(state.turn)
            if entrant == 0:
                seconds[state.turn] = seconds.get(state.turn, 0.0) + time.process_time() - began
        play(state, state.seat, action)
    conquest = len(state.eliminated) == len(movers) - 1
    return Result(
        None if winner is None else entrants[winner], conquest, len(turns), [*seconds.values()]
    )
