"""Lets a page switch between the channel and its viewer's DMs. simcord previews only one channel.

`page/direct-messages.js` adds the button.
"""

import json
from collections.abc import Mapping
from contextvars import ContextVar
from typing import Any

from simcord import ChannelHandle, MemberActor
from simcord.preview import Preview
from simcord.preview._pages import _Page

_acting_in: ContextVar[ChannelHandle | None] = ContextVar("acting_in", default=None)


class DirectMessages(Preview):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self._last_read: dict[int, int] = {}
        """The id of the last DM that each user has read, by user id."""

    @property
    def channel(self) -> ChannelHandle:
        """The channel that the acting page shows. The preview sends every command here."""
        return _acting_in.get() or self._server_channel

    @channel.setter
    def channel(self, channel: ChannelHandle) -> None:
        self._server_channel = channel

    async def _action(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        page = self._get_page(context_id)
        before = _acting_in.set(self._shown_on(page))
        try:
            return await super()._action(context_id, body)
        finally:
            _acting_in.reset(before)

    def _prepare_action(self, page: _Page, kind: str, body: Mapping[str, Any]) -> Any:
        plan = super()._prepare_action(page, kind, body)
        if kind == "viewer":
            member: MemberActor = self._viewer(body["viewer_id"])
            channel = member.user.dm_channel if body.get("dms") else self._server_channel
            page.channel_id = channel.id
        return plan

    def _publish(self, page: _Page, *, reason: Any = "action") -> None:
        member: MemberActor = self._viewer(page.viewer.id)
        received = self.env.backend.messages.get(member.user.dm_channel.id, {})
        if self._shows_dms(page):
            # A member can act only on their server.
            page.viewer = member.user
            self._last_read[member.id] = max(received, default=0)
        super()._publish(page, reason=reason)
        if self._shows_dms(page):
            self._name_channels(page)
        last_read = self._last_read.get(member.id, 0)
        page.snapshot["unreadDms"] = sum(each > last_read for each in received)

    def _name_channels(self, page: _Page) -> None:
        """Replaces mentions of channels with their names: in DMs the preview shows only the id."""
        messages = json.dumps(page.snapshot["messages"])
        for channel in (self._server_channel, *self._server_channel.threads):
            messages = messages.replace(f"<#{channel.id}>", json.dumps(f"#{channel.name}")[1:-1])
        page.snapshot["messages"] = json.loads(messages)

    def _shown_on(self, page: _Page) -> ChannelHandle:
        return page.viewer.dm_channel if self._shows_dms(page) else self._server_channel

    def _shows_dms(self, page: _Page) -> bool:
        member: MemberActor = self._viewer(page.viewer.id)
        return page.channel_id == member.user.dm_channel.id
