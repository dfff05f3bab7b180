"""The data of a cup. It is stored as JSON, so a new field needs a default."""

from enum import StrEnum, auto

from pydantic import BaseModel

from bot.cups import pairing
from bot.tables.model.personal import Impersonal, UserId, UserName
from engine.absence import MISSES_ALLOWED
from engine.options import Options
from engine.translation import ENGLISH

FEWEST_PLAYERS, MOST_PLAYERS = 2, 64

Seed = Impersonal[int]
"""A player's place in the seeding, from 0, which is also their index in `Cup.players`."""
Number = Impersonal[int]


class Format(StrEnum):
    KNOCKOUT = auto()
    ROUND_ROBIN = auto()
    SWISS = auto()


class Stage(StrEnum):
    SIGN_UP = auto()
    RUNNING = auto()
    FINISHED = auto()
    CANCELLED = auto()


class Person(BaseModel):
    name: UserName
    user_id: UserId | None


class Player(Person):
    has_left: bool = False
    """They left or were dropped after the start."""
    was_dropped: bool = False
    username: UserName = ""
    """For the picture, whose font cannot draw every display name."""


class Outcome(StrEnum):
    PLAYED = auto()
    FORFEIT = auto()
    AWARDED = auto()
    NO_WINNER = auto()
    BYE = auto()
    WALKOVER = auto()
    """All the other players withdrew, or forfeited before this one had moved."""


class Result(BaseModel):
    outcome: Outcome
    winner: Seed | None = None
    ranks: list[list[Seed]] = []
    """Best first. Players who are level share a list."""
    movers: list[Seed] = []
    """Those who made a move in the game."""
    no_shows: list[Seed] = []
    """Those who missed a turn of it, and neither moved nor resigned."""


class Ruling(BaseModel):
    by: Person
    winner: Seed


class Match(BaseModel):
    """One pairing. It takes one game, or more if that is restarted."""

    number: Number
    """Its index in `Cup.matches`."""
    round: Number
    players: list[Seed] = []
    feeders: list[Number] = []
    """In a knock-out, the matches from which its players come."""
    is_called: bool = False
    """Its players are known and free, so it is or was to be played."""
    thread_asked_at: float | None = None
    """Stored before Discord is asked, so that a thread made just before a crash is looked for."""
    thread_id: Number | None = None
    game_id: Number | None = None
    attempt: Number = 0
    was_replayed: bool = False
    forfeited: list[Seed] = []
    """Those who forfeited a game that is being replayed without them."""
    ruling: Ruling | None = None
    """An award, until the game has ended by it."""
    result: Result | None = None
    advances: Seed | None = None

    @property
    def is_live(self) -> bool:
        return self.is_called and self.result is None

    @property
    def is_bye(self) -> bool:
        return self.result is not None and self.result.outcome is Outcome.BYE


class News(StrEnum):
    STARTED = auto()
    ROUND = auto()
    LEFT = auto()
    DROPPED = auto()
    VANISHED = auto()
    RESTARTED = auto()
    REPLAYED = auto()
    AWARDED = auto()
    HELD_UP = auto()
    WON = auto()
    CANCELLED = auto()
    EXPIRED = auto()


class Notice(BaseModel):
    """A message that the cup's channel is owed."""

    serial: Number
    news: News
    by: Person | None = None
    about: Person | None = None
    match: Number | None = None
    tried_at: float | None = None


class Cause(StrEnum):
    PERMISSIONS = auto()
    TOO_MANY_THREADS = auto()
    SERVER_FULL = auto()
    DISCORD = auto()


class Holdup(BaseModel):
    """Why games cannot be opened."""

    cause: Cause
    missing: list[Impersonal[str]] = []
    """Discord's names of the permissions."""


class Rules(BaseModel):
    """What the organiser chose."""

    format: Format = Format.KNOCKOUT
    seats: Number = pairing.DUEL
    options: Impersonal[Options]
    turn_seconds: Number
    allow_away: bool = False
    missed_turns: Number = MISSES_ALLOWED
    friendly: bool = False


class Cup(BaseModel):
    id: Number = 0
    guild_id: Number
    channel_id: Number
    name: Impersonal[str]
    organiser: Person
    rules: Rules
    map_digest: Impersonal[str]
    map_name: Impersonal[str]
    map_id: Impersonal[str] = ""
    language: Impersonal[str] = ENGLISH.language
    """Of its messages and its games."""
    stage: Stage = Stage.SIGN_UP
    players: list[Player] = []
    """In the order of joining; from the start on, by seeding."""
    barred: list[UserId] = []
    """Those who were dropped from the sign-up."""
    matches: list[Match] = []
    winner: Seed | None = None
    to_close: list[Number] = []
    """The ids of games that no longer count, until they are ended."""
    active_at: float = 0
    """The latest sign-up or step forward."""
    holdup: Holdup | None = None
    failures: Number = 0
    """Tries in a row at which Discord refused something."""

    notices: list[Notice] = []
    serial: Number = 1
    """Rises whenever there is something new to show."""
    shown: Number = 0
    """The serial that the live message shows."""
    posted: Number = 0
    """The serial at which the live message was posted. A later `buried` moves it down."""
    buried: Number = 0
    message_id: Number | None = None
    posting_at: float | None = None
    """As `Match.thread_asked_at`, for the live message."""
    leftovers: list[Number] = []
    """Earlier live messages, until they are deleted."""

    @property
    def is_open(self) -> bool:
        return self.stage in (Stage.SIGN_UP, Stage.RUNNING)

    @property
    def rounds(self) -> int:
        if self.rules.format is Format.SWISS:
            return pairing.halvings(len(self.players))
        return self.matches[-1].round if self.matches else 0

    @property
    def round(self) -> int:
        """The latest round that has begun."""
        return max((each.round for each in self.matches if each.is_called), default=0)

    def live_matches(self) -> list[Match]:
        return [each for each in self.matches if each.is_live and self.is_open]

    def seed_of(self, user_id: int) -> int | None:
        seeds = (seed for seed, each in enumerate(self.players) if each.user_id == user_id)
        return next(seeds, None)

    def contenders(self, match: Match) -> list[int]:
        """The players who can still win the match."""
        staying = (seed for seed in match.players if not self.players[seed].has_left)
        return [seed for seed in staying if seed not in match.forfeited]

    def matches_of(self, seed: int) -> list[Match]:
        """The player's matches and byes so far."""
        return [each for each in self.matches if each.is_called and seed in each.players]

    def is_out(self, seed: int) -> bool:
        decided = (each for each in self.matches_of(seed) if each.result)
        is_knockout = self.rules.format is Format.KNOCKOUT
        return self.players[seed].has_left or (
            is_knockout and any(each.advances != seed for each in decided)
        )

    def touch(self) -> None:
        self.serial += 1

    def bury(self) -> None:
        """Notes that the channel gets a message below the live one."""
        self.touch()
        self.buried = self.serial

    def announce(
        self,
        news: News,
        by: Person | None = None,
        about: Person | None = None,
        match: Match | None = None,
    ) -> None:
        self.bury()
        number = match.number if match else None
        about = about and Person(name=about.name, user_id=about.user_id)
        self.notices.append(Notice(serial=self.serial, news=news, by=by, about=about, match=number))
