"""Discord's rate limits: 50 requests a second in all, and a bucket per channel and method."""

from tests.bot.harness.loopback.world import Refused

GLOBAL = (50, 1)
PER_CHANNEL = {"POST": (5, 5), "PATCH": (5, 5), "DELETE": (5, 1), "GET": (5, 1)}
"""So many requests in so many seconds. Discord publishes none of these, and may change them."""


def too_many(retry_after, headers=None, *, everywhere=False):
    # Without a Via header, discord.py takes a 429 for a ban.
    headers = (headers or {}) | {"Via": "1.1 stand-in"}
    return Refused(429, 0, headers, retry_after=retry_after, **{"global": everywhere})


class Rates:
    def __init__(self, now):
        self.enforced = True
        self.refused = {"global": 0, "channel": 0}
        self._now = now
        self._windows = {}

    def admit(self, method, channel_id):
        """The headers for the answer. Raises a 429 for a request too many."""
        if not self.enforced:
            return None
        left, reset_after = self._take("global", *GLOBAL)
        if left < 0:
            self.refused["global"] += 1
            raise too_many(reset_after, everywhere=True)
        most, seconds = PER_CHANNEL[method] if channel_id else GLOBAL
        if channel_id:
            left, reset_after = self._take((method, channel_id), most, seconds)
        headers = {
            "X-RateLimit-Bucket": method if channel_id else "other",
            "X-RateLimit-Limit": str(most),
            "X-RateLimit-Remaining": str(max(left, 0)),
            "X-RateLimit-Reset-After": f"{reset_after + 0.001:.3f}",
        }
        if left < 0:
            self.refused["channel"] += 1
            raise too_many(reset_after, headers)
        return headers

    def _take(self, key, most, seconds):
        now = self._now()
        ends_at, left = self._windows.get(key, (0, 0))
        if now >= ends_at:
            ends_at, left = now + seconds, most
        self._windows[key] = ends_at, left - 1
        return left - 1, ends_at - now
