"""A page's WebSocket from its first message to its close, and the limits on it."""

import asyncio
import logging
from collections import Counter
from contextlib import nullcontext

import orjson
from aiohttp import WSCloseCode, WSMsgType, web
from pydantic import ValidationError

from bot.tables.tables import Tables
from bot.web.answers import answer
from bot.web.requests import MESSAGE, AskReview, Hello
from bot.web.rooms import Room, Rooms
from bot.web.viewer import AT_A_LIMIT, NOT_ALLOWED, Viewer
from bot.words import languages

log = logging.getLogger(__name__)

LARGEST_MESSAGE_BYTES = 4096
MOST_SOCKETS = 2000
MOST_SOCKETS_A_PERSON = 8
MOST_MESSAGES, IN_SECONDS = 200, 10
HELLO_SECONDS = 10
HEARTBEAT_SECONDS = 30
CLOSING_SECONDS = 1


class Sockets:
    def __init__(self, tables: Tables, rooms: Rooms, most: int) -> None:
        self._tables, self._rooms, self._most = tables, rooms, most
        self._open: set[web.WebSocketResponse] = set()
        self._by_person: Counter[int] = Counter()

    async def serve(self, request: web.Request) -> web.StreamResponse:
        if len(self._open) >= self._most:
            raise web.HTTPServiceUnavailable
        # Uncompressed, since the same state would be compressed anew for each spectator.
        socket = web.WebSocketResponse(
            timeout=CLOSING_SECONDS,
            heartbeat=HEARTBEAT_SECONDS,
            compress=False,
            max_msg_size=LARGEST_MESSAGE_BYTES,
        )
        await socket.prepare(request)
        self._open.add(socket)
        try:
            code = await self._admit(socket)
        except (ValidationError, TimeoutError):
            code = WSCloseCode.POLICY_VIOLATION
        except Exception:
            log.exception("a touch board's socket failed")
            code = WSCloseCode.INTERNAL_ERROR
        finally:
            self._open.remove(socket)
        await socket.close(code=code, drain=False)
        return socket

    async def close_all(self) -> None:
        """The pages connect again by themselves."""
        closing = (each.close(code=WSCloseCode.SERVICE_RESTART, drain=False) for each in self._open)
        await asyncio.gather(*closing)

    async def _admit(self, socket: web.WebSocketResponse) -> int:
        """Returns the code to close with."""
        async with asyncio.timeout(HELLO_SECONDS):
            first = await socket.receive()
        hello = Hello.model_validate_json(first.data if first.type is WSMsgType.TEXT else "")
        key = await self._tables.web_keys.find(hello.token, is_link=False)
        if key is None:
            return NOT_ALLOWED
        language = await self._tables.preferences.languages.of(key.user_id)
        if self._by_person[key.user_id] >= MOST_SOCKETS_A_PERSON:
            return AT_A_LIMIT
        viewer = Viewer(socket, key, language)
        sending = asyncio.create_task(viewer.send_until_closed())
        self._by_person[key.user_id] += 1
        try:
            with self._rooms.watching(hello.game, viewer) if hello.game else nullcontext() as room:
                return await self._listen(socket, viewer, hello.game, room)
        finally:
            sending.cancel()
            viewer.stop_work()
            self._by_person[key.user_id] -= 1
            if not self._by_person[key.user_id]:
                del self._by_person[key.user_id]

    async def _listen(
        self, socket: web.WebSocketResponse, viewer: Viewer, game_id: int | None, room: Room | None
    ) -> int:
        period, count = 0.0, 0
        async for frame in socket:
            now = self._tables.now() // IN_SECONDS
            period, count = now, count + 1 if now == period else 1
            if count > MOST_MESSAGES:
                return AT_A_LIMIT
            message = MESSAGE.validate_json(frame.data if frame.type is WSMsgType.TEXT else "")
            with languages.speaking(viewer.language):
                if isinstance(message, AskReview):
                    # It can take longer than the page waits for the answer to a ping.
                    viewer.work_on(self._answer_later(viewer, game_id, message))
                    continue
                answered = await answer(self._tables, viewer, game_id, message)
            if room:
                await room.sent()
            viewer.answer(orjson.dumps(answered | {"id": message.id}))
            if viewer.close_code:
                break
        return viewer.close_code or WSCloseCode.OK

    async def _answer_later(self, viewer: Viewer, game_id: int | None, message: AskReview) -> None:
        try:
            answered = await answer(self._tables, viewer, game_id, message)
        except Exception:
            log.exception("a touch board's request failed")
            viewer.close(WSCloseCode.INTERNAL_ERROR)
        else:
            viewer.answer(orjson.dumps(answered | {"id": message.id}))
