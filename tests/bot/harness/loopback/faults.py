"""Things to go wrong with the REST side."""

import re
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(eq=False)
class Fault:
    """Strikes the next `times` requests whose "METHOD /path" matches `pattern`."""

    pattern: str
    status: int | None = None
    """None lets the request through, after `delay`."""
    code: int = 0
    retry_after: float = 0.2
    """For a 429."""
    delay: float = 0
    times: float = 1
    carried_out: bool = False
    """The request takes effect first, and only its answer is late or lost."""
    holding: str = ""
    """Only requests whose JSON holds these words."""
    then: Callable[[], object] | None = None
    """Called as it strikes: to kill the bot, for instance."""
    struck: int = 0

    def strikes(self, line, payload):
        if self.struck >= self.times or not re.search(self.pattern, line):
            return False
        if self.holding.encode() not in payload:
            return False
        self.struck += 1
        return True
