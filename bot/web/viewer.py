"""One open page: who is behind it, and what is still to be sent to it."""

import asyncio
from collections import deque
from collections.abc import Coroutine
from contextlib import suppress

from aiohttp import WSMsgType, web

from bot.tables.storage.web_keys import WebKey
from bot.tables.view import TableView
from bot.words import languages

NOT_ALLOWED, GAME_GONE, AT_A_LIMIT = 4401, 4404, 4429
"""The codes with which a socket is closed."""
ANSWERS_WAITING = 20


class Viewer:
    """Sends in a task of its own, so that a slow reader holds up nobody else."""

    def __init__(
        self, socket: web.WebSocketResponse, key: WebKey, language: str = languages.DEFAULT
    ) -> None:
        self.key, self.language = key, language
        self.version: int | None = None
        """Of the latest state that it was given."""
        self._socket = socket
        self._state: bytes | None = None
        self._answers: deque[bytes] = deque()
        self.close_code: int | None = None
        self._has_news = asyncio.Event()
        self._work: set[asyncio.Task[None]] = set()

    def may_see(self, game: TableView) -> bool:
        if self.key.game_id == game.id:
            return True
        seat = game.seat_of(self.key.user_id)
        return seat is not None and not game.table.entrants[seat].removed

    def show(self, version: int, state: bytes) -> None:
        """Replaces a state that has not gone out yet."""
        self.version, self._state = version, state
        self._has_news.set()

    def answer(self, message: bytes) -> None:
        self._answers.append(message)
        self._has_news.set()
        if len(self._answers) > ANSWERS_WAITING:
            self.close(AT_A_LIMIT)

    def work_on(self, slow_answer: Coroutine[None, None, None]) -> None:
        self._work.add(task := asyncio.create_task(slow_answer))
        task.add_done_callback(self._work.discard)

    def stop_work(self) -> None:
        for task in self._work:
            task.cancel()

    def close(self, code: int) -> None:
        self.close_code = self.close_code or code
        self._has_news.set()

    async def send_until_closed(self) -> None:
        with suppress(ConnectionError):
            while self.close_code is None:
                if self._state is not None:
                    message, self._state = self._state, None
                elif self._answers:
                    message = self._answers.popleft()
                else:
                    self._has_news.clear()
                    await self._has_news.wait()
                    continue
                await self._socket.send_frame(message, WSMsgType.TEXT)
            await self._socket.close(code=self.close_code)
