"""Handlers for slash commands and taps. Each makes a request to a table, or shows a screen."""

from bot.chat.handlers import (
    advice,
    awards,
    challenges,
    cups,
    learning,
    leaving,
    lobbies,
    lobby,
    looking,
    looking_back,
    move_commands,
    move_taps,
    opening,
    pauses,
    personal,
    ratings,
    seasons,
    seats,
    server,
    teams,
    touch_board,
    typed_turns,
)
from bot.chat.receiving.context import Commands, Taps

_WITH_COMMANDS_AND_TAPS = (
    opening,
    challenges,
    learning,
    lobby,
    lobbies,
    seasons,
    typed_turns,
    looking,
    leaving,
    pauses,
    seats,
    awards,
    teams,
    personal,
    advice,
    looking_back,
    touch_board,
    cups,
)
COMMANDS: Commands = tuple(
    command
    for each in (*_WITH_COMMANDS_AND_TAPS, move_commands, ratings, server)
    for command in each.COMMANDS
)
TAPS: Taps = {
    verb: tap for each in (move_taps, *_WITH_COMMANDS_AND_TAPS) for verb, tap in each.TAPS.items()
}
