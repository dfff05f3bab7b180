"""Just enough of Discord, on loopback, for the real process to log in and be sent a command."""

import asyncio
import json
import os
import sys
from itertools import count

from aiohttp import web

TOKEN = "stand.in.token"
APPLICATION, GUILD, CHANNEL = "100", "200", "300"
BOT = {"id": APPLICATION, "username": "Marchlands", "discriminator": "0", "avatar": None}
ADA = BOT | {"id": "400", "username": "Ada"}
EVERY_PERMISSION = str(2**51 - 1)

# The unchanged command line, with Discord's addresses replaced before it starts.
REDIRECTED = """
import sys, discord, yarl
from bot.cli import main
discord.http.Route.BASE = discord.Asset.BASE = "http://" + sys.argv[1]
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{sys.argv[1]}/gateway")
sys.exit(main(["run"]))
"""


def _json(data, status=200):
    # discord.py reads no JSON whose content type names a charset.
    return web.Response(
        body=json.dumps(data).encode(), status=status, content_type="application/json"
    )


class StandIn:
    def __init__(self):
        self.address = None
        self.close_code = None
        """Ends the gateway with this when the bot identifies."""
        self.received = asyncio.Queue()
        self._ids = count(2**60)
        self._socket = None

    async def __aenter__(self):
        app = web.Application()
        app.router.add_get("/gateway", self._gateway)
        app.router.add_get("/gateway/", self._gateway)
        app.router.add_route("*", "/{path:.*}", self._rest)
        self._runner = web.AppRunner(app, shutdown_timeout=0)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.address = "{}:{}".format(*self._runner.addresses[0])
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    async def start_bot(self, folder, **settings):
        pipe = asyncio.subprocess.PIPE
        line = (sys.executable, "-c", REDIRECTED, self.address)
        return await asyncio.create_subprocess_exec(
            *line, cwd=folder, env=os.environ | settings, stdout=pipe, stderr=pipe
        )

    async def type(self, command, **numbers):
        options = [{"name": name, "type": 4, "value": value} for name, value in numbers.items()]
        member = {"user": ADA, "roles": [], "joined_at": None, "flags": 0, "permissions": "0"}
        channel = {"id": CHANNEL, "type": 0, "name": "games", "position": 0, "guild_id": GUILD}
        interaction = {
            "id": str(next(self._ids)),
            "application_id": APPLICATION,
            "type": 2,
            "token": "interaction-secret",
            "version": 1,
            "guild_id": GUILD,
            "channel": channel,
            "member": member,
            "app_permissions": EVERY_PERMISSION,
            "attachment_size_limit": 10 * 2**20,
            "data": {"id": "1", "type": 1, "name": command, "options": options},
        }
        await self._dispatch("INTERACTION_CREATE", interaction)

    async def hears(self, words):
        """Waits for a request that holds these words."""
        async with asyncio.timeout(60):
            while words.encode() not in await self.received.get():
                pass

    async def _dispatch(self, event, data):
        await self._socket.send_json({"op": 0, "t": event, "s": next(self._ids) % 2**20, "d": data})

    async def _gateway(self, request):
        self._socket = socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 45_000}})
        async for frame in socket:
            if frame.json()["op"] != 2:
                await socket.send_json({"op": 11})
            elif self.close_code:
                await socket.close(code=self.close_code)
            else:
                ready = {
                    "user": BOT,
                    "guilds": [],
                    "session_id": "session",
                    "shard": [0, 1],
                    "resume_gateway_url": f"ws://{self.address}/gateway",
                    "application": {"id": APPLICATION, "flags": 0},
                }
                await self._dispatch("READY", ready)
        return socket

    async def _rest(self, request):
        path = request.path
        self.received.put_nowait(await request.read())
        if path.endswith("/callback"):
            answer = {"id": "1", "type": 2, "response_message_id": str(next(self._ids))}
            return _json({"interaction": answer})
        if request.method == "DELETE":
            return web.Response(status=204)
        if request.headers.get("Authorization") != f"Bot {TOKEN}":
            return _json({"code": 0, "message": "401: Unauthorized"}, 401)
        if path == "/users/@me":
            return _json(BOT)
        if path == "/oauth2/applications/@me":
            flags = {"bot_public": True, "bot_require_code_grant": False}
            texts = dict.fromkeys(("name", "description", "verify_key"), "")
            return _json({"id": APPLICATION, "icon": None, "owner": ADA, **flags, **texts})
        if path.endswith("/commands"):
            return _json([])
        return _json({"id": str(next(self._ids)), "type": 0, "content": "", "author": BOT})
