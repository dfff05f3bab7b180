"""The normal level: attacks one battle at a time, for a region, a card or a weak seat."""

from collections.abc import Iterable
from functools import cached_property

from engine.actions import Blitz, Place
from engine.board import NEUTRAL, Seat
from engine.cpu.aims import gates, goal_region, region_appeal, resistances
from engine.cpu.style import Style
from engine.odds import win_chance
from engine.position import MoveIn

FAIR_CHANCE = 0.6
"""Enough for an attack that serves an aim, or that earns the turn's card."""
SPARE_CHANCE = 0.9
"""Needed for an attack that serves no aim."""
WEAK_SHARE = 0.4
"""A seat with less than this share of our strength becomes a target."""

# What a target is worth, where any territory counts 1.
GOAL_WORTH = 4
WEAK_SEAT_WORTH = 6
BONUS_WORTH = 3
MISSION_WORTH = 4


class Normal(Style):
    def claim(self) -> Place:
        view, board = self.view, self.view.board
        empty = view.territories_of(None)
        self.rng.shuffle(empty)
        open_regions = dict.fromkeys(board.territories[each].region for each in empty)
        region = max(open_regions, key=lambda each: region_appeal(view, each))
        inside = [each for each in empty if board.territories[each].region == region]
        return Place(max(inside, key=lambda each: len(view.attackers_of(each, self.seat))))

    def garrison(self) -> Place:
        """Spreads over the territories that face the goal, to take it from any side."""
        facing = [
            each
            for each in self.front
            if any(self.in_goal(target) for target in self.targets_of(each))
        ]
        return Place(self.rng.choice(facing or self.front))

    def place(self) -> Place:
        return Place(self.best_post(self.front) or self.front[0])

    def best_post(self, posts: Iterable[str]) -> str | None:
        armies, extra = self.view.armies, self.view.in_hand

        def promise(post: str) -> tuple[float, int]:
            prospects = (
                self.worth(target)
                for target in self.targets_of(post)
                if win_chance(armies[post] + extra, armies[target]) > FAIR_CHANCE
            )
            return max(prospects, default=0), armies[post]

        return max(posts, key=promise, default=None)

    def attack(self) -> Blitz | None:
        armies = self.view.armies
        best, best_merit = None, 0.0
        for source in self.stacks():
            for target in self.targets_of(source):
                chance = win_chance(armies[source], armies[target])
                if chance < FAIR_CHANCE:
                    continue
                if (merit := self.merit(source, target, chance)) > best_merit:
                    best, best_merit = Blitz(source, target), merit
        return best

    def merit(self, source: str, target: str, chance: float) -> float:
        """Scores an attack: above zero if it should be made."""
        aimless = self.view.conquered and self.worth(target) == 1
        if aimless and self.chance_when_guarded(source, target) < SPARE_CHANCE:
            return 0
        return chance * self.worth(target)

    def chance_when_guarded(self, source: str, target: str) -> float:
        spare = self.view.armies[source] - self.guard_for(source, ignoring=target)
        return win_chance(spare, self.view.armies[target])

    def move_in(self, move: MoveIn) -> int:
        onward, behind = self.targets_of(move.target), self.targets_of(move.source)
        if not behind:
            return move.most
        if not onward or max(map(self.worth, behind)) > max(map(self.worth, onward)):
            return move.least
        return move.most - min(self.guard_for(move.source), move.most // 2)

    def guard_for(self, territory: str, ignoring: str | None = None) -> int:
        """Armies that should stay to defend an entrance to one of our regions."""
        view = self.view
        region = view.board.territories[territory].region
        if self.holders[region] != self.seat or territory not in gates(view.board)[region]:
            return 0
        threats = (
            view.armies[each] + 1
            for each in view.board.approaches[territory]
            if view.owner[each] not in (self.seat, NEUTRAL) and each != ignoring
        )
        return max(threats, default=0)

    def worth(self, target: str) -> int:
        region = self.view.board.region_of(target)
        return (
            1
            + GOAL_WORTH * (region.id == self.goal)
            + WEAK_SEAT_WORTH * (self.view.owner[target] in self.weak_seats)
            + BONUS_WORTH * (region.bonus > 0 and self.holders[region.id] is not None)
            + MISSION_WORTH * (target in self.named)
        )

    def in_goal(self, territory: str) -> bool:
        return self.view.board.territories[territory].region == self.goal

    @cached_property
    def goal(self) -> str | None:
        return goal_region(self.view)

    @cached_property
    def holders(self) -> dict[str, Seat | None]:
        return {region: self.view.holder_of(region) for region in self.view.board.regions}

    @cached_property
    def weak_seats(self) -> list[Seat | None]:
        strength = resistances(self.view)
        strength.pop(NEUTRAL, None)
        ours = strength[self.seat] + self.view.in_hand
        return [seat for seat, theirs in strength.items() if theirs < WEAK_SHARE * ours]
