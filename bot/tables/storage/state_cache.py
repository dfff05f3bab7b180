"""Caches parsed states, since a move reads its game three times."""

import orjson
from cachetools import LRUCache

from engine.board import Board
from engine.snapshot import state_from_json, state_to_json
from engine.state import State

GAMES_KEPT = 1000


class StateCache:
    """An entry is used only if the stored JSON is identical, so it cannot go stale."""

    def __init__(self) -> None:
        self._by_game: LRUCache[int, tuple[str, State]] = LRUCache(GAMES_KEPT)

    def parse(self, game_id: int, text: str, board: Board) -> State:
        kept_text, state = self._by_game.get(game_id, ("", None))
        if state is None or kept_text != text or state.board != board:
            state = state_from_json(orjson.loads(text), board)
            self._by_game[game_id] = text, state
        return state.copy()

    def serialise(self, game_id: int, state: State) -> str:
        text = orjson.dumps(state_to_json(state)).decode()
        self._by_game[game_id] = text, state.copy()
        return text
