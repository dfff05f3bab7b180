"""Everything that one request does to a game, gathered for one transaction."""

from dataclasses import dataclass, field

from bot.tables.game import Game
from bot.tables.owed import Due
from engine.events import Event


@dataclass(slots=True)
class Change:
    game: Game
    now: float
    events: list[Event] = field(default_factory=list)
    owed: list[Due] = field(default_factory=list)

    def record(self, events: list[Event]) -> None:
        self.events += events
        self.game.table.event_count += len(events)

    def owe(self, message: Due) -> None:
        if message not in self.owed:
            self.owed.append(message)
