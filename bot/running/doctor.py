"""The checks behind `marchlands doctor`. None of them changes anything."""

import os
import shutil
import socket
from collections.abc import Iterator
from ctypes.util import find_library
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Any

import discord

from bot.chat.client import invite_link
from bot.chat.sending import access
from bot.running.monitor import HOST
from bot.running.service import FAILURES, explain, port_taken
from bot.running.startup import is_running
from bot.settings import Settings, misspelt_variables
from bot.tables.storage.backups import inspect
from bot.tables.storage.database import DatabaseError
from bot.words.refusals import PERMISSIONS
from maps import MapError, builtin_ids, load_builtin
from render import draw_map

LOW_DISK_BYTES = 200 * 2**20
SERVERS_A_PAGE = 200
SERVERS_NAMED = 10


class Verdict(StrEnum):
    OK = "ok"
    WARNING = "warning"
    FAILED = "failed"


@dataclass(frozen=True, slots=True)
class Finding:
    check: str
    verdict: Verdict
    says: str


def check_settings(settings: Settings) -> Iterator[Finding]:
    faults = [Finding("settings", Verdict.WARNING, each) for each in misspelt_variables()]
    if (port := settings.monitor_port) and not _is_free(port) and not is_running(settings.database):
        faults.append(Finding("settings", Verdict.FAILED, port_taken(port)))
    yield from faults or [Finding("settings", Verdict.OK, "all can be read")]


def _is_free(port: int) -> bool:
    try:
        socket.create_server((HOST, port)).close()
    except OSError:
        return False
    return True


def check_database(path: Path) -> Iterator[Finding]:
    folder = next(each for each in path.resolve().parents if each.exists())
    written = [folder, path] if path.exists() else [folder]
    if barred := [each for each in written if not os.access(each, os.W_OK)]:
        yield Finding("database", Verdict.FAILED, f"this user cannot write to {barred[0]}")
    elif not path.exists():
        yield Finding(
            "database", Verdict.OK, f"{path.absolute()} will be created at the first start"
        )
    else:
        yield from _check_contents(path)
    free = shutil.disk_usage(folder).free
    verdict = Verdict.OK if free >= LOW_DISK_BYTES else Verdict.WARNING
    yield Finding("disk", verdict, f"{free // 2**20:,} MiB free")


def _check_contents(path: Path) -> Iterator[Finding]:
    try:
        found = inspect(path)
    except DatabaseError as error:
        yield Finding("database", Verdict.FAILED, str(error))
        return
    if found.upgrades_due < 0:
        yield Finding(
            "database", Verdict.FAILED, f"a newer Marchlands wrote {path}; upgrade this one"
        )
        return
    upgrade = "; the next start upgrades it" if found.upgrades_due else ""
    counts = f"games: {found.games:,}, open: {found.open_games:,}"
    yield Finding("database", Verdict.OK, f"{path} is sound ({counts}){upgrade}")
    if found.set_aside:
        numbers = ", ".join(map(str, found.set_aside))
        yield Finding("database", Verdict.WARNING, f"unreadable, and so set aside: game {numbers}")
    if found.stuck:
        numbers = ", ".join(map(str, found.stuck))
        yield Finding("database", Verdict.WARNING, f"stuck, as the log explains: game {numbers}")


def check_maps() -> Iterator[Finding]:
    try:
        for map_id in builtin_ids():
            draw_map(load_builtin(map_id))
    except (MapError, OSError) as error:
        yield Finding("maps", Verdict.FAILED, f"{error}: install Marchlands again")
    else:
        yield Finding("maps", Verdict.OK, f"all {len(builtin_ids())} built-in maps draw")
    if not any(map(find_library, ("cairo", "cairo-2", "libcairo-2"))):
        yield Finding(
            "maps", Verdict.WARNING, "without libcairo, maps drawn as SVG cannot be added"
        )


async def check_discord(token: str) -> list[Finding]:
    """Over HTTP alone, so a bot that is running is not disturbed."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    try:
        async with discord.Client(intents=discord.Intents.none()) as client:
            await client.login(token)
            servers = await _servers(client)
    except FAILURES as error:
        return [Finding("token", Verdict.FAILED, explain(error))]
    findings = [Finding("token", Verdict.OK, f"accepted, for {client.user}")]
    if client.application and client.application.interactions_endpoint_url:
        says = "clear the Interactions Endpoint URL in the developer portal, or no command arrives"
        findings.append(Finding("token", Verdict.FAILED, says))
    return [*findings, *_permissions(servers), Finding("invite", Verdict.OK, invite_link(client))]


async def _servers(client: discord.Client) -> list[Any]:
    servers: list[Any] = []
    while True:
        after = servers[-1]["id"] if servers else None
        page = await client.http.get_guilds(SERVERS_A_PAGE, after=after, with_counts=False)
        servers += page
        if len(page) < SERVERS_A_PAGE:
            return servers


def _permissions(servers: list[Any]) -> list[Finding]:
    lacking = []
    for server in servers:
        granted = discord.Permissions(int(server["permissions"]))
        needed = [
            *access.missing(granted, in_thread=False),
            *access.missing(granted, in_thread=True),
        ]
        if needed and not granted.administrator:
            names = ", ".join(PERMISSIONS[name] for name in dict.fromkeys(needed))
            says = f"{server['name']!r} withholds {names}, unless a channel grants it"
            lacking.append(Finding("permissions", Verdict.WARNING, says))
    if not servers:
        return [Finding("permissions", Verdict.WARNING, "the bot is in no server yet")]
    complete = len(servers) - len(lacking)
    says = f"complete in {complete:,} of {len(servers):,} servers; single channels may differ"
    summary = Finding("permissions", Verdict.WARNING if lacking else Verdict.OK, says)
    return [summary, *lacking[:SERVERS_NAMED]]
