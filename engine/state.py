"""A game in full, secrets included. Outside the rules, look at it through `engine.view`."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from engine.board import Seat
from engine.cards import Card
from engine.chance import Stream
from engine.fog import Sightings
from engine.mission import Missions
from engine.position import Position


@dataclass(slots=True, kw_only=True)
class State(Position):
    seed: str = field(repr=False)
    hands: list[list[Card]] = field(repr=False)
    deck: list[Card] = field(repr=False)
    """Drawn from its end."""
    discards: list[Card] = field(repr=False)
    dice: Stream = field(repr=False)
    shuffles: Stream = field(repr=False)
    missions: Missions = field(default_factory=dict, repr=False)
    timed_out_in: int | None = None
    """Under fair play, the latest turn whose time ran out. Its later moves are the stand-in's."""
    sightings: Mapping[Seat, Sightings] = field(default_factory=dict, repr=False)
    """Under fog, by each side's first seat. Replaced as a whole, and never changed."""

    def hand_size(self, seat: Seat) -> int:
        return len(self.hands[seat])

    def copy(self) -> Self:
        return replace(
            self,
            owner=self.owner.copy(),
            armies=self.armies.copy(),
            reserve=self.reserve.copy(),
            hands=[hand.copy() for hand in self.hands],
            deck=self.deck.copy(),
            discards=self.discards.copy(),
            dice=replace(self.dice),
            shuffles=replace(self.shuffles),
        )
