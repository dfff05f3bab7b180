"""Plays CPU moves in a game, and whole games among CPUs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from engine.actions import Action
from engine.board import Board
from engine.cpu import choose
from engine.events import Event, TurnBegan, Victory, Won
from engine.options import Level, Options, Player
from engine.play import play
from engine.position import Phase
from engine.record import Record, make_record
from engine.setup import start
from engine.state import State
from engine.view import view


def cpu_moves(state: State, rng: Random) -> Iterator[tuple[Action, list[Event]]]:
    """Plays and yields one action at a time, for as long as a CPU is on turn."""
    while state.phase is not Phase.OVER and (level := state.cpu_of(state.seat)):
        action = choose(view(state, state.seat), level, rng)
        yield action, play(state, state.seat, action)


@dataclass(frozen=True, slots=True)
class Outcome:
    winner: int
    """An index into the series' levels, not a seat."""
    reason: Victory
    turns: int
    record: Record | None
    teammates: tuple[int, ...] = ()
    """The winner's teammates, also as indexes into the levels."""


@dataclass(frozen=True, slots=True)
class Series:
    """Games among the same CPUs. Each depends only on these fields and its number."""

    board: Board
    options: Options
    levels: Sequence[Level]
    seed: str
    keep_records: bool = False

    def play_game(self, number: int) -> Outcome:
        """Game 0 seats the levels as given; each later one starts one further along."""
        count = len(self.levels)
        entrants = [(number + seat) % count for seat in range(count)]
        seats = [Player(f"{self.levels[each]} {each + 1}", self.levels[each]) for each in entrants]
        state, events = start(self.board, self.options, seats, f"{self.seed}/{number}")
        turns = sum(type(event) is TurnBegan for event in events)
        for _, caused in cpu_moves(state, Random(f"cpus/{self.seed}/{number}")):
            turns += type(caused[-1]) is TurnBegan
            if self.keep_records:
                events += caused
        won = caused[-1]
        assert isinstance(won, Won)
        # A mission can be met as a turn begins.
        turns += any(type(event) is TurnBegan for event in caused)
        record = make_record(state, events) if self.keep_records else None
        mates = tuple(entrants[seat] for seat in state.winners() if seat != won.seat)
        return Outcome(entrants[won.seat], won.reason, turns, record, mates)
