"""Commands and taps. They only translate: into a request for a table, or into a screen."""

from bot.chat.handlers import (
    advice,
    leaving,
    lobby,
    looking,
    looking_back,
    move_commands,
    move_taps,
    opening,
    pauses,
    personal,
    ratings,
    seats,
    server,
    typed_turns,
)
from bot.chat.receiving.context import Commands, Taps

_WITH_BOTH = (
    opening,
    lobby,
    typed_turns,
    looking,
    leaving,
    pauses,
    seats,
    personal,
    advice,
    looking_back,
)
COMMANDS: Commands = tuple(
    command for each in (*_WITH_BOTH, move_commands, ratings, server) for command in each.COMMANDS
)
TAPS: Taps = {verb: tap for each in (move_taps, *_WITH_BOTH) for verb, tap in each.TAPS.items()}
