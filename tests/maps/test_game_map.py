import subprocess
import sys
import zlib
from dataclasses import replace

import pytest

from maps import GameMap, MapError, load_builtin


def test_a_packed_map_comes_back_whole_and_packs_the_same(game_map):
    copy = GameMap.unpack(game_map.pack())
    assert (copy.board, copy.layout, copy.name) == (game_map.board, game_map.layout, game_map.name)
    assert (copy.digest, copy.pack()) == (game_map.digest, game_map.pack())
    assert len({copy, game_map}) == 1


def test_any_change_gives_another_digest():
    usa = load_builtin("usa")
    moved = replace(usa, layout=replace(usa.layout, plates={}))
    warned = replace(usa, warnings=("Ohio borders itself.",))
    assert len({usa.digest, moved.digest, warned.digest}) == 3
    assert GameMap.unpack(warned.pack()).warnings == ("Ohio borders itself.",)


@pytest.mark.parametrize(
    "packed",
    [b"", b"not a map", *map(zlib.compress, (b"\xff", b"{", b"[]", b'{"format": 1}'))],
)
def test_damaged_bytes_are_refused(packed):
    with pytest.raises(MapError, match="damaged"):
        GameMap.unpack(packed)


def test_a_later_format_is_refused_by_its_number():
    with pytest.raises(MapError, match="format 2"):
        GameMap.unpack(zlib.compress(b'{"format": 2}'))


def test_a_territory_without_a_shape_is_refused_by_name():
    usa = load_builtin("usa")
    shapes = {name: shape for name, shape in usa.layout.shapes.items() if name != "ohio"}
    with pytest.raises(MapError, match="Ohio has no shape"):
        replace(usa, layout=replace(usa.layout, shapes=shapes))


def test_loading_and_drawing_need_none_of_the_build_tools():
    script = (
        "import sys; sys.modules.update(dict.fromkeys(['numpy', 'shapely', 'cairosvg']));"
        "import maps, maps.build, render; render.draw_map(maps.load_builtin('usa'))"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
