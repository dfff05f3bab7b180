"""Registers the slash commands with Discord, but only if they have changed."""

import json
import logging
from contextlib import suppress
from hashlib import sha256

import discord
from discord import app_commands

from bot.tables.storage.installation import Installation

log = logging.getLogger(__name__)


async def sync_if_changed(
    tree: app_commands.CommandTree[discord.Client], installation: Installation
) -> None:
    wanted = [command.to_dict(tree) for command in tree.get_commands()]
    digest = sha256(json.dumps([tree.client.application_id, wanted]).encode()).hexdigest()
    if digest == await installation.commands_digest():
        # Another program may have used the same application since.
        with suppress(discord.HTTPException):
            registered = {command.name for command in await tree.fetch_commands()}
            if registered == {command["name"] for command in wanted}:
                return
    await tree.sync()
    await installation.note_commands(digest)
    log.info("the slash commands are registered")
