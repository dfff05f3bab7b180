"""A game's table: its people, its settings, its clock and its votes. Not the position."""

from dataclasses import dataclass
from enum import StrEnum

from pydantic import BaseModel

from bot.tables.model.pending import Motion, Pause, Plan, Wait
from bot.tables.model.personal import DroppedWhole, Impersonal, UserId, UserName
from engine.absence import MISSES_ALLOWED
from engine.events import Victory
from engine.options import MAX_SEATS, Level, Options
from engine.translation import ENGLISH


class Status(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    FINISHED = "finished"
    ABANDONED = "abandoned"


class Speed(StrEnum):
    SLOW = "slow"
    FAST = "fast"
    INSTANT = "instant"


@dataclass(frozen=True, slots=True)
class Caller:
    """The person behind one request."""

    user_id: int
    name: str
    request_id: int
    moderator: bool = False


class Entrant(BaseModel):
    name: UserName
    user_id: UserId | None = None
    cpu: Level | None = None
    removed: bool = False
    newcomer: bool = False
    left_at_event: Impersonal[int] | None = None
    """When they resigned, lost the seat or were knocked out, whichever came first.

    Under fair play, also when their missed turns became a forfeit, until they come back.
    """
    absent_in_round: Impersonal[int] | None = None
    """The round of that forfeit. Those who miss their last turn in the same round are level."""
    turns_played: Impersonal[int] = 0
    """The turns in which the person made a move."""


class OwnThread(BaseModel):
    """A thread that the bot made. It is archived a day after its last game ends."""

    parent_id: Impersonal[int]
    notice_id: Impersonal[int] | None = None
    """The message in the parent channel that follows the game."""
    keeps_name: bool = False
    """If not, it is named for the players when the game starts."""


class CupGame(BaseModel):
    """Which match of which cup a game is."""

    cup_id: Impersonal[int]
    name: Impersonal[str]
    match: Impersonal[int]
    attempt: Impersonal[int]
    round: Impersonal[int]
    is_knockout: bool = False
    games_left: Impersonal[int] | None = None
    """How many games the round has, if that names it: 1 for a final, 2 for a semi-final."""
    seeds: Impersonal[list[int]] = []
    """The players' places in the cup's seeding, by seat."""


class Challenge(BaseModel):
    """A lobby whose game starts by itself once everyone has answered."""

    invited: list[UserId]
    """With the host, if the host plays."""
    declined: list[UserId] = []
    open_seats: Impersonal[int] = 0
    """For whoever accepts first."""


class Table(BaseModel):
    """Stored as JSON. A new field needs a default, so that stored tables still load."""

    host_id: UserId
    host_name: UserName
    options: Impersonal[Options]
    entrants: list[Entrant]
    """In the order of joining; from the start on, in seat order."""
    size: Impersonal[int] = MAX_SEATS
    """The lobby's seats, open ones included."""
    level: Level = Level.NORMAL
    """The default level of added CPUs."""
    speed: Speed = Speed.FAST
    speed_in_play: Speed | None = None
    """Kept for a rematch when the speed is changed with nobody left playing."""
    hints: bool | None = None
    closed: bool = False
    """Only the host and those who were invited may join, and nobody may take over a seat."""
    barred: list[UserId] = []
    """Removed by a moderator, from this game or from one that it is a rematch of."""
    challenge: Challenge | None = None
    guided: bool = False
    """The game of `/learn`, whose boards carry lessons."""
    offers_guide: bool = False
    """The lobby is its host's first, so it offers that game."""
    thread: OwnThread | None = None
    language: Impersonal[str] = ENGLISH.language
    """Of all that the channel sees."""
    start_chosen: bool = True
    """If not, the lobby's `start` option follows who is seated."""
    cup: CupGame | None = None
    revision: Impersonal[int] = 0
    """Rises with every move, so that a button from an earlier board is known."""
    event_count: Impersonal[int] = 0
    summarised: Impersonal[int] = 0
    """Events before this one are covered by a summary in the channel."""
    recent: Impersonal[int] = 0
    """The board shows what happened from this event on."""
    unshown: bool = False
    """CPUs are still placing armies, and `recent` stays put until they are done."""
    moved_at: dict[UserId, float] = {}
    end_votes: dict[UserId, Impersonal[int]] = {}
    """The round in which each user asked to end the game."""
    told_dms_closed: list[UserId] = []
    requests: Impersonal[list[int]] = []
    """The ids of the latest requests, to detect duplicates."""

    turn_seconds: Impersonal[int] | None = None
    clock_chosen: bool = True
    """If not, the clock is dropped when one person starts alone."""
    dropped_turn_seconds: Impersonal[int] | None = None
    """The dropped clock, kept for a rematch."""
    wait: Wait | None = None
    paused: Pause | None = None
    shut_out_at: float | None = None
    """When the bot last failed to post in the channel. None while it can post."""
    down_seconds: float = 0
    """The downtime that has already been added to the clock."""
    allow_away: bool = True
    away_until: dict[UserId, float] = {}
    away_booked: dict[UserId, float] = {}
    """Seconds of each user's allowance that are spent or planned."""
    away_with_cpu: list[UserId] = []
    """Users whose turns a CPU plays for as long as they are away."""
    active_at: float | None = None
    """A person's latest move, or the lobby's latest change."""
    warned_at: float | None = None
    expired: bool = False
    victory: Victory | None = None
    ended_at: float | None = None

    rematch_of: Impersonal[int] | None = None
    line_up: list[UserId | Impersonal[str]] = []
    """A lobby's reserved places, team by team: as chosen, or as in the last game."""
    rated: bool = False
    friendly: bool = False
    """The host has chosen not to have the game rated."""
    missed_turns: Impersonal[int] = MISSES_ALLOWED
    """How many make a forfeit. Once the game has started, its position has the say."""
    played_by_cpu: Impersonal[set[int]] = set()
    """People's seats for which a CPU has played a turn."""
    followers: list[UserId] = []
    motions: list[DroppedWhole[Motion]] = []
    former: list[Entrant] = []
    """People whose seats were taken over."""
    moved_in_setup: set[UserId] = set()
    turn_ended: Impersonal[dict[int, int]] = {}
    """By seat, the first event after the latest turn that its person saw."""
    plans: dict[UserId, Plan] = {}
    """Queued orders. They are secret, as are `picks`."""
    picks: dict[UserId, Impersonal[list[str]]] = {}
    unread: dict[UserId, Impersonal[int]] = {}
    """How many of their team's messages each user has yet to open. The texts are stored apart."""
    told_of_unread: list[UserId] = []

    @property
    def hints_allowed(self) -> bool:
        """Unless the host says otherwise, only someone alone with CPUs gets them."""
        alone = sum(each.cpu is None for each in self.entrants) <= 1
        return alone if self.hints is None else self.hints

    def user_ids(self) -> set[int]:
        """The users to index in `seats`, by which `/games` and `/forgetme` find this game."""
        seated = (each.user_id for each in self.entrants)
        expected = (each for each in self.line_up if isinstance(each, int))
        asking = (each.newcomer for each in self.motions)
        named = (self.host_id, *self.barred, *(self.challenge.invited if self.challenge else ()))
        return {user for user in (*seated, *asking, *self.followers, *expected, *named) if user}

    def note_activity(self, now: float) -> None:
        self.active_at, self.warned_at = now, None
