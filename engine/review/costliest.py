"""Finds the turn in which a seat fell furthest short of the expert, with the dice taken out."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from math import fsum
from random import Random
from typing import Any

from engine.board import Seat
from engine.cards import WILD
from engine.chance import Stream
from engine.cpu import choose
from engine.cpu.advice import Plan, plan_turn
from engine.events import Covered, Event, TookOver
from engine.options import Level, Sets
from engine.play import play
from engine.position import Phase
from engine.prospects import win_chances
from engine.rehearsal import rehearsal
from engine.review.luck import luck
from engine.review.swings import Swing, swing_of
from engine.review.turns import Turn
from engine.state import State
from engine.view import SPECTATOR, View, view

SUSPECTS = 12
"""The turns with the worst results, whose luck is worked out."""
FINALISTS = 3
"""The worst of those without their luck, which the expert plays again."""
TRIALS = 4
"""How often it plays each. Few are enough, because its luck is taken out too."""
ENOUGH_MOVES = 80
"""A long turn is slow to play, so no further trial starts after so many moves."""
LEAST_GAIN, LEAST_SHARE_GAINED = 0.01, 0.05
"""Less is within the noise of so few trials, and would fault a player who followed the hints."""


@dataclass(frozen=True, slots=True)
class CostliestTurn:
    swing: Swing
    view: View
    """What the seat knew as the turn began."""
    plan: Plan
    better: float
    """The chance that the expert's play leaves, with average dice."""

    @property
    def played(self) -> float:
        """The chance that the seat's own play left, with average dice."""
        return _without_luck(self.swing)

    def to_json(self) -> dict[str, Any]:
        found = {"played": self.played, "better": self.better, "plan": asdict(self.plan)}
        return self.swing.to_json() | found


def costliest_turn(own: Sequence[Turn]) -> CostliestTurn | None:
    """Of one seat's turns. None if the expert does no better in any that it tries."""
    seat = own[0].start.seat
    own = sorted(own, key=lambda turn: turn.after[seat] - turn.before[seat])
    suspects = [swing_of(turn, seat) for turn in own[:SUSPECTS]]
    finalists = sorted(suspects, key=lambda each: each.choice)[:FINALISTS]
    tried = [(each, _expert_result(each.turn)) for each in finalists]
    tried = [(each, better) for each, better in tried if is_gain(_without_luck(each), better)]
    if not tried:
        return None
    swing, better = max(tried, key=lambda pair: pair[1] - _without_luck(pair[0]))
    seen = view(_state_at(swing.turn, 0), seat)
    shown = replace(seen, forfeit_after=swing.turn.start.forfeit_after)
    return CostliestTurn(swing, shown, plan_turn(seen), better)


def is_gain(played: float, better: float) -> bool:
    return better - played >= max(LEAST_GAIN, LEAST_SHARE_GAINED * played)


def played_by(turns: Sequence[Turn], seat: Seat) -> list[Turn]:
    """Those of whoever had the seat last, less a substitute's, a winning and an unfinished one."""
    own: list[Turn] = []
    for turn in turns:
        start = turn.start
        is_whole = turn is not turns[-1] or turn.end.phase is Phase.OVER
        by_cpu = seat in (*start.resigned, *start.absent) or Covered(seat) in turn.events
        # A record from a file may hold a turn that the rules would never have begun.
        is_playable = start.in_hand and start.held_by([seat])
        if start.seat == seat and is_playable and is_whole and not by_cpu:
            own.append(turn)
        if any(isinstance(each, TookOver) and each.seat == seat for each in turn.events):
            own.clear()
    return [turn for turn in own if turn.after[seat] < 1]


def _without_luck(swing: Swing) -> float:
    return min(max(swing.after - swing.dice, 0.0), 1.0)


def _state_at(turn: Turn, trial: int) -> State:
    """The game as the turn began, with other dice."""
    state = rehearsal(replace(turn.start, viewer=turn.start.seat, forfeit_after=None))
    state.hands, state.missions = list(map(list, turn.hands)), turn.start.missions
    state.deck = [] if state.options.sets is Sets.NONE else [WILD]
    state.dice = Stream(f"review/{turn.number}/{trial}", "dice")
    return state


def _expert_result(turn: Turn) -> float:
    seat, results, moves = turn.start.seat, list[float](), 0
    while (trial := len(results)) < TRIALS and moves < ENOUGH_MOVES:
        state, rng, events = _state_at(turn, trial), Random(trial), list[Event]()
        while state.phase is not Phase.OVER and state.turn == turn.start.turn:
            events += play(state, seat, choose(view(state, seat), Level.EXPERT, rng))
            moves += 1
        after = win_chances(view(state, SPECTATOR, closed=True))[seat]
        results.append(after - luck(turn.start, events, seat))
    return min(max(fsum(results) / len(results), 0.0), 1.0)
