"""Other people's maps. `benchmarks/map_import.py --maps` imports and draws every one."""

import csv

import pytest

from engine.options import Level, Options
from engine.simulation import Series
from maps.layout import Origin
from maps.reach import cut_off
from maps.readers.folder import read_path
from render import draw_map
from tests.conftest import REFERENCES
from tests.maps.readers.samples import assert_sound, checked

FOLDER = REFERENCES / "maps"
pytestmark = pytest.mark.skipif(not FOLDER.is_dir(), reason="the reference maps are not here")


def facts():
    with (FOLDER / "facts.tsv").open(encoding="utf-8") as file:
        return {row.pop("file"): row for row in csv.DictReader(file, delimiter="\t")}


def test_every_map_has_the_right_counts():
    assert len(facts()) >= 39
    for file, expected in facts().items():
        board, _ = checked((FOLDER / file).read_bytes())
        ways = {(source, to) for source, targets in board.borders.items() for to in targets}
        assert expected == {
            "territories": str(len(board.territories)),
            "regions": str(len(board.regions)),
            "borders": str(len(set(map(frozenset, ways)))),
            "one_way": str(sum(way[::-1] not in ways for way in ways)),
            "all_reachable": "no" if cut_off(board) else "yes",
        }, file


def test_every_map_is_played_to_an_end():
    for file, expected in facts().items():
        board, _ = checked((FOLDER / file).read_bytes())
        outcome = Series(board, Options("classic"), [Level.EASY] * 2, "real").play_game(0)
        assert outcome.reason.value == "world" or expected["all_reachable"] == "no", file


@pytest.mark.parametrize("file", ["conquest/World 2007.map", "domination/World 1914.map"])
def test_a_crowded_map_is_traced_and_drawn(file):
    game_map = read_path(FOLDER / file).game_map
    assert game_map.layout.origin is Origin.TRACED
    assert draw_map(game_map).startswith(b"\x89PNG")
    assert_sound(game_map)
