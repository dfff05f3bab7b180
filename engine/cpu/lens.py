"""The released path of `engine.cpu.plain_view`."""

from engine.cpu.plain_view import *  # noqa: F403
