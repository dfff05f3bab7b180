"""What is settled before a game starts: the preset, the options and who plays."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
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


class Teams(StrEnum):
    TWO_OF_TWO = "2v2"
    TWO_OF_THREE = "3v3"
    THREE_OF_TWO = "2v2v2"

    @property
    def number(self) -> int:
        return self.count("v") + 1

    @property
    def seats(self) -> int:
        return self.number * int(self[0])


class Goal(StrEnum):
    WORLD = "world"
    SHARE = "share"
    CAPITALS = "capitals"


class Sets(StrEnum):
    RISING = "rising"
    FIXED = "fixed"
    NONE = "none"


MOST_ROUNDS = 300
USUAL_SET = {Sets.FIXED: 8, Sets.NONE: 0}
"""What to reckon with for a set that is not yet in hand."""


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
    fog: bool = False
    teams: Teams | None = None
    goal: Goal = Goal.WORLD
    rounds: int | None = None
    sets: Sets = Sets.RISING

    def __post_init__(self) -> None:
        if self.rules not in PRESETS:
            raise ValueError(f"unknown rules {self.rules!r}: choose {' or '.join(PRESETS)}")
        if self.rounds is not None and not 1 <= self.rounds <= MOST_ROUNDS:
            raise ValueError(
                f"a game can be limited to 1 to {MOST_ROUNDS} rounds, not {self.rounds}"
            )

    @property
    def preset(self) -> Preset:
        preset = PRESETS[self.rules]
        if self.sets is Sets.RISING:
            return preset
        return replace(preset, first_sets=(USUAL_SET[self.sets],), later_set_step=0)

    def limited_to(self, rounds: int | None) -> Self:
        """With the shorter of the two round limits."""
        return replace(self, rounds=min(filter(None, (self.rounds, rounds)), default=None))

    def to_json(self) -> dict[str, Any]:
        """An option that is off is left out, so that a new one changes no old record."""
        chosen = {
            each.name: value.value if isinstance(value, StrEnum) else value
            for each in fields(self)
            if (value := getattr(self, each.name)) != each.default
        }
        return {"rules": self.rules, "setup": self.setup.value} | chosen

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        return cls(
            data["rules"],
            Setup(data["setup"]),
            Fortifying(data.get("fortify", Fortifying.CHAIN)),
            fog=data.get("fog", False),
            teams=Teams(data["teams"]) if data.get("teams") else None,
            goal=Goal(data.get("goal", Goal.WORLD)),
            rounds=data.get("rounds"),
            sets=Sets(data.get("sets", Sets.RISING)),
        )
