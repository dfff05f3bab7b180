"""Caches parsed states, tables and events, since a move needs them several times."""

from functools import lru_cache

import orjson
from cachetools import LRUCache

from bot.tables.model import clock
from bot.tables.model.table import Table
from engine.board import Board
from engine.events import Event, event_from_json
from engine.snapshot import state_from_json, state_to_json
from engine.state import State

GAMES_KEPT = 1000
EVENTS_KEPT = 8192


def _event(text: str) -> Event | None:
    return event_from_json(orjson.loads(text))


class ParsedGames:
    """An entry is used only if the stored JSON is identical, so it cannot go stale.

    What is `shared` may be given to other readers too, and must not be changed.
    """

    def __init__(self) -> None:
        self._states: LRUCache[int, tuple[str, State]] = LRUCache(GAMES_KEPT)
        self._tables: LRUCache[int, tuple[str, Table, float]] = LRUCache(GAMES_KEPT)
        self.event = lru_cache(EVENTS_KEPT)(_event)

    def state(self, game_id: int, text: str, board: Board, *, shared: bool) -> State:
        kept_text, state = self._states.get(game_id, ("", None))
        if state is None or kept_text != text or state.board != board:
            state = state_from_json(orjson.loads(text), board)
            self._states[game_id] = text, state
        return state if shared else state.copy()

    def serialise(self, game_id: int, state: State) -> str:
        text = orjson.dumps(state_to_json(state)).decode()
        self._states[game_id] = text, state.copy()
        return text

    def keep_table(self, game_id: int, text: str, table: Table) -> None:
        self._tables[game_id] = text, table, 0

    def table(
        self, game_id: int, text: str, downtime: float, *, shared: bool
    ) -> tuple[Table, float]:
        """The table with the downtime added to its clock, and how much that added."""
        kept = self._tables.get(game_id) if shared else None
        if kept and kept[0] == text and kept[1].down_seconds == downtime:
            return kept[1:]
        table = Table.model_validate_json(text)
        given_back = clock.give_back(table, downtime)
        if shared:
            self._tables[game_id] = text, table, given_back
        return table, given_back
