"""Puts the bot together: the database, the tables, and the front ends that use them."""

from datetime import datetime

import discord

from bot.chat.client import Marchlands
from bot.settings import Settings
from bot.tables.storage.database import Database
from bot.tables.tables import Clock, Tables
from bot.web.server import WebServer


def _discord_now() -> datetime:
    # Looked up on every call, so that a simulated Discord can replace it.
    return discord.utils.utcnow()


def create_bot(settings: Settings, clock: Clock = _discord_now) -> Marchlands:
    """A client that is not yet connected. Its caller must run `run_due()` now and then."""
    database = Database(settings.database)
    tables = Tables(database, clock, settings.limits)
    front_ends = []
    if settings.web_url:
        tables.web_url = settings.web_url
        front_ends.append(WebServer(tables, settings.web_url, settings.web_host, settings.web_port))
    return Marchlands(database, clock, settings.shards, tables=tables, front_ends=front_ends)
