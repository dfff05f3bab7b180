"""Built-in maps with their names in the language in use. Ids and codes stay as they are.

They are only for showing: games and records hold the map itself. People's own maps, whose ids never
match a built-in one, come back unchanged.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from engine.board import Board
from engine.translation import ENGLISH, Catalogue, catalogue
from maps.catalogue import builtin_ids, builtin_names, load_builtin
from maps.game_map import GameMap

MAPS_KEPT = 128


def name_in(language: Catalogue, map_id: str, name: str) -> str:
    """The name of a built-in map, or of a place on it."""
    return language.texts.get((_context(map_id), name), name)


def translated(game_map: GameMap) -> GameMap:
    language = catalogue.get()
    is_kept = language is ENGLISH or game_map.id not in builtin_names()
    return game_map if is_kept else _map_in(language, game_map)


def translated_board(board: Board) -> Board:
    language = catalogue.get()
    is_kept = language is ENGLISH or board.id not in builtin_names()
    return board if is_kept else _board_in(language, board)


def builtin_texts() -> Iterator[tuple[str, str]]:
    """Every context and text that the catalogues need for the built-in maps."""
    for game_map in map(load_builtin, builtin_ids()):
        board = game_map.board
        names = [each.name for each in board.regions.values()]
        names += [each.name for each in board.territories.values()]
        for text in (game_map.name, game_map.description, *names):
            yield _context(game_map.id), text


def _context(map_id: str) -> str:
    # By map, since Georgia is a state on one and a country on another.
    return f"map:{map_id}"


@lru_cache(maxsize=MAPS_KEPT)
def _map_in(language: Catalogue, game_map: GameMap) -> GameMap:
    return replace(
        game_map,
        name=name_in(language, game_map.id, game_map.name),
        description=name_in(language, game_map.id, game_map.description),
        board=_board_in(language, game_map.board),
    )


@lru_cache(maxsize=MAPS_KEPT)
def _board_in(language: Catalogue, board: Board) -> Board:
    return Board(
        board.id,
        (
            replace(each, name=name_in(language, board.id, each.name))
            for each in board.regions.values()
        ),
        (
            replace(each, name=name_in(language, board.id, each.name))
            for each in board.territories.values()
        ),
    )
