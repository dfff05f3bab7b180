"""A map as the rules see it: territories, their borders and their regions."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Self

Seat = int
"""A place at the table, counted from 0 in turn order."""
NEUTRAL: Seat = 99
"""The owner of neutral land. It is no seat, and unlike -1 it fails as an index into the seats.

Stored games and records hold this number.
"""


class BoardError(ValueError):
    """The territories and regions do not make a board."""


@dataclass(frozen=True, slots=True)
class Territory:
    id: str
    name: str
    region: str
    borders: tuple[str, ...]
    """Where it can attack and fortify to. Borders are directed."""
    code: str = ""
    """The short name that the picture carries."""


@dataclass(frozen=True, slots=True)
class Region:
    id: str
    name: str
    bonus: int


class Board:
    """Never changed once made. Every mapping and every tuple of ids is in map order."""

    def __init__(
        self, map_id: str, regions: Iterable[Region], territories: Iterable[Territory]
    ) -> None:
        regions, territories = tuple(regions), tuple(territories)
        _check(regions, territories)
        self.id = map_id
        self.regions: Mapping[str, Region] = {region.id: region for region in regions}
        self.territories: Mapping[str, Territory] = {each.id: each for each in territories}
        order = {territory: index for index, territory in enumerate(self.territories)}
        self.order: Mapping[str, int] = order
        self.borders: Mapping[str, tuple[str, ...]] = {
            each.id: tuple(sorted(set(each.borders), key=order.__getitem__)) for each in territories
        }
        approaches: dict[str, list[str]] = {each.id: [] for each in territories}
        for source, targets in self.borders.items():
            for target in targets:
                approaches[target].append(source)
        self.approaches: Mapping[str, tuple[str, ...]] = {
            target: tuple(sources) for target, sources in approaches.items()
        }
        """The territories from which each one can be attacked."""
        self.members: Mapping[str, tuple[str, ...]] = {
            region.id: tuple(each.id for each in territories if each.region == region.id)
            for region in regions
        }
        """The territories of each region."""
        # Caches keyed by a board compare it with its copies at every move, so that must be quick.
        self._facts = (
            map_id,
            [(region.id, region.name, region.bonus) for region in regions],
            [(each.id, each.name, each.code, each.region) for each in territories],
            self.borders,
        )

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Board) and self._facts == other._facts)

    def __hash__(self) -> int:
        return hash((self.id, len(self.territories)))

    def region_of(self, territory: str) -> Region:
        return self.regions[self.territories[territory].region]

    def to_json(self) -> dict[str, Any]:
        """The `map` of a game record."""
        return {
            "id": self.id,
            "regions": [
                {"id": region.id, "name": region.name, "bonus": region.bonus}
                for region in self.regions.values()
            ],
            "territories": [
                {
                    "id": each.id,
                    "name": each.name,
                    "code": each.code,
                    "region": each.region,
                    "borders": list(self.borders[each.id]),
                }
                for each in self.territories.values()
            ],
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        return cls(
            data["id"],
            (Region(each["id"], each["name"], each["bonus"]) for each in data["regions"]),
            (
                Territory(
                    each["id"],
                    each["name"],
                    each["region"],
                    tuple(each["borders"]),
                    each.get("code", ""),
                )
                for each in data["territories"]
            ),
        )


def _check(regions: tuple[Region, ...], territories: tuple[Territory, ...]) -> None:
    region_ids = Counter(region.id for region in regions)
    territory_ids = Counter(territory.id for territory in territories)
    for kind, ids in (("region", region_ids), ("territory", territory_ids)):
        for repeated in (name for name, count in ids.items() if count > 1):
            raise BoardError(f"the {kind} id {repeated!r} is used twice")
    for territory in territories:
        if territory.region not in region_ids:
            raise BoardError(f"{territory.name} lies in the unknown region {territory.region!r}")
        for neighbour in territory.borders:
            if neighbour not in territory_ids:
                raise BoardError(f"{territory.name} borders the unknown territory {neighbour!r}")
            if neighbour == territory.id:
                raise BoardError(f"{territory.name} borders itself")
    settled = {territory.region for territory in territories}
    for region in regions:
        if region.id not in settled:
            raise BoardError(f"the region {region.name} has no territory")
