"""The stand-in as a test sees it: it starts the bot, and does what people and admins do."""

import asyncio
import os
import sys

from aiohttp import web

from tests.bot.harness.loopback.gateway import Gateway
from tests.bot.harness.loopback.rest import Rest
from tests.bot.harness.loopback.world import (
    COMMAND,
    TAP,
    Channel,
    Guild,
    Interaction,
    User,
    World,
)

GUILD, CHANNEL, ADA = 200, 300, 400
LARGEST_REQUEST = 11 * 2**20
OPTION_TYPES = {str: 3, int: 4, bool: 5}
BUTTON, MENU = 2, 3

# The unchanged command line, with Discord's addresses and its clock replaced before it starts.
REDIRECTED = """
import datetime, sys, discord, yarl
from bot.cli import main
_, address, shift, *arguments = sys.argv
discord.http.Route.BASE = discord.Asset.BASE = "http://" + address
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{address}/gateway")
ahead = datetime.timedelta(seconds=float(shift))
discord.utils.utcnow = lambda: datetime.datetime.now(datetime.UTC) + ahead
sys.exit(main(arguments))
"""


class StandIn:
    """It starts with one `guild`, one `channel` and `ada`."""

    def __init__(self):
        self.address = None
        self.world = World()
        self.gateway = Gateway(self.world)
        self.rest = Rest(self.world, self.gateway)
        self.guild = self.add_guild(GUILD)
        self.channel = self.add_channel(self.guild, CHANNEL)
        self.ada = self.add_user("Ada", ADA)

    async def __aenter__(self):
        app = web.Application(client_max_size=LARGEST_REQUEST)
        app.router.add_get("/gateway", self.gateway.serve)
        app.router.add_get("/gateway/", self.gateway.serve)
        app.router.add_route("*", "/{path:.*}", self.rest.serve)
        self._runner = web.AppRunner(app, shutdown_timeout=0.01, access_log=None)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.address = "{}:{}".format(*self._runner.addresses[0])
        self.gateway.url = f"ws://{self.address}/gateway"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    @property
    def close_code(self):
        return self.gateway.close_code

    @close_code.setter
    def close_code(self, code):
        self.gateway.close_code = code

    async def start_bot(self, folder, *arguments, log=asyncio.subprocess.PIPE, **settings):
        """`marchlands run`, or other `arguments`. A long run needs a file for its `log`."""
        line = (sys.executable, "-c", REDIRECTED, self.address, str(self.world.shift))
        return await asyncio.create_subprocess_exec(
            *line,
            *(arguments or ["run"]),
            cwd=folder,
            # Compiling the libraries anew would take most of each start.
            env=os.environ | {"PYTHONDONTWRITEBYTECODE": ""} | settings,
            stdout=asyncio.subprocess.PIPE,
            stderr=log,
        )

    async def connected(self):
        await self.until(lambda: self.gateway.connected)

    async def until(self, condition, seconds=60):
        """Polls for `condition()` and returns it. `Channel.until` is cheaper, where it will do."""
        async with asyncio.timeout(seconds):
            while not (found := condition()):  # noqa: ASYNC110
                await asyncio.sleep(0.02)
        return found

    async def hears(self, words):
        """Waits for a request that holds these words, after the one that was heard last."""

        def is_heard():
            unheard = self.rest.unheard
            return any(words.encode() in unheard.popleft() for _ in range(len(unheard)))

        await self.until(is_heard)

    def inject(self, fault):
        self.rest.faults.append(fault)
        return fault

    def add_guild(self, guild_id=None):
        """Like `add_channel`, for before the bot connects."""
        # Discord picks the shard by an id's time, which here must differ from one to the next.
        guild = Guild(guild_id or (len(self.world.guilds) + 1000) << 22)
        self.world.guilds[guild.id] = guild
        return guild

    def add_channel(self, guild, channel_id=None, *, parent=None):
        channel = Channel(channel_id or self.world.new_id(), guild, parent)
        self.world.channels[channel.id] = channel
        guild.channels.append(channel)
        return channel

    def add_user(self, name=None, user_id=None):
        user = User(user_id or self.world.new_id(), name or f"Player{len(self.world.users):05}")
        self.world.users[user.id] = user
        return user

    async def type(self, command, **options):
        return await self.command(self.channel, self.ada, command, **options)

    async def command(self, channel, user, name, /, **options):
        given = [
            {"name": key, "type": OPTION_TYPES[type(value)], "value": value}
            for key, value in options.items()
        ]
        name, _, subcommand = name.partition(" ")
        given = [{"name": subcommand, "type": 1, "options": given}] if subcommand else given
        data = {"id": "1", "type": 1, "name": name, "options": given}
        return await self._interact(COMMAND, channel, user, data)

    async def tap(self, message, user, custom_id, value=None):
        data = {"custom_id": custom_id, "component_type": BUTTON}
        if value is not None:
            data |= {"component_type": MENU, "values": [value]}
        return await self._interact(TAP, message.channel, user, data, message)

    async def deliver(self, interaction):
        """Called by hand, it delivers the interaction a second time."""
        guild = interaction.channel.guild
        await self.gateway.dispatch(guild, "INTERACTION_CREATE", interaction.json())

    async def _interact(self, kind, channel, user, data, tapped=None):
        world = self.world
        interaction = Interaction(world.new_id(), kind, channel, user, data, world.now(), tapped)
        world.interactions[interaction.id] = interaction
        channel.unshown.append(interaction)
        await self.deliver(interaction)
        return interaction

    async def deny(self, channel, permissions):
        """Takes these from the bot. 0 gives all back."""
        channel.denied = permissions
        await self.gateway.dispatch(channel.guild, "CHANNEL_UPDATE", channel.json())

    async def set_locked(self, thread, *, locked):
        thread.locked = thread.archived = locked
        await self.gateway.dispatch(thread.guild, "THREAD_UPDATE", thread.json())

    async def delete_channel(self, channel):
        """Of the threads that go with it, the gateway says nothing."""
        guild = channel.guild
        for each in [each for each in guild.channels if channel in (each, each.parent)]:
            guild.channels.remove(each)
            del self.world.channels[each.id]
        event = "THREAD_DELETE" if channel.parent else "CHANNEL_DELETE"
        await self.gateway.dispatch(guild, event, channel.json())

    async def set_available(self, guild, *, available):
        guild.available = available
        event = "GUILD_CREATE" if available else "GUILD_DELETE"
        await self.gateway.dispatch(guild, event, guild.json())

    async def set_membership(self, guild, *, has_bot):
        guild.has_bot = has_bot
        if has_bot:
            joined = {key: value for key, value in guild.json().items() if key != "unavailable"}
            await self.gateway.dispatch(guild, "GUILD_CREATE", joined)
        else:
            await self.gateway.dispatch(guild, "GUILD_DELETE", {"id": str(guild.id)})
