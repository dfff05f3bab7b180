"""Damaged files yield a refusal or a sound map. MARCHLANDS_TEST_FUZZ multiplies the rounds."""

import os
from collections import Counter
from random import Random

import pytest

from engine.options import Level, Options
from engine.simulation import Series
from maps import MapError
from render import draw_map
from tests.maps.readers import samples

FACTOR = int(os.environ.get("MARCHLANDS_TEST_FUZZ", "1"))
SCRAPS = (
    *("", " ", "\n", ",", ";", ":", "=", "_", "0", "1", "-1", "255", "999999999", "9" * 5000),
    *(
        "1e9",
        "nan",
        "²",
        "\0",
        "\u202e",
        "é",
        "東",
        "Elm",
        "[borders]",
        "[Territories]",
        '"',
        "<g>",
    ),
)
BUNDLES = {
    "domination": {
        "wood.map": samples.DOMINATION,
        "wood_map.gif": samples.saved(samples.index_picture(), "GIF"),
    },
    "conquest": {
        "wood.map": samples.CONQUEST,
        "wood.bmp": samples.saved(samples.outline_picture().convert("P"), "BMP"),
    },
    "diagram": {"wood.map": samples.CONQUEST},
    "own": {"wood.txt": samples.OWN + "[one-way]\nElm, Alder\n", "wood.svg": samples.drawing()},
    "zip": {"wood.zip": samples.zipped({"wood.map": samples.DOMINATION})},
}


def damaged(content, rng):
    data = samples.as_bytes(content)
    for _ in range(rng.randint(1, 3)):
        at, lines = rng.randrange(len(data) + 1), data.split(b"\n")
        digits = [n for n, byte in enumerate(data[:5000]) if chr(byte) in "0123456789"] or [at]
        digit, scrap = rng.choice(digits), rng.choice(SCRAPS).encode()
        lines.insert(rng.randrange(len(lines)), rng.choice(lines))
        data = rng.choice(
            (
                data[:at] + scrap + data[at + rng.randint(0, 6) :],
                data[:digit] + scrap + data[digit + 1 :],
                data[:digit] + str(rng.randrange(10)).encode() + data[digit + 1 :],
                data[:at] + rng.randbytes(1) + data[at + 1 :],
                data[:at] + data[at + rng.randint(1, 40) :],
                b"\n".join(lines),
            )
        )
    return data


def outcome_of(read, content, check):
    try:
        result = read(content)
    except MapError as error:
        message = str(error)
    else:
        check(result)
        return "accepted"
    assert message.startswith("wood")
    assert message.isprintable()
    assert len(message) < 700
    return "refused"


@pytest.mark.parametrize(
    "text", [samples.DOMINATION, samples.CONQUEST], ids=["domination", "conquest"]
)
def test_a_damaged_text_is_refused_or_gives_a_board(text):
    def check(result):
        board, warnings = result
        assert any(board.borders.values())
        assert all(each.isprintable() for each in warnings)

    rounds = range(500 * FACTOR)
    outcomes = Counter(outcome_of(samples.checked, damaged(text, Random(n)), check) for n in rounds)
    assert min(outcomes["accepted"], outcomes["refused"]) > len(rounds) / 10


@pytest.mark.parametrize("kind", BUNDLES)
def test_damaged_files_are_refused_or_give_a_map_that_is_drawn_and_played(kind, request):
    if kind == "own":
        request.getfixturevalue("cairo")

    def check(game_map):
        samples.assert_sound(game_map)
        assert draw_map(game_map).startswith(b"\x89PNG")
        assert Series(game_map.board, Options(), [Level.EASY] * 2, "fuzz").play_game(0).winner in (
            0,
            1,
        )

    for seed in range(3 * FACTOR):
        rng, files = Random(f"{kind}/{seed}"), dict(BUNDLES[kind])
        name = rng.choice(sorted(files))
        files[name] = damaged(files[name], rng)
        outcome_of(samples.read, files, check)
