"""Tells an owed message again in a channel's history, where Discord shows no nonce.

A layout carries its row's number as the id of its first component. Plain text is known by its
words. A board of release 0.1 that pinged has the turn as the id of its second component.
"""

import re
from collections.abc import Iterable
from dataclasses import replace

import discord

from bot.chat.messages.controls import Control, Verb
from bot.chat.messages.post import CONTENT_LIMIT, Post
from bot.tables.model.messages import Owed
from bot.words.plain import clip

# An id has 31 bits, and those that Discord hands out count up from 1.
_ROWS = range(2**30, 2**31)
_TURNS = range(2**29, 2**30)
_TIME = re.compile(r"<t:\d+")


def _mark(row: Owed) -> int:
    return _ROWS[row.id % len(_ROWS)]


def _ids(message: discord.Message) -> list[int]:
    return [getattr(each, "id", None) or 0 for each in message.components[:2]]


def marked(post: Post, row: Owed, pinged_turn: int | None = None) -> Post:
    turn = [] if pinged_turn is None else [_TURNS[pinged_turn]]
    return replace(post, marks=[_mark(row), *turn])


def bears(message: discord.Message, row: Owed) -> bool:
    return _mark(row) in _ids(message)


def pinged_turn(message: discord.Message) -> int | None:
    return next((_TURNS.index(each) for each in _ids(message) if each in _TURNS), None)


def find(messages: Iterable[discord.Message], row: Owed, post: Post) -> discord.Message | None:
    if post.text is None:
        return next((each for each in messages if bears(each, row)), None)
    words = _timeless(clip(post.text, CONTENT_LIMIT))
    return next((each for each in messages if _timeless(each.content) == words), None)


def _timeless(text: str) -> str:
    """A deadline moves by the time for which the bot was down."""
    return _TIME.sub("", text).strip()


def is_board_of(message: discord.Message, game_id: int) -> bool:
    """Or its lobby. No other public message has these buttons."""
    tokens = {Control(verb, game_id).custom_id for verb in (Verb.CLOSE_UP, Verb.ADD_CPU)}
    return not message.flags.ephemeral and any(
        getattr(child, "custom_id", None) in tokens
        for part in message.components
        for child in getattr(part, "children", ())
    )
