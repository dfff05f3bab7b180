"""The decisions that a level has to make, and the habits that all levels share."""

from abc import ABC, abstractmethod
from functools import cached_property
from random import Random

from engine.actions import Blitz, EndTurn, Fortify, Place
from engine.position import MoveIn
from engine.view import View


class Style(ABC):
    """Made for one decision, so whatever it caches describes one position."""

    def __init__(self, view: View, rng: Random) -> None:
        self.view = view
        self.rng = rng
        self.seat = view.seat
        self.own = view.territories_of(view.seat)

    @abstractmethod
    def claim(self) -> Place: ...

    @abstractmethod
    def garrison(self) -> Place:
        """Where one of the starting armies goes."""

    @abstractmethod
    def place(self) -> Place: ...

    @abstractmethod
    def attack(self) -> Blitz | None: ...

    @abstractmethod
    def move_in(self, move: MoveIn) -> int:
        """The armies wanted in the target; the nearest legal number is moved."""

    def wants_to_trade(self) -> bool:
        return True

    def finish_turn(self) -> Fortify | EndTurn:
        """Brings the largest idle stack to the front."""
        armies = self.view.armies
        idle = [each for each in self.own if armies[each] > 1 and not self.targets_of(each)]
        for source in sorted(idle, key=lambda each: -armies[each]):
            posts = [each for each in self.view.reachable_from(source) if self.targets_of(each)]
            if posts:
                return Fortify(source, self.best_post(posts))
        return EndTurn()

    def best_post(self, posts: list[str]) -> str:
        """Which of these front territories, nearest first, gets the idle armies."""
        return posts[0]

    def targets_of(self, territory: str) -> list[str]:
        owner, seat = self.view.owner, self.seat
        return [each for each in self.view.board.borders[territory] if owner[each] != seat]

    def threat_to(self, territory: str) -> int:
        """The most enemy armies that can attack it from one place."""
        view, threat = self.view, 0
        for each in view.board.approaches[territory]:
            if view.owner[each] != self.seat and view.armies[each] > threat:
                threat = view.armies[each]
        return threat

    @cached_property
    def front(self) -> list[str]:
        """Own territories that border an enemy; all of them where one-way borders leave none."""
        return [each for each in self.own if self.targets_of(each)] or self.own
