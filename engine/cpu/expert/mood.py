"""The released path of `engine.cpu.expert.peacefulness`."""

from engine.cpu.expert.peacefulness import *  # noqa: F403
