"""Why an action is refused, as codes and facts. The wording is up to the caller."""

from enum import StrEnum, auto
from typing import Any


class Reason(StrEnum):
    GAME_OVER = auto()
    SEAT_OUT = auto()
    ALREADY_RESIGNED = auto()
    FORFEITED = auto()
    NOT_ABSENT = auto()
    SEAT_NOT_VACANT = auto()
    NOT_YOUR_TURN = auto()
    UNKNOWN_TERRITORY = auto()

    SETUP_FIRST = auto()
    SETUP_OVER = auto()
    ALREADY_DELEGATED = auto()
    ALREADY_CLAIMED = auto()
    ONE_AT_A_TIME = auto()

    TRADE_FIRST = auto()
    PLACE_FIRST = auto()
    MOVE_IN_FIRST = auto()
    NOTHING_TO_PLACE = auto()
    NOT_YOURS = auto()
    PLACE_RANGE = auto()

    TRADE_TOO_LATE = auto()
    NO_SET = auto()
    NOT_A_SET = auto()
    CARDS_NOT_HELD = auto()

    OWN_TARGET = auto()
    TEAMMATE_TARGET = auto()
    OUT_OF_REACH = auto()
    NO_BORDER = auto()
    TOO_FEW_TO_ATTACK = auto()
    DICE_RANGE = auto()
    KEEP_RANGE = auto()

    NOTHING_TO_OCCUPY = auto()
    OCCUPY_RANGE = auto()

    SAME_TERRITORY = auto()
    NO_CHAIN = auto()
    TOO_FEW_TO_FORTIFY = auto()
    FORTIFY_RANGE = auto()

    NOTHING_TO_UNDO = auto()


class Refusal(Exception):
    """An illegal action. The state is unchanged, and the facts reveal no secret."""

    def __init__(self, reason: StrEnum, **facts: Any) -> None:
        super().__init__(reason)
        self.reason = reason
        self.facts = facts

    def __str__(self) -> str:
        return f"{self.reason} {self.facts}" if self.facts else str(self.reason)


def require_count(count: int, least: int, most: int, reason: Reason, **facts: Any) -> int:
    if type(count) is not int or not least <= count <= most:
        raise Refusal(reason, least=least, most=most, **facts)
    return count
