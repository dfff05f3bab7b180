import json
from dataclasses import dataclass

import pytest

from bot.cli import main


@dataclass
class Result:
    code: int
    out: str
    err: str

    def json(self):
        assert (self.code, self.err) == (0, "")
        return json.loads(self.out)

    def complaint(self, code=1):
        """The one line on stderr, with nothing on stdout."""
        assert (self.code, self.out) == (code, "")
        [line] = self.err.splitlines()
        return line


@pytest.fixture
def marchlands(capsys):
    def run(*arguments):
        code = main([str(each) for each in arguments])
        return Result(code, *capsys.readouterr())

    return run
