"""The expert level: plans the rest of the turn before every move, and makes its first step."""

from functools import cached_property
from random import Random

from engine.actions import Attack, Blitz, EndTurn, Fortify, Place
from engine.board import NEUTRAL
from engine.cpu.expert import BLITZ_CHANCE, LARGEST_ROLLED_BATTLE, Expert
from engine.cpu.planner import decisions
from engine.cpu.planner.scenario import NOWHERE, Scenario
from engine.cpu.planner.stages import FULL_DICE
from engine.cpu.scenarios import scenario_of
from engine.cpu.style import Style
from engine.odds import win_chance
from engine.position import MoveIn
from engine.view import View

PLACING_BUDGET, MOVING_BUDGET, MOVING_IN_BUDGET = 50, 24, 12
"""About the stages that one decision judges."""
LEAST_BUDGET = 5
USUAL_SIZE = 50
"""On a larger map each judgement takes longer and a turn has more moves, so each gets less."""
REFINED_CROWD_EFFORT = 0.45
"""Two networks take nearly twice as long as one. A duel can afford that, but more seats cannot."""
REFINED_DUEL_PLACING = 2
"""Where its armies go decides the most, so a duel's spare time is spent on that."""
LARGEST_MAP = 100
"""On a larger one the time allows so little search that `hard` is stronger, and plays instead."""
WON_SHARE = 0.85
"""With this share of the armies the game is won, and its many last moves get the least."""


def is_rolled_singly(armies: int, defenders: int) -> bool:
    """Whether the battle is doubtful enough to go one roll at a time, so that it can be left."""
    return 2 < armies <= LARGEST_ROLLED_BATTLE and win_chance(armies, defenders) < BLITZ_CHANCE


def kept_when_wearing_down(armies: int) -> int:
    return max(FULL_DICE, armies // 3)


class LearnedExpert(Style):
    def __init__(self, view: View, rng: Random, effort: float = 1.0) -> None:
        super().__init__(view, rng)
        self.effort = effort

    @cached_property
    def scenario(self) -> Scenario:
        return scenario_of(self.view)

    def budget(self, usual: int) -> int:
        view = self.view
        armies = self.scenario.terms.all_armies - view.armies_of(NEUTRAL)
        if not view.hidden and view.armies_of(self.seat) > WON_SHARE * armies:
            return LEAST_BUDGET
        scale = min(1.0, USUAL_SIZE / len(view.owner))
        is_slow = self.scenario.terms.is_refined and len(view.seats) > 2
        effort = min(self.effort, REFINED_CROWD_EFFORT) if is_slow else self.effort
        return max(LEAST_BUDGET, int(effort * usual * scale * scale))

    def name_of(self, territory: int) -> str:
        return list(self.view.owner)[territory]

    def claim(self) -> Place:
        return Expert(self.view, self.rng).claim()

    def garrison(self) -> Place:
        return Expert(self.view, self.rng).garrison()

    def wants_to_trade(self) -> bool:
        return decisions.trade_pays(self.scenario, self.budget(MOVING_BUDGET))

    def place(self) -> Place:
        is_duel = self.scenario.terms.is_refined_duel()
        budget = self.budget(PLACING_BUDGET * (REFINED_DUEL_PLACING if is_duel else 1))
        placements = decisions.pool_placements(self.scenario, budget)
        return Place(self.name_of(placements.index(max(placements))), max(placements))

    def attack(self) -> Attack | Blitz | None:
        start, end, wears_down = decisions.next_attack(self.scenario, self.budget(MOVING_BUDGET))
        if start == NOWHERE:
            return None
        source, target = self.name_of(start), self.name_of(end)
        armies, defenders = self.view.armies[source], self.view.armies[target]
        if is_rolled_singly(armies, defenders):
            return Attack(source, target)
        return Blitz(source, target, kept_when_wearing_down(armies) if wears_down else 1)

    def move_in(self, move: MoveIn) -> int:
        source, target = self.view.board.order[move.source], self.view.board.order[move.target]
        if self.scenario.is_won():
            return move.most
        is_exposed = self.scenario.on_front(source)
        if not self.view.capitals and is_exposed != self.scenario.on_front(target):
            return move.least if is_exposed else move.most
        placements = decisions.move_in_placements(self.scenario, self.budget(MOVING_IN_BUDGET))
        return move.least + placements[target]

    def finish_turn(self) -> Fortify | EndTurn:
        start, end, armies = decisions.last_move(self.scenario, self.budget(MOVING_BUDGET))
        if not armies:
            return EndTurn()
        source, target = self.name_of(start), self.name_of(end)
        return Fortify(source, target, None if armies == self.view.armies[source] - 1 else armies)
