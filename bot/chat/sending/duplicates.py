"""Finds out whether a queued message was already posted, so that a retry cannot duplicate it.

A channel's history shows no nonces. So a layout carries its outbox row's id as the id of its first
component, a turn's ping is known by its ids and numbers, and other plain text is compared with
what would be sent now. A board of release 0.1 that pinged carries the turn
as the id of its second component.
"""

import re
from collections.abc import Iterable
from dataclasses import replace

import discord

from bot.chat.messages.controls import Control, Verb
from bot.chat.messages.post import CONTENT_LIMIT, Post
from bot.tables.model.messages import Owed
from bot.words.plain import clip

# Component ids have 31 bits. Discord assigns its own from 1 up, so these ranges are free.
_ROWS = range(2**30, 2**31)
_TURNS = range(2**29, 2**30)
_TIME = re.compile(r"<t:\d+")


def _component_id(row: Owed) -> int:
    return _ROWS[row.id % len(_ROWS)]


def _ids(message: discord.Message) -> list[int]:
    return [getattr(each, "id", None) or 0 for each in message.components[:2]]


def marked(post: Post, row: Owed, pinged_turn: int | None = None) -> Post:
    turn = [] if pinged_turn is None else [_TURNS[pinged_turn]]
    return replace(post, marks=[_component_id(row), *turn])


def bears(message: discord.Message, row: Owed) -> bool:
    """Whether the message is marked with this row's id."""
    return _component_id(row) in _ids(message)


def pinged_turn(message: discord.Message) -> int | None:
    return next((_TURNS.index(each) for each in _ids(message) if each in _TURNS), None)


def find(messages: Iterable[discord.Message], row: Owed, post: Post) -> discord.Message | None:
    if post.text is None:
        return next((each for each in messages if bears(each, row)), None)
    words = _without_timestamps(clip(post.text, CONTENT_LIMIT))
    return next((each for each in messages if _without_timestamps(each.content) == words), None)


def is_same_ping(message: discord.Message, ping: str) -> bool:
    """Whether it has the ping's sign, person, channel and round, whatever its words are."""
    return message.content.startswith(ping[0]) and _facts(message.content) == _facts(ping)


def _facts(text: str) -> list[str]:
    return sorted(re.findall(r"\d+", _TIME.sub("", text)))


def _without_timestamps(text: str) -> str:
    """Timestamps can differ between tries, since downtime moves a deadline."""
    return _TIME.sub("", text).strip()


def is_board_of(message: discord.Message, game_id: int) -> bool:
    """Whether this is the game's public board or lobby, the only ones with these buttons."""
    custom_ids = {Control(verb, game_id).custom_id for verb in (Verb.CLOSE_UP, Verb.ADD_CPU)}
    return not message.flags.ephemeral and any(
        getattr(child, "custom_id", None) in custom_ids
        for part in message.components
        for child in getattr(part, "children", ())
    )
