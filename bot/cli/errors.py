"""The error that a command raises to fail with a message."""


class CommandError(Exception):
    """Printed as one line on stderr. The command then exits with code 1."""
