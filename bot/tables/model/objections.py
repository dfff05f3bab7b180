"""Reasons for which a table refuses a request. The game rules have their own, in `engine`."""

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
    JOIN_FIRST = auto()
    TOO_FEW_SEATS = auto()
    NO_CPU = auto()
    SEAT_GONE = auto()
    NOT_ALONE = auto()

    SPECTATOR = auto()
    DESERTED = auto()
    CPU_PLAYS_SEAT = auto()
    PLAYERS_SET_SPEED = auto()
    PLAYERS_END_GAME = auto()
    ALREADY_VOTED = auto()
    NO_SAY_AFTER_FORFEIT = auto()
    AWARD_TO_SELF = auto()

    TIME_UP = auto()
    STOOD_IN = auto()
    NO_CLOCK = auto()
    ALREADY_PAUSED = auto()
    NOT_PAUSED = auto()
    AWAY_FORBIDDEN = auto()
    AWAY_USED_UP = auto()
    AWAY_TOO_LONG = auto()
    TURN_HAS_COME = auto()
    ONE_ROLL = auto()
    SEAT_TAKEN_OVER = auto()

    MOTION_GONE = auto()
    ALREADY_AGREED = auto()
    MODERATOR_ONLY = auto()
    NOT_PLAYING = auto()
    SECOND_SEAT = auto()
    NO_VACANCY = auto()
    NOBODY_TO_CONCEDE_TO = auto()
    CONCEDE_TO_OTHER = auto()

    STILL_IMPORTING = auto()
    SHELF_FULL = auto()

    RATED = auto()
    TEAM_SEATS = auto()
    TOO_MANY_FOR_MAP = auto()
    TOO_MANY_FOLLOWERS = auto()

    TOO_OFTEN = auto()
    TOO_BUSY = auto()
    SERVER_FULL = auto()
    TOO_MANY_CPU_TABLES = auto()
    DISK_FULL = auto()
    DATABASE_BUSY = auto()
    STORAGE_FAULT = auto()
    UNREADABLE = auto()
    LOST_IN_RESTORE = auto()
