from dataclasses import replace

from bot.tables.storage import server_maps
from engine.board import Board
from maps import load_builtin


async def test_a_game_keeps_its_map_when_an_upgrade_changes_the_built_in_one(club, monkeypatch):
    await club.start(club.ada, club.bob)
    world = load_builtin("world")
    changed = replace(world, board=Board.from_json(world.board.to_json() | {"id": "usa"}))
    monkeypatch.setattr(server_maps, "load_builtin", lambda _: changed)
    await club.restart()
    other = club.guild.create_text_channel("later")
    await club.type(club.ada, "new", map="usa", channel=other)
    assert "klondike" in (await club.game(other)).map.board.territories
    assert "### Ohio" in (await club.type(club.sam, "map", zoom="ohio")).text
