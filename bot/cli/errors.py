"""How a command says no."""


class CommandError(Exception):
    """One line for the person at the terminal. It ends the command with exit code 1."""
