"""Parses a whole turn from one typed line."""

from bot.parsing.typed.reading import read_orders, read_picks
from bot.parsing.typed.steps import LONGEST_LINE, clean

__all__ = ["LONGEST_LINE", "clean", "read_orders", "read_picks"]
