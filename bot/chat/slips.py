"""Why a request could not even be put to a table."""

from enum import StrEnum, auto


class Slip(StrEnum):
    AMBIGUOUS = auto()
    A_REGION = auto()
    UNKNOWN_PLACE = auto()
    UNKNOWN_MAP = auto()
    NOT_A_COUNT = auto()
    NOT_THREE_CARDS = auto()
    UNKNOWN_CONTROL = auto()
    NOT_IN_SERVER = auto()
    RESTARTING = auto()
    MISSING_PERMISSIONS = auto()
    MISSING_FOR_THREAD = auto()
    NO_THREAD = auto()
    NOT_IN_THREAD = auto()
    ADMIN_ONLY = auto()
    BAD_MAP = auto()
    NOT_FETCHED = auto()
    NO_OWN_MAPS = auto()
    NOT_AN_OWN_MAP = auto()

    NOT_A_TURN_TIME = auto()
    NOT_QUIET_HOURS = auto()
    UNKNOWN_ZONE = auto()
    ZONE_NEEDED = auto()

    ODDS_OF_WHAT = auto()
    NONE_TO_ATTACK = auto()
    NO_THREAT = auto()
    NO_HINT = auto()
    TOO_LONG = auto()
    NOT_YOUR_REMATCH = auto()
    MAP_REMOVED = auto()
    IN_THE_FOG = auto()
    NO_REPLAY_IN_FOG = auto()
    NO_REPLAY = auto()

    LINE_TOO_LONG = auto()
    NO_ORDERS = auto()
    UNKNOWN_ORDER = auto()
    ORDER_SHAPE = auto()
    TWO_READINGS = auto()
    AFTER_THE_END = auto()
    ONLY_PICKS = auto()
