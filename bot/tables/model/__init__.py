"""The data of a game and its table. No I/O, and no rules for changing it."""
