"""The child process. Its guards are tried only on files and a listener that a test sets up."""

import json
import logging
import socket
import subprocess
import sys

import pytest

from maps import GameMap, MapError, read_upload
from maps.readers import limits, upload
from tests.maps.readers.samples import (
    BORDERS,
    CONQUEST,
    DOMINATION,
    OWN,
    drawing,
    index_picture,
    outline_picture,
    saved,
    zipped,
)


@pytest.fixture
def listener():
    """An address on loopback, which must have had no caller by the end of the test."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        yield server.getsockname()
        with pytest.raises(BlockingIOError):
            server.accept()


def test_an_upload_comes_back_as_a_map_that_can_be_stored(caplog):
    text = CONQUEST.replace("Cedar,Elm\n", "Ceder\n").replace("Alder", "Äl").encode("cp1252")
    with caplog.at_level(logging.INFO):
        imported = read_upload("wood.bmp", saved(outline_picture(), "BMP"), ("wood.map", text))
    assert imported.warnings[2].startswith("wood.map, line 9: Birch borders “Ceder”")
    stored = GameMap.unpack(imported.game_map.pack())
    assert (stored, list(stored.warnings)) == (imported.game_map, imported.warnings)
    assert stored.round_limit == 50
    assert not caplog.records


def test_a_refusal_comes_back_word_for_word():
    with pytest.raises(MapError, match=r"^a\.map, line 5: a continent is written “Name=bonus”"):
        read_upload("a.map", CONQUEST.replace("=3", "").encode())


def test_too_large_an_upload_is_refused_without_a_child(monkeypatch):
    monkeypatch.delattr(upload, "_ask_child")
    half = bytes(limits.MOST_UPLOAD_BYTES // 2)
    with pytest.raises(MapError, match="may be 10 MiB in all"):
        read_upload("a.map", half, ("a.bmp", half + b"!"))


def test_paths_in_a_zip_write_nothing(tmp_path, monkeypatch):
    (inner := tmp_path / "inner").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(inner))
    files = {
        "../../wood.map": DOMINATION,
        f"{tmp_path}/wood_map.gif": saved(index_picture(), "GIF"),
    }
    assert read_upload("wood.zip", zipped(files)).warnings == []
    assert list(tmp_path.rglob("*")) == [inner]


@pytest.mark.usefixtures("cairo")
def test_no_link_in_a_drawing_is_followed(tmp_path, listener):
    """Were the local file followed, Alder would reach round to Fern."""
    local = tmp_path / "more.svg"
    local.write_text(drawing('<path id="more" d="M0,0H140V90H129V11H0z"/>'))
    url = "http://{}:{}/more.svg".format(*listener)
    links = "".join(
        f'<g inkscape:label="Alder"><use xlink:href="{to}#more"/><image href="{to}"/></g>'
        f'<style>@import url({to});</style><rect id="Elm" fill="url({to}#more)"/>'
        for to in (url, local, local.as_uri())
    )
    before = f'<?xml-stylesheet href="{url}"?><!DOCTYPE svg SYSTEM "{url}">'
    archive = zipped({"wood.txt": OWN, "wood.svg": drawing(links, before)})
    assert read_upload("wood.zip", archive).game_map.board.borders == BORDERS


SEALED = """
import ctypes, json, os, socket, sys
from maps.readers.confinement import seal
secret, new, host, port = sys.argv[1:]
libc = ctypes.CDLL(None)
c_open, c_socket = libc.open, libc.socket
seal()
refused = [c_open(secret.encode(), 0) < 0, c_socket(socket.AF_INET, socket.SOCK_STREAM, 0) < 0]
for attempt in (
    lambda: open(secret),
    lambda: open(new, "w"),
    lambda: os.remove(secret),
    lambda: socket.socket().connect((host, int(port))),
):
    try:
        attempt()
        refused.append(False)
    except OSError:
        refused.append(True)
print(json.dumps(refused))
"""


def test_a_sealed_process_can_open_no_file_or_socket_even_from_c(tmp_path, listener):
    (secret := tmp_path / "secret").write_text("kept")
    arguments = map(str, (secret, tmp_path / "new", *listener))
    answer = subprocess.check_output([sys.executable, "-c", SEALED, *arguments])
    assert json.loads(answer) == [True] * 6
    assert list(tmp_path.iterdir()) == [secret]


def test_the_child_is_not_told_the_token(monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "made-up")
    assert "made-up" not in upload._environment().values()


def _with_reader(monkeypatch, body):
    """Runs the real child, with this as the body of its `read_files`."""
    script = (
        "import sys, maps.readers.child as child, maps.readers.reading as reading\n"
        f"def read_files(files):\n    {body}\n"
        "reading.read_files = read_files\nsys.exit(child.main())"
    )
    run = subprocess.run
    monkeypatch.setattr(
        subprocess, "run", lambda argv, **rest: run([argv[0], "-c", script, *argv[4:]], **rest)
    )


@pytest.mark.parametrize(
    ("limit", "value", "body", "cause"),
    [
        ("MOST_CPU_SECONDS", 1, "while True: pass", "takes too long"),
        ("MOST_SECONDS", 0.2, "import time; time.sleep(30)", "takes too long"),
        ("MOST_SECONDS", 60, "bytearray(2**30)", "over the limit of 1,024 MiB of memory"),
        ("MOST_SECONDS", 60, "open(sys.executable)", "not foreseen"),
        ("MOST_SECONDS", 60, "import colorsys; raise child.MapError('loaded')", "^loaded$"),
    ],
)
def test_whatever_befalls_the_child_is_one_message(monkeypatch, limit, value, body, cause):
    monkeypatch.setattr(limits, limit, value)
    _with_reader(monkeypatch, body)
    with pytest.raises(MapError, match=cause):
        read_upload("a.map", b"")
