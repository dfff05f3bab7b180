"""Says whether a game's row, as it was read a moment ago, can be used again."""

from time import perf_counter

from bot.tables.model.game import Reading

SLOTS = 4096
"""Games share them, so that memory is bounded. That costs only a needless read now and then."""
USABLE_SECONDS = 1.0
"""Only saves and deliveries are noted, so any other write goes unseen for at most this long."""


class LastWrites:
    def __init__(self) -> None:
        self._ended_at = [float("-inf")] * SLOTS

    def note(self, game_id: int) -> None:
        """Call it after writing, and before releasing the lock that covered the write."""
        self._ended_at[game_id % SLOTS] = perf_counter()

    def any_since(self, game_id: int, moment: float) -> bool:
        return self._ended_at[game_id % SLOTS] >= moment

    def is_current(self, game_id: int, reading: Reading) -> bool:
        is_recent = perf_counter() - reading.began_at < USABLE_SECONDS
        return is_recent and not self.any_since(game_id, reading.began_at)
