"""Registers the slash commands with Discord, but only if they have changed."""

import json
import logging
from contextlib import suppress
from hashlib import sha256
from typing import Any

import discord
from discord import app_commands

from bot.chat.command_translator import CommandTranslator
from bot.chat.receiving.admission import LAUNCH_COMMAND
from bot.tables.storage.installation import Installation

log = logging.getLogger(__name__)


async def sync_if_changed(
    tree: app_commands.CommandTree[discord.Client], installation: Installation
) -> None:
    translator = CommandTranslator()
    wanted = [await each.get_translated_payload(tree, translator) for each in tree.get_commands()]
    digest = sha256(json.dumps([tree.client.application_id, wanted]).encode()).hexdigest()
    http, application_id = tree.client.http, tree.client.application_id or 0
    registered: list[Any] = []
    with suppress(discord.HTTPException):
        registered = await http.get_global_commands(application_id)
    # Another program may have used the same application since the digest was noted.
    names = {each["name"] for each in registered if each.get("type") != LAUNCH_COMMAND}
    if digest == await installation.commands_digest() and names == {
        each["name"] for each in wanted
    }:
        return
    # Discord refuses a list that leaves out its Launch command, as that of `tree.sync()` would.
    launch = [each for each in registered if each.get("type") == LAUNCH_COMMAND]
    await http.bulk_upsert_global_commands(application_id, payload=[*wanted, *launch])
    await installation.note_commands(digest)
    log.info("the slash commands are registered")
