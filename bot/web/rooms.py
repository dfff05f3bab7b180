"""The viewers of each game, and sending them its state after every change."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

import orjson
from aiohttp import WSCloseCode

from bot.tables.storage.database import NotSaved
from bot.tables.tables import Tables
from bot.tables.view import TableView
from bot.web.replay import replay
from bot.web.state import state
from bot.web.viewer import GAME_GONE, NOT_ALLOWED, Viewer
from bot.words import languages
from engine.refusal import Refusal
from maps import GameMap

log = logging.getLogger(__name__)

MOST_EVENTS_PLAYED = 400
"""After a longer run, as at instant speed, the page jumps to its end."""


class Room:
    def __init__(self, tables: Tables, game_id: int) -> None:
        self.viewers: set[Viewer] = set()
        self.map: GameMap | None = None
        self._tables, self._game_id = tables, game_id
        self._events_sent = 0
        self._is_behind = False
        self._sending: asyncio.Task[None] | None = None

    def refresh(self) -> None:
        """Changes that come while one is being sent are sent together."""
        self._is_behind = True
        if self._sending is None or self._sending.done():
            self._sending = asyncio.create_task(self._catch_up())

    async def sent(self) -> None:
        if self._sending:
            await asyncio.shield(self._sending)

    async def _catch_up(self) -> None:
        while self._is_behind:
            self._is_behind = False
            try:
                await self._send_state()
            except NotSaved as error:
                log.error("game %d: its viewers' state could not be read: %s", self._game_id, error)
                self._close_all(WSCloseCode.TRY_AGAIN_LATER)
            except Refusal:
                self._close_all(GAME_GONE)
            except Exception:
                log.exception("game %d: its viewers could not be sent its state", self._game_id)
                self._close_all(WSCloseCode.INTERNAL_ERROR)

    def _close_all(self, code: int) -> None:
        for viewer in self.viewers:
            viewer.close(code)

    async def _send_state(self) -> None:
        viewers = list(self.viewers)
        game = await self._tables.view(self._game_id)
        behind = [each for each in viewers if each.version != game.version]
        valid = await self._tables.web_keys.still_valid(each.key for each in behind)
        # All who have no seat see the same, so it is made once for each of their languages.
        audiences: defaultdict[tuple[int | None, bool, str], list[Viewer]] = defaultdict(list)
        seated = {each.user_id for each in game.table.entrants}
        for viewer in behind:
            if viewer.key.digest in valid and viewer.may_see(game):
                user_id = viewer.key.user_id if viewer.key.user_id in seated else None
                audiences[user_id, viewer.version is None, viewer.language].append(viewer)
            else:
                viewer.close(NOT_ALLOWED)
        self.map = game.map
        for (user_id, is_new, language), audience in audiences.items():
            seen = game if user_id is None else self._tables.view_for(game, user_id)
            with languages.speaking(language):
                message = await self._message(seen, is_new=is_new)
            for viewer in audience:
                viewer.show(game.version, message)
        self._events_sent = game.table.event_count

    async def _message(self, game: TableView, *, is_new: bool) -> bytes:
        count, happened = game.table.event_count, None
        if game.has_started and not is_new:
            start = self._events_sent if count - self._events_sent <= MOST_EVENTS_PLAYED else count
            [events] = await self._tables.events_since(game, [start], game.viewer)
            happened = replay(game.view(game.viewer), events)
        return orjson.dumps(state(game, self._tables.now(), happened))


class Rooms:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._by_game: dict[int, Room] = {}

    @contextmanager
    def watching(self, game_id: int, viewer: Viewer) -> Iterator[Room]:
        if game_id not in self._by_game:
            self._by_game[game_id] = Room(self._tables, game_id)
        room = self._by_game[game_id]
        room.viewers.add(viewer)
        room.refresh()
        try:
            yield room
        finally:
            room.viewers.remove(viewer)
            if not room.viewers:
                del self._by_game[game_id]

    def note_change(self, game_id: int) -> None:
        if room := self._by_game.get(game_id):
            room.refresh()

    def map_in_use(self, digest: str) -> GameMap | None:
        in_use = (room.map for room in self._by_game.values())
        return next((each for each in in_use if each and each.digest == digest), None)
