import pytest

from engine.board import Board, BoardError, Region, Territory
from tests.engine.positions import BOARD, sketch

NORTH = Region("north", "North", 1)


def test_a_border_may_run_one_way():
    board = sketch("north 1: a b", "a>b")
    assert board.borders == {"a": ("b",), "b": ()}
    assert board.approaches == {"a": (), "b": ("a",)}


def test_territories_may_share_a_name():
    twins = [Territory(each, "Georgia", "north", ()) for each in ("state", "country")]
    assert list(Board("twins", [NORTH], twins).territories) == ["state", "country"]


@pytest.mark.parametrize(
    ("territories", "fault"),
    [
        ([Territory("a", "A", "north", ())] * 2, "used twice"),
        ([Territory("a", "A", "south", ())], "unknown region 'south'"),
        ([Territory("a", "A", "north", ("b",))], "unknown territory 'b'"),
        ([Territory("a", "A", "north", ("a",))], "borders itself"),
        ([], "North has no territory"),
    ],
)
def test_a_faulty_board_is_refused_by_name(territories, fault):
    with pytest.raises(BoardError, match=fault):
        Board("faulty", [NORTH], territories)


def test_a_board_survives_json():
    assert Board.from_json(BOARD.to_json()) == BOARD
