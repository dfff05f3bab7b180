"""Everything that one request does to a game, gathered for one transaction."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from bot.tables.model.game import Game
from bot.tables.model.messages import Due, Owed
from bot.tables.model.table import Status
from bot.tables.model.talk import TeamMessage
from engine.events import Event
from maps import GameMap


@dataclass(slots=True)
class Change:
    game: Game
    now: float
    events: list[Event] = field(default_factory=list)
    owed: list[Due] = field(default_factory=list)
    settled: list[Owed] = field(default_factory=list)
    """Queued messages that this change replaces."""
    due_at: float | None = None
    """When the work was due, if it was scheduled."""
    by: int | None = None
    """The user who asked for it, if anyone did."""
    renamed: dict[int, str] = field(default_factory=dict)
    """New names, by seat."""
    said: TeamMessage | None = None
    deliver_at: float = 0
    """Its messages are not due before this."""
    seated_before: set[int] = field(init=False)
    status_before: Status = field(init=False)
    map_before: GameMap = field(init=False)
    was_deserted: bool = field(init=False)

    def __post_init__(self) -> None:
        self.status_before, self.map_before = self.game.status, self.game.map
        self.seated_before = self.game.table.user_ids()
        self.was_deserted = self.game.is_deserted

    @property
    def was_open(self) -> bool:
        return self.status_before in (Status.LOBBY, Status.PLAYING)

    @property
    def since(self) -> float:
        """The time from which the change's follow-on delays are counted."""
        return self.now if self.due_at is None else self.due_at

    def record(self, events: list[Event]) -> None:
        self.events += events
        self.game.table.event_count += len(events)

    def owe(self, message: Due) -> None:
        """Queues a message, unless this change already has the same one."""
        if message not in self.owed:
            self.owed.append(message)

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """Rolls the block's moves back if it raises. `game.table` and `game.state` are replaced."""
        game, events, owed = self.game, len(self.events), len(self.owed)
        table, state = game.table.model_copy(deep=True), game.started_state().copy()
        status, cpu_due_at = game.status, game.cpu_due_at
        try:
            yield
        except Exception:
            game.table, game.state, game.status, game.cpu_due_at = table, state, status, cpu_due_at
            del self.events[events:], self.owed[owed:]
            raise
