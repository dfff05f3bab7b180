"""How much one person or one server may ask for. Each limit lies well above real use."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import StrEnum

from bot.tables.model.durations import MINUTE
from bot.tables.model.objections import Objection
from engine.refusal import Refusal

AT_ONCE_A_PERSON = 12
AT_ONCE_A_SERVER = 60


@dataclass(frozen=True, slots=True)
class Limits:
    games_per_server: int = 250
    cpu_tables_per_server: int = 10
    moves_per_minute: int = 600
    replays_per_minute: int = 6
    hints_per_minute: int = 60


class Quota(StrEnum):
    MOVES = "moves"
    REPLAYS = "replays"
    HINTS = "hints"


class Throttle:
    """Counts are of the present minute alone, so they never pile up."""

    def __init__(self, limits: Limits, now: Callable[[], float]) -> None:
        self._allowed = {
            Quota.MOVES: limits.moves_per_minute,
            Quota.REPLAYS: limits.replays_per_minute,
            Quota.HINTS: limits.hints_per_minute,
        }
        self._now = now
        self._minute = 0.0
        self._taken: Counter[tuple[Quota, int]] = Counter()
        self._in_hand: Counter[int] = Counter()

    def take(self, ration: Quota, user_id: int) -> None:
        minute = self._now() // MINUTE
        if minute != self._minute:
            self._minute, self._taken = minute, Counter()
        if self._taken[ration, user_id] >= self._allowed[ration]:
            raise Refusal(Objection.TOO_OFTEN, limit=self._allowed[ration], ration=ration)
        self._taken[ration, user_id] += 1

    @contextmanager
    def admitting(self, user_id: int, guild_id: int | None) -> Iterator[None]:
        """Keeps one person or server from filling the queues in which everyone waits."""
        # Discord's ids are unique across users and servers.
        askers = {user_id: AT_ONCE_A_PERSON} | ({guild_id: AT_ONCE_A_SERVER} if guild_id else {})
        if any(self._in_hand[asker] >= most for asker, most in askers.items()):
            raise Refusal(Objection.TOO_BUSY)
        for asker in askers:
            self._in_hand[asker] += 1
        try:
            yield
        finally:
            for asker in askers:
                self._in_hand[asker] -= 1
                if not self._in_hand[asker]:
                    del self._in_hand[asker]
