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
        # Skips __init__, which is several times slower: the bot copies twice for every move.
        other = object.__new__(type(self))
        for name in self.__dataclass_fields__:
            setattr(other, name, getattr(self, name))
        other.owner, other.armies = self.owner.copy(), self.armies.copy()
        other.reserve = self.reserve.copy()
        other.hands = [hand.copy() for hand in self.hands]
        other.deck, other.discards = self.deck.copy(), self.discards.copy()
        other.dice, other.shuffles = replace(self.dice), replace(self.shuffles)
        return other
