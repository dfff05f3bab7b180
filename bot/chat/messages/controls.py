"""Encodes and parses `custom_id`s. They hold all of a control's state, so it survives a restart.

    ml:VERB:GAME:STAMP:CHOICE:ARGUMENT        ml:roll:7:r41:m.34.13.0.:2

Buttons on old messages must keep working: add verbs, screens and flags, and never change one.
"""

import re
from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from bot.tables.rules.moves import ANY_TIME, Stamp
from bot.words.input_reasons import InputReason
from engine.board import Board
from engine.refusal import Refusal

_CUSTOM_ID = re.compile(r"ml:([a-z-]+):(\d{1,18}):(?:([rt])(\d{1,18}))?:([^:]*):(.*)", re.DOTALL)
_CHOICE = re.compile(r"([a-z])\.(\d{0,4})\.(\d{0,4})\.(\d{1,4})\.([a-z]*)")
NO_GAME = 0
"""The game id of a control that belongs to no game."""
TYPE_IT = "type"
"""The value that opens a form for typing a number."""


class Verb(StrEnum):
    JOIN = "join"
    LEAVE = "leave"
    ADD_CPU = "add-cpu"
    START = "start"
    SOLO = "solo"
    LEARN = "learn"
    SEAT_MENU = "seat"
    SET_LEVEL = "level"
    OPEN_SEAT = "open-seat"
    REMOVE_SEAT = "remove-seat"
    DECLINE = "decline"

    LOBBIES = "lobbies"
    SEASON = "season"
    ASK_TO_CLOSE_SEASON = "ask-to-close-season"
    CLOSE_SEASON = "close-season"

    OPEN_BOARD = "board"
    CHOOSE = "choose"
    SET_UP = "set-up"
    DELEGATE = "delegate"
    PLACE = "place"
    SETS = "sets"
    TRADE = "trade"
    ROLL = "roll"
    BLITZ = "blitz"
    OCCUPY = "occupy"
    FORTIFY = "fortify"
    END_TURN = "end"
    UNDO = "undo"

    CLOSE_UP = "close-up"
    CARDS = "cards"
    REGIONS = "regions"
    MENU = "menu"
    ZOOM = "zoom"
    LOG = "log"
    HELP = "help"
    RULES = "rules"
    SPEEDS = "speeds"
    SPEED = "speed"

    RESIGN = "resign"
    ASK_TO_END = "ask-to-end"
    ABANDON = "abandon"
    DISMISS = "dismiss"

    ORDERS = "orders"
    EDIT_LINE = "edit-line"
    SEND_LINE = "send-line"
    PLAY_LINE = "play-line"
    QUEUE_LINE = "queue-line"
    UNQUEUE = "unqueue"
    PICK_AHEAD = "pick-ahead"

    SETTINGS = "settings"
    SET_OPTION = "option"
    SET_MAP = "set-map"
    SWAP_SEATS = "swap"
    SIDE = "side"
    TEAM = "team"
    WRITE = "write"
    SAY = "say"
    REMATCH = "rematch"
    FOLLOW = "follow"
    REPLAY = "replay"
    REVIEW = "review"
    STEP = "step"
    DICE = "dice"

    SET_CLOCK = "clock"
    PAUSE = "pause"
    RESUME = "resume"
    AWAY = "away"
    ALLOW_AWAY = "allow-away"
    BACK = "back"
    AWAY_ALL = "away-all"
    BACK_ALL = "back-all"
    ASK_TO_VOTE_OUT = "ask-to-vote-out"
    VOTE_OUT = "vote-out"
    AGREE = "agree"
    VACANCIES = "vacancies"
    TAKE_OVER = "take-over"
    ASK_TO_KICK = "ask-to-kick"
    KICK = "kick"
    ASK_TO_CONCEDE = "ask-to-concede"
    CONCEDE = "concede"
    ASK_TO_AWARD = "ask-to-award"
    AWARD = "award"

    HINT = "hint"
    ALLOW_HINTS = "allow-hints"

    CUP_JOIN = "cup-join"
    CUP_LEAVE = "cup-leave"
    CUP_WITHDRAW = "cup-withdraw"
    CUP_START = "cup-start"
    CUP_CANCEL = "cup-cancel"
    CUP_AWARD = "cup-award"
    CUP_SHOW = "cup-show"
    CUP_GAMES = "cup-games"
    CUP_RULES = "cup-rules"

    FORGET = "forget"
    GAMES = "games"
    NOTIFY = "notify"
    HANDS_BY_DM = "hands-by-dm"
    ASK_QUIET = "ask-quiet"
    SET_QUIET = "set-quiet"


_VERBS = frozenset(Verb)


class Screen(StrEnum):
    """Which of a phase's controls are showing."""

    MAIN = "m"
    SOURCES = "s"
    DICE = "d"
    FORTIFY = "f"
    TRADE = "t"


@dataclass(frozen=True, slots=True)
class Choice:
    """What the player has picked so far while composing a move."""

    screen: Screen = Screen.MAIN
    source: str | None = None
    target: str | None = None
    page: int = 0
    narrowed: bool = False
    """The attack menu shows only the source's attacks."""
    counting: bool = False
    """The menu of all numbers is open."""
    close_up: bool = False
    """On the player's private board."""

    def encode(self, board: Board) -> str:
        # Indexes instead of ids: two long ids would not fit in a `custom_id`.
        source, target = (
            "" if each is None else board.order[each] for each in (self.source, self.target)
        )
        flags = "n" if self.narrowed else ""
        flags += "a" if self.counting else ""
        flags += "c" if self.close_up else ""
        return f"{self.screen}.{source}.{target}.{self.page}.{flags}"

    @classmethod
    def decode(cls, text: str, board: Board) -> Self:
        if not text:
            return cls()
        match, ids = _CHOICE.fullmatch(text), list(board.territories)
        if match is None:
            raise Refusal(InputReason.UNKNOWN_CONTROL)
        screen, source, target, page, flags = match.groups()
        try:
            return cls(
                Screen(screen),
                ids[int(source)] if source else None,
                ids[int(target)] if target else None,
                int(page),
                narrowed="n" in flags,
                counting="a" in flags,
                close_up="c" in flags,
            )
        except (ValueError, IndexError):
            raise Refusal(InputReason.UNKNOWN_CONTROL) from None


NO_CHOICE = Choice()


@dataclass(frozen=True, slots=True)
class Control:
    verb: Verb
    game_id: int
    stamp: Stamp = ANY_TIME
    choice: str = ""
    argument: str = ""

    @property
    def custom_id(self) -> str:
        revision, turn = self.stamp.revision, self.stamp.turn
        stamp = f"r{revision}" if revision is not None else f"t{turn}" if turn is not None else ""
        return f"ml:{self.verb}:{self.game_id}:{stamp}:{self.choice}:{self.argument}"

    @classmethod
    def parse(cls, custom_id: str) -> Self:
        match = _CUSTOM_ID.fullmatch(custom_id)
        if match is None or match[1] not in _VERBS:
            raise Refusal(InputReason.UNKNOWN_CONTROL)
        verb, game_id, kind, number, choice, argument = match.groups()
        stamp = Stamp(
            revision=int(number) if kind == "r" else None,
            turn=int(number) if kind == "t" else None,
        )
        return cls(Verb(verb), int(game_id), stamp, choice, argument)
