"""Commands and taps. They only translate: into a request for a table, or into a screen."""

from bot.chat.handlers import (
    advice,
    holds,
    leaving,
    lobby,
    looking,
    move_commands,
    move_taps,
    opening,
    personal,
    seats,
    server,
    typed_turns,
)
from bot.chat.visit import Commands, Taps

_WITH_BOTH = (lobby, typed_turns, looking, leaving, holds, seats, personal, advice)
COMMANDS: Commands = tuple(
    command for each in (opening, move_commands, *_WITH_BOTH, server) for command in each.COMMANDS
)
TAPS: Taps = {verb: tap for each in (move_taps, *_WITH_BOTH) for verb, tap in each.TAPS.items()}
