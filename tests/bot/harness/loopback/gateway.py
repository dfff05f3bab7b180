"""The websocket side: sessions, heartbeats, and resuming with a replay."""

import asyncio
from collections import deque
from contextlib import suppress

import orjson
from aiohttp import WSMsgType, web

from tests.bot.harness.loopback.world import APPLICATION, BOT

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARD = 0, 1, 2, 6, 9, 10, 11
HEARTBEAT_MILLISECONDS = 41_250
REPLAYABLE_EVENTS = 200


class Session:
    def __init__(self, name, shard, shards):
        self.name, self.shard, self.shards = name, shard, shards
        self.socket = None
        self.sequence = 0
        self.sent = deque(maxlen=REPLAYABLE_EVENTS)

    def serves(self, guild):
        return (guild.id >> 22) % self.shards == self.shard

    async def dispatch(self, event, data):
        self.sequence += 1
        frame = orjson.dumps({"op": DISPATCH, "t": event, "s": self.sequence, "d": data}).decode()
        self.sent.append((self.sequence, frame))
        if self.socket is not None:
            with suppress(ConnectionError):
                await self.socket.send_str(frame)


class Gateway:
    def __init__(self, world):
        self.url = None
        self.close_code = None
        """Ends the connection with this when the bot identifies."""
        self.sessions = {}
        """The latest of each shard."""
        self.identified = self.resumed = 0
        self.admitting = asyncio.Event()
        """Cleared, it keeps a bot that connects waiting."""
        self.admitting.set()
        self._world = world

    @property
    def connected(self):
        live = [each for each in self.sessions.values() if each.socket is not None]
        return bool(live) and len(live) == live[0].shards

    async def dispatch(self, guild, event, data):
        """To a bot that is not connected, the event is lost unless it resumes."""
        for session in list(self.sessions.values()):
            if session.serves(guild):
                await session.dispatch(event, data)

    async def drop(self, *, resumable=True):
        sessions = list(self.sessions.values())
        if not resumable:
            self.sessions.clear()
        for session in sessions:
            socket, session.socket = session.socket, None
            if socket is not None:
                await socket.close(code=4000)

    async def serve(self, request):
        await self.admitting.wait()
        socket = web.WebSocketResponse(compress=False, timeout=1)
        await socket.prepare(request)
        with suppress(ConnectionError):
            await socket.send_json(
                {"op": HELLO, "d": {"heartbeat_interval": HEARTBEAT_MILLISECONDS}}
            )
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    await self._hear(socket, **frame.json())
        for session in self.sessions.values():
            if session.socket is socket:
                session.socket = None
        return socket

    async def _hear(self, socket, op, d):
        if op == HEARTBEAT:
            # An answer that overtakes its own note of sending makes discord.py report a lag.
            await asyncio.sleep(0.02)
            await socket.send_json({"op": HEARD})
        elif op == IDENTIFY and self.close_code:
            await socket.close(code=self.close_code)
        elif op == IDENTIFY:
            await self._identify(socket, *d.get("shard", (0, 1)))
        elif op == RESUME:
            await self._resume(socket, d["session_id"], d["seq"])

    async def _identify(self, socket, shard, shards):
        self.identified += 1
        session = Session(f"session-{self.identified}", shard, shards)
        session.socket = socket
        self.sessions = {key: each for key, each in self.sessions.items() if each.shards == shards}
        self.sessions[shard] = session
        guilds = [g for g in self._world.guilds.values() if g.has_bot and session.serves(g)]
        ready = {
            "user": BOT.json() | {"bot": True},
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
            "session_id": session.name,
            "shard": [shard, shards],
            "resume_gateway_url": self.url,
            "application": {"id": str(APPLICATION), "flags": 0},
        }
        await session.dispatch("READY", ready)
        for guild in guilds:
            if guild.available:
                await session.dispatch("GUILD_CREATE", guild.json())

    async def _resume(self, socket, name, heard):
        session = next((each for each in self.sessions.values() if each.name == name), None)
        if session is None or session.sequence - heard > REPLAYABLE_EVENTS:
            await socket.send_json({"op": INVALID_SESSION, "d": False})
            return
        while missed := [each for each in session.sent if each[0] > heard]:
            heard, frame = missed[0]
            await socket.send_str(frame)
        session.socket = socket
        self.resumed += 1
        await session.dispatch("RESUMED", {})
