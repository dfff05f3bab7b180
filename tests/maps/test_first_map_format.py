"""`format-1.map.zlib` is the example map as release 0.1 stored it. Never remake it."""

from pathlib import Path

from maps import GameMap
from render import draw_map


def test_a_released_map_opens_whole_under_the_digest_that_it_is_stored_by():
    game_map = GameMap.unpack(Path(__file__).with_name("format-1.map.zlib").read_bytes())
    assert game_map.digest == "b02c91da6962daa813fa4e5ebb14508160fc33746eb44b2ea916918a60de7877"
    assert (game_map.name, game_map.default_rules) == ("Twin Isles", "classic")
    assert game_map.board.territories["harbour"].code == "HBR"
    assert game_map.is_one_way("cliffs", "black-sands")
    assert (len(game_map.layout.shapes), len(game_map.lanes)) == (12, 4)
    assert draw_map(game_map).startswith(b"\x89PNG")
