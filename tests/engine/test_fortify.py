from dataclasses import replace

import pytest

from engine.actions import Fortify
from engine.options import Fortifying, Level, Options
from engine.record import Record, RecordError, replay
from engine.refusal import Reason
from engine.simulation import Series
from tests.engine.positions import BLUE, RED, grid, position, sketch

CHAIN = "red: ohio 5, indiana 1, illinois 1, hawaii 1 | blue:"


def test_a_fortify_follows_a_chain_of_own_territories_and_ends_the_turn():
    game = position(CHAIN)
    game.play(Fortify("ohio", "illinois", 2))
    assert game.armies("ohio", "indiana", "illinois") == (3, 1, 3)
    assert game.state.seat == BLUE
    assert game.refuses(Fortify("ohio", "illinois", 1), seat=RED) is Reason.NOT_YOUR_TURN


def test_by_default_all_but_one_move():
    game = position(CHAIN)
    game.play(Fortify("ohio", "indiana"))
    assert game.armies("ohio", "indiana") == (1, 5)


@pytest.mark.parametrize("armies", [5, 0, -3, 2.5, 10**30, "lots"])
def test_a_fortify_moves_some_armies_and_leaves_one(armies):
    assert position(CHAIN).refuses(Fortify("ohio", "indiana", armies)) is Reason.FORTIFY_RANGE


@pytest.mark.parametrize(
    ("source", "target", "reason"),
    [
        ("ohio", "hawaii", Reason.NO_CHAIN),
        ("ohio", "kentucky", Reason.NOT_YOURS),
        ("kentucky", "ohio", Reason.NOT_YOURS),
        ("ohio", "ohio", Reason.SAME_TERRITORY),
        ("indiana", "ohio", Reason.TOO_FEW_TO_FORTIFY),
    ],
)
def test_a_fortify_joins_two_connected_own_territories(source, target, reason):
    assert position(CHAIN).refuses(Fortify(source, target)) is reason


def test_a_chain_follows_one_way_borders_only_forwards():
    game = position("red: a 3, b 1, c 3 | blue:", board=sketch("all 0: a b c d", "a>b>c-d"))
    assert game.refuses(Fortify("c", "a")) is Reason.NO_CHAIN
    assert game.play(Fortify("a", "c"))


def test_adjacent_fortifying_goes_only_to_a_bordering_territory():
    game = position("red: hawaii 5, oregon 1, nevada 1 | blue:", fortify="adjacent")
    assert game.refuses(Fortify("hawaii", "nevada")) is Reason.NO_CHAIN
    game.play(Fortify("hawaii", "oregon"))
    assert game.armies("hawaii", "oregon") == (1, 5)


def test_adjacent_fortifying_follows_a_border_one_way():
    board = sketch("all 1: a b c", "a>b-c")
    game = position("red: a 5, b 5 | blue:", board=board, fortify="adjacent")
    assert game.refuses(Fortify("b", "a")) is Reason.NO_CHAIN


def test_options_stored_without_fortify_mean_chains():
    assert Options.from_json({"rules": "classic", "setup": "deal"}).fortify is Fortifying.CHAIN


def test_a_record_keeps_the_option_and_its_replay_holds_to_it():
    levels = [Level.EASY, Level.NORMAL]
    played = {
        way: Series(grid(5, 4), Options(fortify=way), levels, "seed", True).play_game(0).record
        for way in Fortifying
    }
    adjacent = Record.from_json(played[Fortifying.ADJACENT].to_json())
    assert adjacent.options.fortify is Fortifying.ADJACENT
    replay(adjacent)
    with pytest.raises(RecordError, match="fortified"):
        replay(replace(played[Fortifying.CHAIN], options=adjacent.options))
