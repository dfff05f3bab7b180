"""Logs to stderr, with secrets redacted."""

import logging
import re

import discord

from bot.tables.concurrency import metrics

FORMAT = "%(asctime)s %(levelname)s %(name)s: %(message)s"
_SECRETS = r"\b[0-9a-f]{32}\b|(?:(?<=/webhooks/)|(?<=/interactions/))\d+/[^/\s]+"
"""A game's seed, and the token in an interaction's address."""


class _RedactingFormatter(logging.Formatter):
    def __init__(self, *secrets: str) -> None:
        super().__init__(FORMAT)
        self._secrets = re.compile("|".join(filter(None, (*map(re.escape, secrets), _SECRETS))))

    def format(self, record: logging.LogRecord) -> str:
        metrics.ERRORS.inc(record.levelno >= logging.ERROR)
        return self._secrets.sub("[secret]", super().format(record))


def start_logging(level: str, token: str = "", client_secret: str = "") -> None:
    wanted = logging.getLevelNamesMapping()[level.upper()]
    handler = logging.StreamHandler()
    handler.setFormatter(_RedactingFormatter(token, client_secret))
    # At debug level the libraries would log every payload and every row.
    logging.basicConfig(level=max(wanted, logging.INFO), handlers=[handler])
    logging.getLogger("bot").setLevel(wanted)
    logging.getLogger("discord.client").setLevel(max(wanted, logging.WARNING))
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
