"""The Discord client. Passes interactions to handlers, and gateway events to the tables."""

import asyncio
import logging
import sys
from collections.abc import Sequence
from typing import Protocol

import discord
from discord import app_commands

from bot.chat import library_tuning
from bot.chat.command_sync import sync_if_changed
from bot.chat.handlers import COMMANDS, TAPS, touch_board
from bot.chat.receiving.admission import GuardedTree, admit, is_launch
from bot.chat.receiving.in_flight import InFlight
from bot.chat.receiving.routing import route_tap
from bot.chat.sending import access, retries
from bot.chat.sending.courier import Courier
from bot.chat.sending.cup_runner import CupRunner
from bot.cups.cups import Cups
from bot.tables.concurrency.scheduler import Scheduler
from bot.tables.model.limits import Limits
from bot.tables.storage.database import Database, DatabaseError
from bot.tables.tables import Clock, Tables
from maps.moved_modules import renamed_attribute

log = logging.getLogger(__name__)

INVITE_PERMISSIONS = discord.Permissions(309237763072)
GOODBYE_SECONDS = 1.5
"""How long to wait for the gateway to confirm a disconnect. discord.py would wait longer."""


def invite_link(client: discord.Client) -> str:
    scopes = ("bot", "applications.commands")
    return discord.utils.oauth_url(
        str(client.application_id), permissions=INVITE_PERMISSIONS, scopes=scopes
    )


class FrontEnd(Protocol):
    """Another way to play at the same tables. It runs from the client's log-in to its close."""

    async def start(self) -> None: ...

    async def stop(self) -> None: ...


class Marchlands(discord.AutoShardedClient):
    desk = renamed_attribute("in_flight")

    def __init__(
        self,
        database: Database,
        clock: Clock,
        shards: int,
        limits: Limits | None = None,
        *,
        tables: Tables | None = None,
        front_ends: Sequence[FrontEnd] = (),
    ) -> None:
        """Pass `tables` to share them with other front ends. By default it creates its own."""
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_count=shards,
        )
        library_tuning.apply()
        self._front_ends = front_ends
        self.has_activity = False
        """Whether the touch board also opens inside Discord."""
        self.database = database
        self.tables = tables or Tables(database, clock, limits)
        self.in_flight = InFlight()
        self.courier = Courier(self, self.tables, self.in_flight.start)
        self.cups = Cups(self.tables)
        self.cup_runner = CupRunner(self, self.cups, self.courier)
        self.scheduler = Scheduler(
            self.tables,
            self._deliver_due,
            self.courier.report_stuck,
            self.courier.is_delivering,
            self._serve_cup,
        )
        self.tree = GuardedTree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        for command in COMMANDS:
            self.tree.add_command(command)

    async def login(self, token: str) -> None:
        # A connector needs a running loop, so it cannot be passed to the constructor.
        self.http.connector = retries.Connector(limit=0)
        await super().login(token)

    async def setup_hook(self) -> None:
        await self.tables.start_up()
        await sync_if_changed(self.tree, self.tables.installation)
        for front_end in self._front_ends:
            await front_end.start()

    async def connect(self, *, reconnect: bool = True) -> None:
        await self.tables.uptime.lose(range(self.shard_count or 1))
        await super().connect(reconnect=reconnect)

    async def run_due(self) -> int:
        """Runs the CPU moves, deadlines and messages that are due. Returns the number of games."""
        served = await self.scheduler.run_due()
        await self.courier.finish_dms()
        return served

    async def _deliver_due(self, game_id: int) -> None:
        if not self.in_flight.is_closing:
            with self.in_flight.working():
                await self.courier.deliver(game_id)

    async def _serve_cup(self, cup_id: int) -> None:
        if not self.in_flight.is_closing:
            with self.in_flight.working():
                await self.cup_runner.serve(cup_id)

    async def close(self) -> None:
        try:
            for front_end in self._front_ends:
                await front_end.stop()
            await self.courier.cancel_dms()
            await asyncio.wait([asyncio.create_task(super().close())], timeout=GOODBYE_SECONDS)
            await self.http.close()
        finally:
            await self.tables.close()

    async def on_error(self, event: str, /, *args: object, **kwargs: object) -> None:
        # An event that was under way as the bot stopped finds the database closed.
        if not (self.is_closed() and isinstance(sys.exception(), DatabaseError)):
            await super().on_error(event, *args, **kwargs)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        # DynamicItem is no use here: it drops a tap unanswered if the message has been edited
        # since, and it cannot route a form.
        kinds = (discord.InteractionType.component, discord.InteractionType.modal_submit)
        if interaction.type in kinds:
            await admit(interaction, lambda: route_tap(interaction, TAPS))
        elif is_launch(interaction):
            await admit(interaction, lambda: touch_board.launch(interaction))

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.cups.close_channel(channel.id)
        await self.tables.close_channel(channel.id)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self.tables.close_channel(event.thread_id)

    async def on_shard_disconnect(self, shard: int) -> None:
        if not self.is_closed():
            await self.tables.uptime.lose([shard])

    async def on_shard_connect(self, shard: int) -> None:
        await self.tables.uptime.regain(shard)

    async def on_shard_resumed(self, shard: int) -> None:
        await self.tables.uptime.regain(shard)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        await access.review(self.tables, guild)

    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        await access.review(self.tables, guild, gone=True)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.tables.removed_servers.joined(guild.id)
        await access.review(self.tables, guild)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        log.info("server %d has removed the bot", guild.id)
        await self.tables.removed_servers.left(guild.id)
        await access.review(self.tables, guild, gone=True)

    async def on_ready(self) -> None:
        await self.tables.removed_servers.reconcile({guild.id for guild in self.guilds})

    async def on_guild_channel_update(
        self, before: discord.abc.GuildChannel, after: discord.abc.GuildChannel
    ) -> None:
        me = after.guild.me
        if me and before.permissions_for(me) != after.permissions_for(me):
            await access.review(self.tables, after.guild)

    async def on_guild_role_update(self, before: discord.Role, after: discord.Role) -> None:
        if before.permissions != after.permissions:
            await access.review(self.tables, after.guild)

    async def on_member_update(self, before: discord.Member, after: discord.Member) -> None:
        # Without the members intent, only the bot's own membership is reported.
        if before.roles != after.roles:
            await access.review(self.tables, after.guild)

    async def on_thread_join(self, thread: discord.Thread) -> None:
        if (game := await self.tables.view_in(thread.id)) and game.is_open:
            await self.tables.try_channel_again(game)

    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        game, thread = await self.tables.view_in(event.thread_id), event.data
        locked = thread["thread_metadata"].get("locked", False)
        if game and game.is_open and (locked or not thread["thread_metadata"]["archived"]):
            await access.set_closed(self.tables, game.id, closed=locked)
