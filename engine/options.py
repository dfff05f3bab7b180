"""What is chosen before a game starts: the preset, the options and the players."""

from collections.abc import Mapping
from dataclasses import Field, dataclass, field, fields, replace
from enum import StrEnum
from typing import Any, Self, get_args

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
    MISSIONS = "missions"


class Sets(StrEnum):
    RISING = "rising"
    FIXED = "fixed"
    NONE = "none"


class Start(StrEnum):
    PLAIN = "plain"
    BALANCED = "balanced"


MOST_ROUNDS = 300
USUAL_SET = {Sets.FIXED: 8, Sets.NONE: 0}
"""The value to assume for a future set, where sets do not rise."""


class Level(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"
    EXPERT = "expert"


@dataclass(frozen=True, slots=True)
class Player:
    """The person or CPU who started the game in a seat."""

    name: str
    cpu: Level | None = None

    def to_json(self) -> dict[str, Any]:
        return {"name": self.name, "cpu": self.cpu and self.cpu.value}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        return cls(str(data["name"]), Level(data["cpu"]) if data.get("cpu") else None)


@dataclass(frozen=True, slots=True)
class Options:
    """A game's options. Each field also needs an entry in `bot.words.options.WORDS`.

    A field is a `StrEnum`, a `bool`, or an `int` with "limits". Add `| None` if it can be unset.
    Its default must play as games did before it existed, since old records do not name it.
    """

    rules: str = field(default="frontier", metadata={"choices": PRESETS})
    setup: Setup = Setup.QUICK
    fortify: Fortifying = Fortifying.CHAIN
    fog: bool = False
    teams: Teams | None = None
    goal: Goal = Goal.WORLD
    rounds: int | None = field(default=None, metadata={"limits": (1, MOST_ROUNDS)})
    sets: Sets = Sets.RISING
    start: Start = Start.PLAIN

    def __post_init__(self) -> None:
        if self.rules not in PRESETS:
            raise ValueError(f"unknown rules {self.rules!r}: choose {' or '.join(PRESETS)}")
        for name, spec in OPTIONS.items():
            if spec.limits and (value := getattr(self, name)) is not None:
                least, most = spec.limits
                if not least <= value <= most:
                    raise ValueError(
                        f"a game can be limited to {least} to {most} {name}, not {value}"
                    )

    @property
    def preset(self) -> Preset:
        preset = PRESETS[self.rules]
        if self.sets is Sets.RISING:
            return preset
        return replace(preset, first_sets=(USUAL_SET[self.sets],), later_set_step=0)

    def limited_to(self, rounds: int | None) -> Self:
        """Returns a copy with the shorter of its own round limit and this one."""
        return replace(self, rounds=min(filter(None, (self.rounds, rounds)), default=None))

    def to_json(self) -> dict[str, Any]:
        """Leaves out options at their defaults, so that adding one changes no old record."""
        chosen = {
            each.name: value.value if isinstance(value, StrEnum) else value
            for each in fields(self)
            if (value := getattr(self, each.name)) != each.default
        }
        return {"rules": self.rules, "setup": self.setup.value} | chosen

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        """Missing options get their defaults, and other keys are ignored."""
        return cls(**{name: OPTIONS[name].parse(data[name]) for name in OPTIONS if name in data})


@dataclass(frozen=True, slots=True)
class OptionSpec:
    """Describes one field of `Options` to the code that builds commands, menus and checks."""

    kind: type
    default: Any
    nullable: bool
    choices: tuple[str, ...]
    """Empty for a `bool` or an `int`."""
    limits: tuple[int, int] | None
    """The least and the most that an `int` may be."""

    @classmethod
    def of(cls, declared: Field[Any]) -> Self:
        kind, *or_none = get_args(declared.type) or (declared.type,)
        choices = kind if issubclass(kind, StrEnum) else declared.metadata.get("choices", ())
        limits = declared.metadata["limits"] if kind is int else None
        return cls(kind, declared.default, bool(or_none), tuple(map(str, choices)), limits)

    def parse(self, value: Any) -> Any:
        """Converts a JSON value to the field's type."""
        if not self.choices:
            return value
        return None if self.nullable and not value else self.kind(value)


OPTIONS: Mapping[str, OptionSpec] = {each.name: OptionSpec.of(each) for each in fields(Options)}
