"""Damaged files yield a refusal or a sound map. MARCHLANDS_TEST_FUZZ multiplies the examples."""

import os
import re
from collections import Counter
from itertools import accumulate

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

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


def damaged(content):
    """A strategy for the content after one to three small edits."""
    original = samples.as_bytes(content)
    digits = [match.span() for match in re.finditer(rb"\d", original[:5000])] or [(0, 1)]
    lines = original.splitlines(keepends=True)
    line_starts = [(at, at) for at in accumulate(map(len, lines), initial=0)]
    scraps = st.sampled_from([each.encode() for each in SCRAPS])

    def spans(shortest, longest):
        starts, lengths = st.integers(0, len(original)), st.integers(shortest, longest)
        return st.builds(lambda start, length: (start, start + length), starts, lengths)

    edit = st.one_of(
        st.tuples(spans(0, 6), scraps),
        st.tuples(st.sampled_from(digits), scraps),
        st.tuples(st.sampled_from(digits), st.sampled_from([b"%d" % n for n in range(10)])),
        st.tuples(spans(1, 1), st.binary(min_size=1, max_size=1)),
        st.tuples(spans(1, 40), st.just(b"")),
        st.tuples(st.sampled_from(line_starts), st.sampled_from(lines)),
    )

    def apply(edits):
        data = original
        # From the end, so that no edit moves the place of the next.
        for (start, end), replacement in sorted(edits, reverse=True):
            data = data[:start] + replacement + data[end:]
        return data

    return st.lists(edit, min_size=1, max_size=3).map(apply).filter(original.__ne__)


def examples(count):
    return settings(max_examples=count * FACTOR, derandomize=True, database=None, deadline=None)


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

    outcomes = Counter()

    @examples(150)
    @given(damaged(text))
    def read(data):
        outcomes[outcome_of(samples.checked, data, check)] += 1

    read()
    assert min(outcomes["accepted"], outcomes["refused"]) > outcomes.total() / 10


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

    files = BUNDLES[kind]

    @examples(2)
    @given(st.one_of([st.tuples(st.just(name), damaged(files[name])) for name in files]))
    def read(file):
        outcome_of(samples.read, files | dict([file]), check)

    read()
