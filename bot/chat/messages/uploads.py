"""Falls back to text when Discord has limited a server's uploads."""

from collections.abc import Awaitable, Callable, Iterable, Iterator
from dataclasses import replace
from typing import TypeVar

import discord
from discord import ui

from bot.chat.messages.post import Item, Post, walk
from bot.words import delivery
from bot.words.plain import clip, escape, length

UPLOADS_LIMITED = 400001
LAYOUT_TEXT_LIMIT = 4000

T = TypeVar("T")


async def or_in_words(send: Callable[[Post], Awaitable[T]], post: Post) -> T:
    """Sends the post, or its alt text if uploads are limited. Always tries the pictures first."""
    try:
        return await send(post)
    except discord.HTTPException as error:
        if error.code != UPLOADS_LIMITED or not post.uploads:
            raise
    return await send(_in_words(post))


def _in_words(post: Post) -> Post:
    said = "\n".join(
        [delivery.NO_UPLOADS, *(escape(each.alt) for each in post.uploads if each.alt)]
    )
    if post.text is not None:
        return replace(post, text=f"{post.text}\n{said}", uploads=())
    texts = (each.content for each in walk(post.items) if isinstance(each, ui.TextDisplay))
    note = ui.TextDisplay[ui.LayoutView](clip(said, LAYOUT_TEXT_LIMIT - sum(map(length, texts))))
    return replace(post, items=[note, *_without_files(post.items)], uploads=())


def _without_files(items: Iterable[Item]) -> Iterator[Item]:
    for item in items:
        if isinstance(item, ui.Container):
            if children := list(_without_files(item.children)):
                yield ui.Container(*children, accent_colour=item.accent_colour)
        elif not isinstance(item, ui.MediaGallery | ui.File):
            item.id = None
            yield item
