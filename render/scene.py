"""What a picture of a game is to show."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Self

from engine.events import Fortified, Occupied, Rolled
from engine.options import Teams
from engine.view import View


class ArrowKind(Enum):
    ATTACK = auto()
    MOVE = auto()
    """Moving in or fortifying. Its ends need not be neighbours."""
    AIM = auto()
    """A move that is only being considered."""


@dataclass(frozen=True, slots=True)
class Arrow:
    source: str
    target: str
    kind: ArrowKind

    @classmethod
    def of(cls, event: Rolled | Occupied | Fortified) -> Self:
        kind = ArrowKind.ATTACK if isinstance(event, Rolled) else ArrowKind.MOVE
        return cls(event.source, event.target, kind)


@dataclass(frozen=True, slots=True)
class Scene:
    view: View
    names: tuple[str, ...]
    """One per seat."""
    caption: str = ""
    arrow: Arrow | None = None
    changed: frozenset[str] = frozenset()
    selected: frozenset[str] = frozenset()
    team_colours: bool = True
    """False keeps the seats' usual colours in a game of teams."""

    @property
    def coloured_teams(self) -> Teams | None:
        return self.view.options.teams if self.team_colours else None
