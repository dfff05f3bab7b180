"""The Discord client: it connects interactions to handlers, and owns the database."""

import discord
from discord import app_commands

from bot.chat.courier import Courier
from bot.chat.handlers import COMMANDS, TAPS
from bot.chat.visit import route_tap
from bot.tables.database import Database
from bot.tables.scheduler import Scheduler
from bot.tables.tables import Clock, Tables

INVITE_PERMISSIONS = discord.Permissions(309237763072)


class Marchlands(discord.AutoShardedClient):
    def __init__(self, database: Database, clock: Clock, shards: int) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_count=shards,
        )
        self.database = database
        self.tables = Tables(database, clock)
        self.courier = Courier(self, self.tables)
        self.scheduler = Scheduler(self.tables, self.courier.deliver)
        self.tree = app_commands.CommandTree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        for command in COMMANDS:
            self.tree.add_command(command)

    async def setup_hook(self) -> None:
        await self.database.open()
        await self.tree.sync()

    async def run_due(self) -> int:
        """Plays the CPU moves and sends the messages due by now. Returns how many games had any."""
        return await self.scheduler.run_due()

    async def close(self) -> None:
        try:
            await super().close()
        finally:
            await self.database.close()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        # Not by DynamicItem: it drops a tap without an answer when the message has been edited
        # since, and it cannot route a form.
        kinds = (discord.InteractionType.component, discord.InteractionType.modal_submit)
        if interaction.type in kinds:
            await route_tap(interaction, TAPS)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.tables.close_channel(channel.id)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self.tables.close_channel(event.thread_id)
