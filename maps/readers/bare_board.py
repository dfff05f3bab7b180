"""Makes a drawable map from a board without a layout, such as the one in a game record."""

from dataclasses import replace

from engine.board import Board
from maps.errors import MapError
from maps.game_map import GameMap
from maps.readers.charting.assembly import lay_out
from maps.readers.charting.diagram import diagram
from maps.readers.limits import MOST_BORDERS, MOST_TERRITORIES
from maps.readers.naming import LONGEST_CODE, unique_codes


def map_for_board(board: Board) -> GameMap:
    territories = list(board.territories.values())
    pairs = {frozenset((each.id, other)) for each in territories for other in each.borders}
    if len(territories) > MOST_TERRITORIES or len(pairs) > MOST_BORDERS:
        raise MapError(
            f"its map has over {MOST_TERRITORIES} territories or {MOST_BORDERS:,} borders"
        )
    codes = unique_codes([(each.name, each.code[:LONGEST_CODE]) for each in territories])
    coded = (replace(each, code=code) for each, code in zip(territories, codes, strict=True))
    board = Board(board.id, board.regions.values(), coded)
    return GameMap(board.id, "", board, lay_out(board, diagram(board, [None] * len(codes))))
