"""The content of a message, ready to be sent or to replace another."""

import io
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import discord
from discord import ui

from bot.chat.messages.light_views import Layout
from bot.words.plain import clip

ALT_TEXT_LIMIT = 1024
CONTENT_LIMIT = 2000

Item = ui.Item[Any]


def walk(items: Iterable[Item]) -> Iterator[Item]:
    for item in items:
        yield item
        yield from walk(getattr(item, "children", ()))


@dataclass(frozen=True, slots=True)
class Upload:
    name: str
    data: bytes
    alt: str = ""

    def file(self) -> discord.File:
        description = clip(self.alt, ALT_TEXT_LIMIT) or None
        return discord.File(io.BytesIO(self.data), self.name, description=description)

    def gallery(self) -> Item:
        item = discord.MediaGalleryItem(
            f"attachment://{self.name}", description=clip(self.alt, ALT_TEXT_LIMIT)
        )
        return ui.MediaGallery(item)


@dataclass(frozen=True, slots=True)
class Post:
    """A layout of `items`, or plain `text`, whose only items can be buttons."""

    text: str | None = None
    items: Sequence[Item] = ()
    uploads: Sequence[Upload] = ()
    ping: int | None = None
    """The user whom it may notify."""
    ping_too: Sequence[int] = ()
    silent: bool = False
    """Shows as unread, but sends no push notification."""
    marks: Sequence[int] = ()
    """Hidden ids for the first items. See `bot.chat.sending.duplicates`."""

    @property
    def pinged(self) -> list[int]:
        return [user for user in (self.ping, *self.ping_too) if user]

    def plain(self) -> "Post":
        """The same post as a plain message, since a layout's push notification is empty."""
        if self.text is not None:
            return self
        parts = list(walk(self.items))
        said = "\n".join(each.content for each in parts if isinstance(each, ui.TextDisplay))
        buttons = [each for each in parts if isinstance(each, ui.Button)]
        return replace(self, text=said, items=buttons)

    def for_sending(self) -> dict[str, Any]:
        files = [upload.file() for upload in self.uploads]
        return {**self._body(), "files": files, "silent": self.silent}

    def for_editing(self) -> dict[str, Any]:
        return {**self._body(), "attachments": [upload.file() for upload in self.uploads]}

    def _body(self) -> dict[str, Any]:
        mentions = discord.AllowedMentions.none()
        if self.pinged:
            mentions.users = [discord.Object(user) for user in self.pinged]
        body: dict[str, Any] = {"allowed_mentions": mentions}
        if self.text is not None:
            body["content"] = clip(self.text, CONTENT_LIMIT)
        if self.text is None or self.items:
            body["view"] = self._view()
        return body

    def _view(self) -> ui.View | ui.LayoutView:
        for item, mark in zip(self.items, self.marks, strict=False):
            item.id = mark
        if self.text is None:
            return Layout(self.items)
        view = ui.View(timeout=None)
        for item in self.items:
            view.add_item(item)
        # Taps are routed by custom_id, so stop the view to keep discord.py from storing it.
        view.stop()
        return view
