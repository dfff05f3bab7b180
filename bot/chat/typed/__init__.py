"""Reading a whole turn from one line."""

from bot.chat.typed.reading import read_orders, read_picks
from bot.chat.typed.steps import LONGEST_LINE, clean

__all__ = ["LONGEST_LINE", "clean", "read_orders", "read_picks"]
