import os
import subprocess
import sys
from collections import Counter
from hashlib import sha256
from itertools import count, islice
from pathlib import Path

import pytest

from engine.actions import Attack, Blitz, EndTurn, Occupy
from engine.cards import full_deck
from engine.chance import Stream, seed_hash
from engine.events import Claimed, Drew, Placed
from engine.setup import draw_seat_order
from tests.engine.positions import BOARD, new_game, position

SEED = "marchlands"


class Stranger:
    """Derives chance as docs/records.md says to, with none of the engine's code."""

    def __init__(self, name):
        blocks = (sha256(f"{SEED}:{name}:{number}".encode()).digest() for number in count())
        self.bytes = (byte for block in blocks for byte in block)

    def below(self, bound):
        width = next(width for width in count(1) if 256**width >= bound)
        while True:
            value = int.from_bytes(bytes(islice(self.bytes, width)), "big")
            if value < 256**width - 256**width % bound:
                return value % bound

    def shuffled(self, items):
        items = list(items)
        for index in reversed(range(1, len(items))):
            other = self.below(index + 1)
            items[index], items[other] = items[other], items[index]
        return items


class Counting(Stream):
    def _byte(self):
        self.used += 1
        return (self.used - 1) % 256


def test_the_seeds_hash_is_its_sha_256():
    assert seed_hash(SEED) == "62b61b0144591f719efc2001914bbbe5361f5d548e5239d491cdbeca239684f7"


def test_the_first_dice_of_a_known_seed_never_change():
    # Block 0 begins ff 57 8a 08 13 b2: 255 is skipped, and the rest give 4 1 3 2 5.
    game = position("red: ohio 9 | blue: indiana 9", seed=SEED)
    [roll] = game.play(Attack("ohio", "indiana"))
    assert (roll.attack, roll.defence, game.state.dice.used) == ((4, 3, 1), (5, 2), 6)


def test_the_shuffles_of_a_known_seed_never_change():
    assert "".join(draw_seat_order("abcdef", SEED)) == "edbfca"
    assert Stream(SEED, "deck").shuffled(range(10)) == [9, 3, 7, 6, 4, 0, 5, 1, 8, 2]


@pytest.mark.parametrize("bound", [1, 2, 6, 255, 256, 257, 70_000])
def test_numbers_follow_the_documented_derivation(bound):
    ours, theirs = Stream(SEED, "any"), Stranger("any")
    assert [ours.below(bound) for _ in range(200)] == [theirs.below(bound) for _ in range(200)]


def test_dice_deck_deal_and_scatter_follow_the_documented_derivation():
    game, dice, setup = new_game(5, seed=SEED), Stranger("dice"), Stranger("setup")
    assert all(game.state.dice.dice(1) == (dice.below(6) + 1,) for _ in range(500))
    assert game.state.deck == Stranger("deck").shuffled(full_deck(BOARD))
    dealt = setup.shuffled(BOARD.territories)
    assert game.of_kind(Claimed) == [Claimed(4 - n % 5, each) for n, each in enumerate(dealt)]
    held = game.state.territories_of(0)
    scattered = Counter(held[setup.below(len(held))] for _ in range(25 - len(held)))
    assert {e.territory: e.armies for e in game.of_kind(Placed) if e.seat == 0} == scattered


def test_every_face_comes_from_equally_many_bytes():
    assert Counter(Counting(SEED, "dice").dice(252 * 3)) == dict.fromkeys(range(1, 7), 42 * 3)


@pytest.mark.parametrize("bound", [3, 7, 50, 129])
def test_every_number_comes_from_equally_many_bytes(bound):
    stream, each = Counting(SEED, "any"), 256 // bound * 3
    assert set(Counter(stream.below(bound) for _ in range(bound * each)).values()) == {each}


def test_real_dice_pass_a_chi_squared_test():
    faces = Counter(Stream(SEED, "dice").dice(60_000))
    one_in_a_thousand = 20.5
    assert sum((faces[face] - 10_000) ** 2 / 10_000 for face in range(1, 7)) < one_in_a_thousand


@pytest.mark.parametrize("used", [0, 1, 31, 32, 33, 64])
def test_a_stream_goes_on_from_its_count_of_bytes(used):
    stream = Stream(SEED, "dice")
    for _ in range(used):
        stream.below(256)
    assert Stream(SEED, "dice", used).dice(50) == stream.dice(50)


def test_extra_rolls_do_not_change_the_next_card():
    games = [position(f"red: ohio 99 | blue: indiana {defenders}") for defenders in (1, 20)]
    for game in games:
        game.play(Blitz("ohio", "indiana"), Occupy(), EndTurn())
    assert games[0].of_kind(Drew) == games[1].of_kind(Drew)


SERIES = """
from engine.options import Level, Options, Setup
from engine.simulation import Series
from tests.engine.positions import grid
for setup in Setup:
    levels = list(Level) if setup is Setup.QUICK else [Level.EASY, Level.NORMAL, Level.HARD]
    series = Series(grid(4, 3), Options(setup=setup), levels, "same", keep_records=True)
    print(series.play_game(0).record.to_json())
"""


def test_a_seed_gives_the_same_games_in_processes_with_other_hash_seeds():
    printed = {
        subprocess.check_output(
            [sys.executable, "-c", SERIES],
            cwd=Path(__file__).parents[2],
            env={**os.environ, "PYTHONHASHSEED": hash_seed},
        )
        for hash_seed in ("1", "2", "3")
    }
    assert len(printed) == 1
