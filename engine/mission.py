"""A side's secret mission, and how far the side has come with it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, Self

from engine.board import Seat
from engine.position import Position

GARRISON = 2


class Kind(StrEnum):
    REGIONS = "regions"
    TERRITORIES = "territories"
    GARRISONS = "garrisons"
    """Territories with at least GARRISON armies on each."""
    KNOCK_OUT = "knock_out"


@dataclass(frozen=True, slots=True)
class Mission:
    kind: Kind
    regions: tuple[str, ...] = ()
    territories: int = 0
    """How many to hold. In a knock-out, how many if the target falls to another side."""
    target: Seat | None = None
    """The seat to knock out. It stays named once the mission has become one of territories."""

    @property
    def armies(self) -> int:
        """What a territory needs in order to count."""
        return GARRISON if self.kind is Kind.GARRISONS else 1

    def places(self, position: Position) -> list[str]:
        """The territories that it names: those of its regions, or those of its target."""
        if self.kind is Kind.KNOCK_OUT:
            return position.territories_of(self.target)
        return [each for region in self.regions for each in position.board.members.get(region, ())]

    def progress(self, position: Position, seat: Seat) -> tuple[int, int]:
        """What the seat's side has, and what it needs: in territories, or of one knock-out."""
        team, owner = position.team_of(seat), position.owner
        if self.kind is Kind.KNOCK_OUT:
            return int(self.target in position.eliminated), 1
        if self.kind is Kind.REGIONS:
            places = self.places(position)
            return sum(owner[each] in team for each in places), len(places)
        if self.kind is Kind.TERRITORIES:
            return position.held_by(team), self.territories
        manned = (each for each, armies in position.armies.items() if armies >= GARRISON)
        return sum(owner[each] in team for each in manned), self.territories

    def is_met(self, position: Position, seat: Seat) -> bool:
        has, needs = self.progress(position, seat)
        return has >= needs

    def to_json(self) -> dict[str, Any]:
        return {
            "kind": self.kind.value,
            **({"regions": list(self.regions)} if self.regions else {}),
            **({"territories": self.territories} if self.territories else {}),
            **({} if self.target is None else {"target": self.target}),
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        regions = tuple(data.get("regions", ()))
        return cls(Kind(data["kind"]), regions, data.get("territories", 0), data.get("target"))


Missions = Mapping[Seat, Mission]
"""By seat, so teammates have the same one. Replaced as a whole, and never changed."""


def after_knock_out(missions: Missions, position: Position, loser: Seat, by: Seat) -> Missions:
    """Gives a mission of territories to the other sides that were to knock the loser out."""
    return {
        seat: replace(mission, kind=Kind.TERRITORIES)
        if mission.target == loser and by not in position.team_of(seat)
        else mission
        for seat, mission in missions.items()
    }
