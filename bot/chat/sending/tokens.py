"""The interactions through whose tokens messages can still be changed, outside the rate limit."""

from collections import OrderedDict
from collections.abc import Callable

import discord

TOKEN_LASTS_SECONDS = 14 * 60
"""Discord gives 15 minutes."""
MOST_KEPT = 2000
"""A board and a ping for each game in which somebody has just moved. Others go by the channel."""


class Tokens:
    """In memory only: a token is a secret, and nothing is lost with it."""

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._by_message: OrderedDict[int, discord.Interaction] = OrderedDict()

    def keep(self, message_id: int, interaction: discord.Interaction) -> None:
        kept = self._by_message
        kept[message_id] = interaction
        kept.move_to_end(message_id)
        while kept and (len(kept) > MOST_KEPT or self._has_expired(next(iter(kept.values())))):
            kept.popitem(last=False)

    def of(self, message_id: int | None) -> discord.Interaction | None:
        interaction = self._by_message.get(message_id or 0)
        return None if interaction is None or self._has_expired(interaction) else interaction

    def forget(self, message_id: int) -> None:
        self._by_message.pop(message_id, None)

    def _has_expired(self, interaction: discord.Interaction) -> bool:
        return self._now() - interaction.created_at.timestamp() >= TOKEN_LASTS_SECONDS
