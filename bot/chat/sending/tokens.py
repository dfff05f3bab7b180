"""Caches interactions whose tokens can still edit a message, which is not rate-limited."""

from collections.abc import Callable

import discord
from cachetools import TLRUCache

TOKEN_LASTS_SECONDS = 14 * 60
"""Discord allows 15 minutes."""
MOST_KEPT = 2000
"""Room for a board and a ping in each active game. Other messages are edited without a token."""


def _expires_at(_message_id: int, interaction: discord.Interaction, _now: float) -> float:
    return interaction.created_at.timestamp() + TOKEN_LASTS_SECONDS


class Tokens:
    """In memory only: a token is a secret, and losing one does no harm."""

    def __init__(self, now: Callable[[], float]) -> None:
        self._by_message = TLRUCache[int, discord.Interaction](MOST_KEPT, _expires_at, now)

    def keep(self, message_id: int, interaction: discord.Interaction) -> None:
        self._by_message[message_id] = interaction

    def of(self, message_id: int | None) -> discord.Interaction | None:
        return self._by_message.get(message_id or 0)

    def forget(self, message_id: int) -> None:
        self._by_message.pop(message_id, None)
