"""Speaks the touch board's protocol, without a browser."""

import asyncio
import json
from uuid import uuid4

from aiohttp import WSMsgType

PATIENCE_SECONDS = 20


class Closed(Exception):
    pass


class Client:
    def __init__(self, socket, token, game):
        self.socket, self.token, self.game = socket, token, game
        self.received = []
        """Every message, as text."""
        self.state = None

    @classmethod
    async def open(cls, http, token, game):
        socket = await http.ws_connect("/api/socket")
        await socket.send_json({"type": "hello", "token": token, "game": game})
        return cls(socket, token, game)

    async def receive(self):
        async with asyncio.timeout(PATIENCE_SECONDS):
            frame = await self.socket.receive()
        if frame.type is not WSMsgType.TEXT:
            raise Closed(frame.data)
        self.received.append(frame.data)
        message = json.loads(frame.data)
        if message["type"] == "state":
            self.state = message
        return message

    async def next_state(self):
        while (await self.receive())["type"] != "state":
            pass
        return self.state

    async def ask(self, type, id=None, **rest):
        message = {"type": type, "id": id or str(uuid4()), **rest}
        await self.socket.send_json(message)
        while (answer := await self.receive()).get("id") != message["id"]:
            pass
        return answer

    async def move(self, type, id=None, revision=None, **rest):
        revision = self.state["view"]["revision"] if revision is None else revision
        return await self.ask("move", id, revision=revision, action={"type": type, **rest})

    @property
    def position(self):
        return self.state["view"]["position"]
