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
    MISSING_PERMISSIONS = auto()
