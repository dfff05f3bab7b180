"""Limits how often signing in may be tried, which anyone can do without a token."""

from collections import Counter
from collections.abc import Callable, Hashable
from ipaddress import ip_address

from aiohttp import web

from bot.tables.model.durations import MINUTE
from bot.words import web as words

REFUSED_A_MINUTE = 30
"""For one address."""
SESSIONS_A_MINUTE = 60
"""For one person."""
EXCHANGES_A_MINUTE = 600
"""In all. Discord bans an address that makes 10,000 invalid requests in ten minutes."""


class NotSignedIn(Exception):
    def __init__(self, status: int, text: str) -> None:
        super().__init__(text)
        self.status, self.text = status, text


class Attempts:
    """Counts by the minute, and keeps nothing of the minute before."""

    def __init__(self, now: Callable[[], float], most: int) -> None:
        self._now, self._most = now, most
        self._minute = 0.0
        self._counts: Counter[Hashable] = Counter()

    def count(self, key: Hashable = None) -> None:
        if (minute := self._now() // MINUTE) != self._minute:
            self._minute, self._counts = minute, Counter()
        if self._counts[key] >= self._most:
            raise NotSignedIn(429, words.TOO_MANY_ATTEMPTS)
        self._counts[key] += 1

    def uncount(self, key: Hashable) -> None:
        self._counts[key] -= 1
        if self._counts[key] <= 0:
            del self._counts[key]


def address_of(request: web.Request) -> str:
    """A proxy on a private network adds its client's address last. Earlier ones are only claims."""
    peer = request.remote or ""
    forwarded = ",".join(request.headers.getall("X-Forwarded-For", ()))
    if forwarded and peer and ip_address(peer).is_private:
        return forwarded.rpartition(",")[2].strip()
    return peer
