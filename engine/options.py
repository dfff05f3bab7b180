"""What is settled before a game starts: the preset, the options and who plays."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Self

MIN_SEATS = 2
MAX_SEATS = 6
STANDARD_TERRITORIES = 50
"""The presets' starting armies are meant for maps up to this size."""


@dataclass(frozen=True, slots=True)
class Preset:
    starting_armies: Mapping[int, int]
    """By number of seats."""
    first_sets: tuple[int, ...]
    later_set_step: int
    territory_bonus: int
    """Armies for a traded card that shows a territory of the trader's."""

    def armies_at_start(self, seats: int, territories: int) -> int:
        scaled = self.starting_armies[seats] * max(territories, STANDARD_TERRITORIES)
        return -(-scaled // STANDARD_TERRITORIES)

    def set_value(self, traded_before: int) -> int:
        beyond = traded_before - len(self.first_sets) + 1
        if beyond <= 0:
            return self.first_sets[traded_before]
        return self.first_sets[-1] + beyond * self.later_set_step


PRESETS: Mapping[str, Preset] = {
    "frontier": Preset({2: 46, 3: 40, 4: 34, 5: 29, 6: 25}, (5, 7, 9, 11, 14, 17), 3, 3),
    "classic": Preset({2: 40, 3: 35, 4: 30, 5: 25, 6: 20}, (4, 6, 8, 10, 12, 15), 5, 2),
}


class Setup(StrEnum):
    QUICK = "quick"
    DEAL = "deal"
    CLAIM = "claim"


class Fortifying(StrEnum):
    CHAIN = "chain"
    ADJACENT = "adjacent"


class Level(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"
    EXPERT = "expert"


@dataclass(frozen=True, slots=True)
class Player:
    """Who sat down in a seat: a person, or a CPU of some level."""

    name: str
    cpu: Level | None = None

    def to_json(self) -> dict[str, Any]:
        return {"name": self.name, "cpu": self.cpu and self.cpu.value}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        return cls(str(data["name"]), Level(data["cpu"]) if data.get("cpu") else None)


@dataclass(frozen=True, slots=True)
class Options:
    rules: str = "frontier"
    setup: Setup = Setup.QUICK
    fortify: Fortifying = Fortifying.CHAIN

    def __post_init__(self) -> None:
        if self.rules not in PRESETS:
            raise ValueError(f"unknown rules {self.rules!r}: choose {' or '.join(PRESETS)}")

    @property
    def preset(self) -> Preset:
        return PRESETS[self.rules]

    def to_json(self) -> dict[str, Any]:
        return {"rules": self.rules, "setup": self.setup.value, "fortify": self.fortify.value}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        fortify = Fortifying(data.get("fortify", Fortifying.CHAIN))
        return cls(data["rules"], Setup(data["setup"]), fortify)
