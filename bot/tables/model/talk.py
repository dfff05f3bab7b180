"""What teammates write to each other."""

from dataclasses import dataclass

LONGEST_MESSAGE = 300
MESSAGES_KEPT = 50
"""Of each team. Older ones are deleted."""


@dataclass(frozen=True, slots=True)
class TeamMessage:
    number: int
    """The game's version when it was written."""
    team: int
    """The team's first seat."""
    user_id: int
    text: str
