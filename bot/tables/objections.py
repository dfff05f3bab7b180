"""Why a table turns a request down, beside the rules' own reasons."""

from enum import StrEnum, auto


class Objection(StrEnum):
    REPEATED = auto()
    STALE = auto()

    NO_GAME = auto()
    CHANNEL_BUSY = auto()
    NOT_STARTED = auto()
    ALREADY_STARTED = auto()
    ENDED = auto()

    ALREADY_SEATED = auto()
    NOT_IN_LOBBY = auto()
    TABLE_FULL = auto()
    HOST_ONLY = auto()
    TOO_FEW_SEATS = auto()
    NO_CPU = auto()
    SEAT_GONE = auto()
    NOT_ALONE = auto()

    SPECTATOR = auto()
    CPU_PLAYS_SEAT = auto()
    PLAYERS_SET_SPEED = auto()
    PLAYERS_END_GAME = auto()
    ALREADY_VOTED = auto()
