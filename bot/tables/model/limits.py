"""Rate limits and quotas for each user and server. All lie well above real use."""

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
    messages_per_minute: int = 20


class Quota(StrEnum):
    MOVES = "moves"
    REPLAYS = "replays"
    HINTS = "hints"
    MESSAGES = "messages"


class Throttle:
    """Enforces the rate limits. It counts only the current minute, so memory stays bounded."""

    def __init__(self, limits: Limits, now: Callable[[], float]) -> None:
        self._allowed = {
            Quota.MOVES: limits.moves_per_minute,
            Quota.REPLAYS: limits.replays_per_minute,
            Quota.HINTS: limits.hints_per_minute,
            Quota.MESSAGES: limits.messages_per_minute,
        }
        self._now = now
        self._minute = 0.0
        self._taken: Counter[tuple[Quota, int]] = Counter()
        self._running: Counter[int] = Counter()

    def take(self, ration: Quota, user_id: int) -> None:
        minute = self._now() // MINUTE
        if minute != self._minute:
            self._minute, self._taken = minute, Counter()
        if self._taken[ration, user_id] >= self._allowed[ration]:
            raise Refusal(Objection.TOO_OFTEN, limit=self._allowed[ration], ration=ration)
        self._taken[ration, user_id] += 1

    @contextmanager
    def admitting(self, user_id: int, guild_id: int | None) -> Iterator[None]:
        """Limits concurrent requests, so that one user or server cannot fill the shared queues."""
        # Discord's ids are unique across users and servers.
        limits = {user_id: AT_ONCE_A_PERSON} | ({guild_id: AT_ONCE_A_SERVER} if guild_id else {})
        if any(self._running[key] >= most for key, most in limits.items()):
            raise Refusal(Objection.TOO_BUSY)
        for key in limits:
            self._running[key] += 1
        try:
            yield
        finally:
            for key in limits:
                self._running[key] -= 1
                if not self._running[key]:
                    del self._running[key]
