import json
from functools import cache
from io import BytesIO
from itertools import islice
from random import Random

import pytest
from PIL import Image

from engine.options import Level, Options, Player, Setup
from engine.record import make_record
from engine.setup import start
from engine.simulation import cpu_moves
from maps import load_builtin


@cache
def record_text(moves=200):
    seats = [Player("Zoë", Level.EASY), Player("Борис", Level.EASY)]
    state, events = start(load_builtin("usa").board, Options(setup=Setup.CLAIM), seats, "seed")
    for _, caused in islice(cpu_moves(state, Random(0)), moves):
        events += caused
    return json.dumps(make_record(state, events).to_json(), indent=1, ensure_ascii=False)


@pytest.fixture
def render(marchlands, tmp_path):
    def run(content, output="game.png"):
        path = tmp_path / "game.json"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return marchlands("render", path, "-o", tmp_path / output)

    return run


@pytest.fixture
def picture(render, tmp_path):
    def draw(content):
        assert render(content).code == 0
        return (tmp_path / "game.png").read_bytes()

    return draw


def test_a_game_is_drawn_before_its_first_move_in_setup_in_play_and_when_over(picture):
    pictures = {picture(record_text(moves)) for moves in (0, 10, 200, None)}
    assert len(pictures) == 4
    assert {Image.open(BytesIO(each)).format for each in pictures} == {"PNG"}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_a_record_saved_on_windows_reads_like_a_clean_one(picture, encoding):
    saved = record_text().replace("\n", "\r\n") + "\r\n\r\n"
    assert picture(saved.encode(encoding)) == picture(record_text())


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("\n", "is empty"),
        ('{"format": 1,\n', "not valid JSON"),
        (b"\x89PNG\r\n", "save the record as UTF-8"),
        ("[" * 100_000, "nesting too deep"),
        ("9" * 5_000, "number too long"),
        ("[]", "should be a JSON object"),
        ('{"format": 2}', "update Marchlands"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_not_a_record_is_refused_with_the_cause(render, content, cause):
    assert cause in render(content).complaint()


def test_an_impossible_event_is_named(render):
    data = json.loads(record_text())
    data["events"].insert(1, data["events"][0])
    assert "events[1] (claimed) does not fit" in render(json.dumps(data)).complaint()


def test_a_record_of_another_map_is_drawn_as_a_diagram(render, picture):
    other = record_text().replace('"usa"', '"mars\\n"')
    assert "as a diagram" in render(other).out
    assert picture(other) != picture(record_text())


def test_a_record_of_a_changed_map_is_refused(render):
    changed = record_text().replace('"ohio"', '"buckeye"')
    assert "differ from those of the built-in map 'usa'" in render(changed).complaint()


@pytest.mark.parametrize("output", ["game.jpg", "game", "game.json"])
def test_only_a_png_or_a_gif_is_written(render, output):
    assert "must end in .png or .gif" in render(record_text(), output).complaint()


def test_a_gif_is_the_whole_game(render, tmp_path):
    assert render(record_text(), "game.GIF").code == 0
    with Image.open(tmp_path / "game.GIF") as film:
        assert (film.format, film.n_frames) == ("GIF", record_text().count("turn_began") + 2)


def test_an_unwritable_picture_is_refused(render):
    assert "cannot write" in render(record_text(), "missing/game.png").complaint()


def test_a_missing_record_is_refused(marchlands, tmp_path):
    result = marchlands("render", tmp_path / "missing.json", "-o", tmp_path / "game.png")
    assert "cannot read" in result.complaint()
