"""The expert level: searches the rest of the turn before every move, and makes its first step."""

from collections.abc import Sequence
from functools import cached_property
from random import Random

from engine.actions import Attack, Blitz, EndTurn, Fortify, Place
from engine.board import NEUTRAL
from engine.cards import SET_SIZE
from engine.cpu.campaigns import rival_count
from engine.cpu.expert.atlas import LARGE_MAP
from engine.cpu.expert.claims import best_claim
from engine.cpu.expert.evaluation import Judge
from engine.cpu.expert.regroup import best_fortify
from engine.cpu.expert.search import Line, best_line, placements_for
from engine.cpu.expert.sketch import Sketch, sketch_of
from engine.cpu.expert.tuned import CROWD, DUEL, LULL, TRIO
from engine.cpu.expert.weights import Weights
from engine.cpu.style import Style
from engine.odds import win_chance
from engine.position import MoveIn
from engine.view import View

TABLES = (DUEL, TRIO, CROWD)
PLACING_WORK = 5000
MOVING_WORK = 1500
"""For one decision. Judging a position on a map of fifty territories is about 40."""
USUAL_SIZE = 60
"""On a larger map a turn has more moves, so each gets less work."""
WON_SHARE = 0.75
"""With this share of all armies the game is won, and the many moves left get the least work."""
MOP_UP_SHARE = 0.87
"""With this share, on a large map, safe attacks are made without any search."""
BLITZ_CHANCE = 0.8
LARGEST_ROLLED_BATTLE = 12
"""A small battle with a worse chance is fought a roll at a time, so that it can be broken off."""


class Expert(Style):
    def __init__(
        self,
        view: View,
        rng: Random,
        tables: Sequence[Weights] = TABLES,
        effort: float = 1.0,
        lull: Weights = LULL,
    ) -> None:
        super().__init__(view, rng)
        self.weights = tables[min(rival_count(view), len(tables)) - 1]
        self.effort, self.lull = effort, lull

    @cached_property
    def start(self) -> Sketch:
        return sketch_of(self.view)

    @cached_property
    def judge(self) -> Judge:
        return Judge(self.view, self.start, self.weights, self.lull)

    @cached_property
    def budget(self) -> int:
        view = self.view
        if view.in_hand and not view.in_setup:
            return int(self.effort * PLACING_WORK)
        if self.share_of_armies > WON_SHARE:
            return 0
        return int(self.effort * MOVING_WORK * min(1.0, USUAL_SIZE / len(view.owner)) ** 2)

    @cached_property
    def share_of_armies(self) -> float:
        view = self.view
        return view.armies_of(self.seat) / (sum(view.armies.values()) - view.armies_of(NEUTRAL))

    @cached_property
    def line(self) -> Line:
        return best_line(self.judge, self.start, self.budget)

    @cached_property
    def placements(self) -> dict[int, int]:
        return placements_for(self.judge, self.start, self.line)

    def claim(self) -> Place:
        return Place(best_claim(self.view))

    def garrison(self) -> Place:
        return Place(self.place().territory)

    def wants_to_trade(self) -> bool:
        view, traded = self.view, self.start.copy()
        traded.trade()
        rise = view.options.preset.set_value(view.sets_traded + 1) - view.next_set_value
        # The set counts the same either way: its use now is weighed against its rise.
        traded.credit = SET_SIZE * self.judge.card - view.next_set_value * (1 + self.weights.stack)
        traded.credit -= self.weights.patience * rise
        return best_line(self.judge, traded, self.budget).value > self.line.value

    def place(self) -> Place:
        post, armies = max(self.placements.items(), key=lambda placement: placement[1])
        return Place(self.start.atlas.ids[post], armies)

    def attack(self) -> Attack | Blitz | None:
        if self.mopping_up and (blitz := self.mop_up()):
            return blitz
        if not self.line.attempts:
            return None
        first, ids, armies = self.line.attempts[0], self.start.atlas.ids, self.view.armies
        source, target = (ids[each] for each in first.stage.marches[first.riskiest].attacks[0])
        small = 2 < armies[source] <= LARGEST_ROLLED_BATTLE
        if small and win_chance(armies[source], armies[target]) < BLITZ_CHANCE:
            return Attack(source, target)
        return Blitz(source, target)

    @property
    def mopping_up(self) -> bool:
        return len(self.view.owner) > LARGE_MAP and self.share_of_armies > MOP_UP_SHARE

    def mop_up(self) -> Blitz | None:
        """The largest stack goes on, by the most cut-off target, so that little is left behind."""
        armies = self.view.armies
        for source in sorted(self.stacks(), key=lambda each: -armies[each]):
            targets = self.targets_of(source)
            if safe := [e for e in targets if win_chance(armies[source], armies[e]) > BLITZ_CHANCE]:
                return Blitz(
                    source, min(safe, key=lambda e: len(self.targets_of(e)) or len(armies))
                )
        return None

    def move_in(self, move: MoveIn) -> int:
        if not self.on_front(move.source):
            return move.most
        if not self.on_front(move.target):
            return move.least
        if self.mopping_up:
            return move.most * 3 // 4
        return move.least + self.placements.get(self.view.board.order[move.target], 0)

    def finish_turn(self) -> Fortify | EndTurn:
        move = best_fortify(self.judge, self.start)
        if move is None:
            return EndTurn()
        source, target = (self.start.atlas.ids[each] for each in move[:2])
        return Fortify(source, target, None if move[2] == self.view.armies[source] - 1 else move[2])
