"""Reasons for which a cup refuses a request."""

from enum import StrEnum, auto


class CupObjection(StrEnum):
    NO_CUP = auto()
    CUP_INSTEAD = auto()
    CUP_UNREADABLE = auto()
    CHANNEL_HAS_CUP = auto()
    TOO_MANY_CUPS = auto()
    CUP_NEEDS_NAME = auto()
    CUP_NEEDS_CLOCK = auto()
    CUP_NEEDS_THREADS = auto()
    CUP_NEEDS_PERMISSIONS = auto()

    CUP_NOT_STARTED = auto()
    CUP_STARTED = auto()
    CUP_OVER = auto()
    CUP_FULL = auto()
    CUP_TOO_SMALL = auto()
    ALREADY_IN_CUP = auto()
    NOT_IN_CUP = auto()
    DROPPED_FROM_CUP = auto()

    ORGANISER_ONLY = auto()
    PLAYER_NOT_IN_CUP = auto()
    WHICH_CUP_GAME = auto()
    NO_CUP_GAME = auto()
    CUP_MOVED_ON = auto()
    NO_RIVAL_LEFT = auto()
    RESTART_OWN_GAME = auto()
