"""The released path of `engine.cpu.expert.evaluation`."""

from engine.cpu.expert.evaluation import *  # noqa: F403
