"""Puts the bot together: the database, the tables, and the front ends that use them."""

from datetime import datetime

import discord
from discord.http import Route

from bot.chat.client import Marchlands
from bot.settings import Settings
from bot.tables.storage.database import Database
from bot.tables.tables import Clock, Tables
from bot.web.activity import Activity, Application
from bot.web.assets import has_sdk
from bot.web.server import WebServer


def _discord_now() -> datetime:
    # Looked up on every call, so that a simulated Discord can replace it.
    return discord.utils.utcnow()


def create_bot(settings: Settings, clock: Clock = _discord_now) -> Marchlands:
    """A client that is not yet connected. Its caller must run `run_due()` now and then."""
    database = Database(settings.database)
    tables = Tables(database, clock, settings.limits)

    def application() -> Application:
        http = client.http
        return Application(
            client.application_id or 0, http.token or "", Route.BASE, http.user_agent
        )

    has_activity = bool(settings.client_secret) and activity_fault(settings) is None
    front_ends = []
    if url := settings.web_url:
        tables.web_url = url
        activity = Activity(settings.client_secret, application) if has_activity else None
        front_ends.append(WebServer(tables, url, settings.web_host, settings.web_port, activity))
    client = Marchlands(database, clock, settings.shards, tables=tables, front_ends=front_ends)
    client.has_activity = has_activity
    return client


def activity_fault(settings: Settings) -> str | None:
    """Why the Activity is off although its secret is set, in one line for the operator."""
    if not settings.client_secret:
        return None
    if not settings.web_url:
        return "the Activity is off, since MARCHLANDS_WEB_URL is not set"
    if not has_sdk():
        return (
            "the Activity is off, since Discord's SDK is missing: run `make activity` in the "
            "checkout, and if you installed from there, install again"
        )
    return None
