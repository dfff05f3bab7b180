"""The base class of the CPU levels, with their shared behaviour."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from functools import cached_property
from random import Random

from engine.actions import Attack, Blitz, EndTurn, Fortify, Place
from engine.position import MoveIn
from engine.view import View


class Style(ABC):
    """A CPU level. Each decision gets a new instance, so caches never go stale."""

    def __init__(self, view: View, rng: Random) -> None:
        self.view = view
        self.rng = rng
        self.seat = view.seat

    @abstractmethod
    def claim(self) -> Place: ...

    @abstractmethod
    def garrison(self) -> Place:
        """Where one of the starting armies goes."""

    @abstractmethod
    def place(self) -> Place: ...

    @abstractmethod
    def attack(self) -> Attack | Blitz | None: ...

    @abstractmethod
    def move_in(self, move: MoveIn) -> int:
        """The armies wanted in the target; the nearest legal number is moved."""

    def wants_to_trade(self) -> bool:
        return True

    def finish_turn(self) -> Fortify | EndTurn:
        """Brings the largest idle stack to the front."""
        armies = self.view.armies
        idle = [each for each in self.stacks() if not self.on_front(each)]
        for source in sorted(idle, key=lambda each: -armies[each]):
            posts = filter(self.on_front, self.view.reach_of(source))
            if (post := self.best_post(posts)) is not None:
                return Fortify(source, post)
            if (step := self.step_to_front(source)) is not None:
                return Fortify(source, step)
        return EndTurn()

    def step_to_front(self, source: str) -> str | None:
        """The first step of the shortest path from the source to the front."""
        first_steps = {each: each for each in self.view.board.borders[source]}
        for territory in self.view.joined_to(source):
            if self.on_front(territory):
                return first_steps[territory]
            for each in self.view.board.borders[territory]:
                first_steps.setdefault(each, first_steps[territory])
        return None

    def best_post(self, posts: Iterable[str]) -> str | None:
        """Which of these front territories, nearest first, gets the idle armies."""
        return next(iter(posts), None)

    def targets_of(self, territory: str) -> list[str]:
        owner, seat = self.view.owner, self.seat
        return [each for each in self.view.board.borders[territory] if owner[each] != seat]

    def on_front(self, territory: str) -> bool:
        owner, seat = self.view.owner, self.seat
        for each in self.view.board.borders[territory]:  # noqa: SIM110 (any() is twice as slow)
            if owner[each] != seat:
                return True
        return False

    def stacks(self, least: int = 2) -> list[str]:
        """Own territories with at least that many armies."""
        owner, seat = self.view.owner, self.seat
        return [
            each
            for each, count in self.view.armies.items()
            if count >= least and owner[each] == seat
        ]

    @cached_property
    def named(self) -> frozenset[str]:
        """The territories that the seat's mission names."""
        mission = self.view.mission
        return frozenset(mission.places(self.view) if mission else ())

    @cached_property
    def front(self) -> list[str]:
        """Own territories that border an enemy; all of them where one-way borders leave none."""
        own = self.view.territories_of(self.seat)
        held, borders = set(own), self.view.board.borders
        return [each for each in own if not held.issuperset(borders[each])] or own
