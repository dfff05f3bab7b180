"""The actions that a seat can take, whether a person or a CPU plays it."""

from dataclasses import dataclass

from engine.cards import Card


@dataclass(frozen=True, slots=True)
class Place:
    """Claims an empty territory, or adds armies: by default one in setup, else all."""

    territory: str
    armies: int | None = None


@dataclass(frozen=True, slots=True)
class Trade:
    """Trades a set: by default the best one."""

    cards: tuple[Card, ...] | None = None


@dataclass(frozen=True, slots=True)
class Attack:
    """One roll. With no source, the strongest neighbour attacks."""

    source: str | None
    target: str
    dice: int | None = None


@dataclass(frozen=True, slots=True)
class Blitz:
    """Rolls until the target falls or the source is down to `keep` armies."""

    source: str | None
    target: str
    keep: int = 1


@dataclass(frozen=True, slots=True)
class Occupy:
    """Moves into the territory that just fell: by default all but the blitz's `keep`."""

    armies: int | None = None


@dataclass(frozen=True, slots=True)
class Fortify:
    """Moves armies, by default all but one, and ends the turn."""

    source: str
    target: str
    armies: int | None = None


@dataclass(frozen=True, slots=True)
class EndTurn:
    pass


@dataclass(frozen=True, slots=True)
class Undo:
    pass


@dataclass(frozen=True, slots=True)
class Delegate:
    """Hands the rest of the seat's setup to a CPU. Allowed out of turn."""


@dataclass(frozen=True, slots=True)
class Cover:
    """Hands the rest of this turn to a CPU, for a person who is away. It is no missed turn."""


@dataclass(frozen=True, slots=True)
class Resign:
    """Allowed out of turn."""

    removed: bool = False
    """By a moderator, not of the person's own will."""


@dataclass(frozen=True, slots=True)
class TimeOut:
    """The turn's time has run out. It counts as missed unless the person has moved."""

    moved: bool = False


@dataclass(frozen=True, slots=True)
class ComeBack:
    """Takes the seat back from the CPU that stood in. Allowed out of turn."""


@dataclass(frozen=True, slots=True)
class TakeOver:
    """Seats a newcomer where a person has left or is absent. Allowed out of turn."""

    name: str


@dataclass(frozen=True, slots=True)
class WinByConcession:
    """Played for the seat to which all the other people have conceded. Allowed out of turn."""


@dataclass(frozen=True, slots=True)
class WinByAward:
    """Played for the seat to which a moderator awards the game. Allowed out of turn."""


Action = (
    Place
    | Trade
    | Attack
    | Blitz
    | Occupy
    | Fortify
    | EndTurn
    | Undo
    | Delegate
    | Cover
    | Resign
    | TimeOut
    | ComeBack
    | TakeOver
    | WinByConcession
    | WinByAward
)
