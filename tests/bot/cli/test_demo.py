import pytest

from bot.cli import demo as command


@pytest.mark.parametrize("port", ["-1", "65536", "http"])
def test_a_port_that_cannot_be_is_misuse(marchlands, port):
    assert "a port is a number" in marchlands("demo", f"--port={port}").complaint(code=2)


def test_an_unknown_map_names_the_known_ones(marchlands):
    assert "usa" in marchlands("demo", "--map", "atlantis").complaint()


def test_without_the_extra_one_line_says_how_to_get_it(marchlands, monkeypatch):
    monkeypatch.setattr(command, "find_spec", lambda _: None)
    assert "make demo" in marchlands("demo").complaint()


def test_an_unknown_language_names_the_known_ones(marchlands):
    assert "choose from en" in marchlands("demo", "--language", "tlh").complaint()
