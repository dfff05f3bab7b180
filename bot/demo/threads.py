"""Lets a page enter the channel's threads, where `/learn`, challenges and cups may put a game.

`page/threads.js` makes their mentions lead there.
"""

from collections.abc import Mapping
from typing import Any

from simcord import ChannelHandle
from simcord.preview._pages import _Page

from bot.demo.direct_messages import DirectMessages


class Threads(DirectMessages):
    def _prepare_action(self, page: _Page, kind: str, body: Mapping[str, Any]) -> Any:
        # A mere change of viewer stays in the thread, so that one person can play two seats there.
        wanted = body.get("thread", None if "dms" in body else page.channel_id)
        plan = super()._prepare_action(page, kind, body)
        if kind == "viewer" and (thread := self._thread(wanted)):
            page.channel_id = thread.id
        return plan

    def _publish(self, page: _Page, *, reason: Any = "action") -> None:
        super()._publish(page, reason=reason)
        threads = self._server_channel.threads
        page.snapshot["threads"] = [{"id": str(each.id), "name": each.name} for each in threads]

    def _shown_on(self, page: _Page) -> ChannelHandle:
        return self._thread(page.channel_id) or super()._shown_on(page)

    def _thread(self, wanted: object) -> ChannelHandle | None:
        threads = self._server_channel.threads
        return next((each for each in threads if str(each.id) == str(wanted)), None)
