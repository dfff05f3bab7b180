"""simcord's preview, made to behave like a chat window.

The preview is built for inspecting one message while a test stands still. All that the demo needs
of its internals is in this class, its bases and the scripts in `page`, which is why simcord is
pinned.
"""

from collections import deque
from collections.abc import Iterator, Mapping
from importlib.resources import files
from typing import Any, ClassVar, cast

from aiohttp import web
from simcord import ChannelHandle, Env, MemberActor
from simcord.preview._pages import _Page
from simcord.preview._server import PreviewServer

from bot.chat.client import Marchlands
from bot.demo.pictures import REVISIONS_REMEMBERED, SteadyPictures
from bot.demo.threads import Threads
from bot.demo.touch_board import new_link


class _Server(PreviewServer):
    # The preview routes only the paths that are listed here.
    _STATIC_FILES: ClassVar[dict[str, str]] = PreviewServer._STATIC_FILES | {"/board": ""}

    async def _open_touch_board(self, request: web.Request) -> web.Response:
        preview, viewer = self.preview, request.query.get("viewer", "")
        known = {str(each.id) for each in preview.viewers}
        if request.query.get("key") != preview.capability or viewer not in known:
            raise web.HTTPForbidden
        tables = cast("Marchlands", preview.env.bot).tables
        threads = {str(each.id): each for each in preview.channel.threads}
        channel = threads.get(request.query.get("channel", ""), preview.channel)
        link = await new_link(tables, channel.id, int(viewer))
        raise web.HTTPFound(link, headers=self._SECURITY_HEADERS)

    async def _static(self, request: Any) -> Any:
        if request.path == "/board":
            return await self._open_touch_board(request)
        response = await super()._static(request)
        if request.path == "/app.js":
            for script in sorted((files("bot.demo") / "page").iterdir(), key=str):
                if script.name.endswith(".js"):
                    response.text += script.read_text(encoding="utf-8")
        return response


class Window(Threads, SteadyPictures):
    # A browser freezes a tab that is out of sight, and the game should still be there afterwards.
    _PAGE_LEASE_SECONDS = 12 * 3600.0

    def __init__(
        self, env: Env, channel: ChannelHandle, viewers: tuple[MemberActor, ...], port: int
    ) -> None:
        super().__init__(
            env,
            channel,
            viewers,
            layout="channel",
            display="responsive",
            width=960,
            height=720,
            locale="en-US",
            timezone="UTC",
            presentation_time=None,
            assets=None,
            port=port,
        )
        self._server = _Server(self, port)
        self._up_to_date: set[str] = set()
        self._shown: deque[tuple[str, int, dict[str, str]]] = deque(maxlen=REVISIONS_REMEMBERED)
        env.backend.subscribers.append(self._on_event)

    @property
    def is_answering(self) -> bool:
        """Whether the bot is handling a tap or a command from a page."""
        return self._active_action is not None

    def catch_up(self) -> None:
        """Refreshes only the outdated pages. Unlike `refresh`, it never blocks a tap."""
        self._advance_presentation_time()
        for page in list(self._pages.values()):
            if page.id in self._pages and page.id not in self._up_to_date:
                self._publish(page, reason="refresh")

    def forget_the_past(self) -> None:
        """Drops simcord's test records and the pictures of boards that have been replaced."""
        backend = self.env.backend
        backend.http_requests.clear()
        backend.transcript.clear()
        attached = {
            attachment["url"]
            for channel in backend.messages.values()
            for message in channel.values()
            for attachment in message.attachments
        }
        for url in backend.cdn._blobs.keys() - attached:
            del backend.cdn._blobs[url]

    def _on_event(self, event: str, _: object) -> None:
        if event.startswith("MESSAGE_"):
            self._up_to_date.clear()

    def _initial_target(self, viewer: Any, channel_id: int) -> None:
        """Focuses no message, or the page would stay on it as the game moves on."""

    def _publish(self, page: _Page, *, reason: Any = "action") -> None:
        super()._publish(page, reason=reason)
        query = f"viewer={page.viewer.id}&channel={page.channel_id}&key={self.capability}"
        page.snapshot["touchBoard"] = f"/board?{query}"
        self._up_to_date.add(page.id)
        self._shown.append((page.id, page.revision, _controls_on(page)))

    async def _action(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        """Accepts input from a page just outdated by a CPU move, which the preview would drop."""
        page = self._get_page(context_id)
        if isinstance(body, Mapping) and self._means_the_same(page, body):
            body = {**body, "published_revision": page.revision}
        return await super()._action(context_id, body)

    def _means_the_same(self, page: _Page, body: Mapping[str, Any]) -> bool:
        if body.get("kind") not in ("click", "select"):
            return True
        # A tap names its control by position, and another may have taken that place since.
        key, then = str(body.get("control_key")), (page.id, body.get("published_revision"))
        tapped = next((shown.get(key) for *when, shown in self._shown if tuple(when) == then), None)
        return tapped is not None and tapped == _controls_on(page).get(key)


def _controls_on(page: _Page) -> dict[str, str]:
    return dict(_controls_in(page.snapshot["messages"]))


def _controls_in(node: object) -> Iterator[tuple[str, str]]:
    if isinstance(node, dict):
        if "control_key" in node and "custom_id" in node:
            yield node["control_key"], node["custom_id"]
        node = list(node.values())
    if isinstance(node, list):
        for child in node:
            yield from _controls_in(child)
