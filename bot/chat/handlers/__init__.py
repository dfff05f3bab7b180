"""Commands and taps. They only translate: into a request for a table, or into a screen."""

from bot.chat.handlers import leaving, lobby, looking, move_commands, move_taps
from bot.chat.visit import Taps

COMMANDS = (*lobby.COMMANDS, *move_commands.COMMANDS, *looking.COMMANDS, *leaving.COMMANDS)
TAPS: Taps = lobby.TAPS | move_taps.TAPS | looking.TAPS | leaving.TAPS
