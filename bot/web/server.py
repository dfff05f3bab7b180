"""The touch board's HTTP server: its routes, its security headers, starting and stopping."""

import asyncio
import logging
import re
import secrets
from contextlib import AsyncExitStack
from contextvars import Context

from aiohttp import web
from aiohttp.typedefs import Handler
from cachetools import LRUCache
from yarl import URL

from bot.tables.tables import Tables
from bot.web.activity import DISCORD_CLIENTS, Activity
from bot.web.assets import Asset, Page, map_asset, words_file
from bot.web.open_files import sockets_that_fit
from bot.web.rooms import Rooms
from bot.web.signing_in import SigningIn
from bot.web.sockets import CLOSING_SECONDS, LARGEST_MESSAGE_BYTES, MOST_SOCKETS, Sockets
from bot.words import languages

log = logging.getLogger(__name__)

MAPS_KEPT = 64
LONGEST_LOCALE = 12
IDLE_SECONDS = 130
"""Longer than a proxy keeps an idle connection. aiohttp would hold its file for an hour."""


class PortTaken(Exception):
    """The message is one line for the operator."""


def cannot_listen(host: str, port: int, error: OSError) -> str:
    return (
        f"the touch board cannot listen on {host} port {port} "
        f"({error.strerror}): check MARCHLANDS_WEB_HOST and MARCHLANDS_WEB_PORT"
    )


@web.middleware
async def _in_browsers_language(request: web.Request, handler: Handler) -> web.StreamResponse:
    """For refusals to sign in, when it is not yet known who asks."""
    first = re.split("[,;]", request.headers.get("Accept-Language", ""))[0]
    with languages.speaking(languages.for_locale(first[:LONGEST_LOCALE])):
        return await handler(request)


class WebServer:
    def __init__(
        self, tables: Tables, url: str, host: str, port: int, activity: Activity | None = None
    ) -> None:
        self._tables, self._host, self._port = tables, host, port
        self._origin = URL(url).origin()
        self._activity = activity
        self._rooms = Rooms(tables)
        self._sockets = Sockets(tables, self._rooms, sockets_that_fit(MOST_SOCKETS))
        self._process_mark = secrets.token_hex(8)
        self._maps: LRUCache[tuple[str, str], Asset] = LRUCache(MAPS_KEPT)
        self._running = AsyncExitStack()

    async def start(self) -> None:
        # In a context of its own, or a simulated Discord would wait for every open socket to end.
        await Context().run(asyncio.create_task, self._listen())

    async def _listen(self) -> None:
        self._page = await asyncio.to_thread(Page, with_sdk=self._activity is not None)
        self._origins = [str(self._origin), *([self._activity.origin] if self._activity else [])]
        self._policy = self._content_policy()
        signing_in = SigningIn(self._tables, self._activity)
        app = web.Application(
            middlewares=[self._check_origin, _in_browsers_language],
            client_max_size=LARGEST_MESSAGE_BYTES,
        )
        app.on_response_prepare.append(self._add_security_headers)
        app.on_shutdown.append(lambda _: self._sockets.close_all())
        app.add_routes(
            [
                web.get("/", self._index),
                web.get("/assets/{version}/words/{locale:[A-Za-z0-9_-]{1,35}}.json", self._words),
                web.get("/assets/{version}/{name:.+}", self._asset),
                web.post("/api/session", signing_in.by_link),
                web.get("/api/activity", signing_in.describe_activity),
                web.post("/api/activity", signing_in.by_activity),
                web.get("/api/maps/{digest}", self._map),
                web.get("/api/process", self._process),
                web.get("/api/socket", self._sockets.serve),
            ]
        )
        # No access log: it would hold people's addresses.
        runner = web.AppRunner(
            app, access_log=None, shutdown_timeout=CLOSING_SECONDS, keepalive_timeout=IDLE_SECONDS
        )
        await runner.setup()
        self._running.push_async_callback(runner.cleanup)
        self._running.enter_context(self._tables.changes.subscribed(self._rooms.note_change))
        try:
            await web.TCPSite(runner, self._host, self._port).start()
        except OSError as error:
            raise PortTaken(cannot_listen(self._host, self._port, error)) from error
        log.info("the touch board listens on %s port %d", self._host, self._port)

    async def stop(self) -> None:
        await self._running.aclose()

    @web.middleware
    async def _check_origin(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Only a browser sends an origin, and only a browser can be misled by another site."""
        if request.headers.get("Origin") not in (None, *self._origins):
            raise web.HTTPForbidden(text=f"The touch board is at {self._origin}.")
        return await handler(request)

    def _content_policy(self) -> str:
        # Older Safari does not count a WebSocket as 'self'.
        sockets = " ".join(each.replace("http", "ws", 1) for each in self._origins)
        framers = (self._activity.origin, *DISCORD_CLIENTS) if self._activity else ("'none'",)
        return (
            "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; "
            f"img-src 'self' data:; connect-src 'self' {sockets}; "
            f"base-uri 'none'; form-action 'none'; frame-ancestors {' '.join(framers)}"
        )

    async def _add_security_headers(self, _: web.Request, response: web.StreamResponse) -> None:
        response.headers.update(
            {
                "Content-Security-Policy": self._policy,
                "X-Content-Type-Options": "nosniff",
                "Referrer-Policy": "no-referrer",
            }
        )

    async def _index(self, request: web.Request) -> web.Response:
        return self._page.index.response(request, caching="no-cache")

    async def _process(self, _: web.Request) -> web.Response:
        """Lets `doctor` see that the public address and the port lead to the same bot."""
        mark = {"process": self._process_mark}
        return web.json_response(mark, headers={"Cache-Control": "no-store"})

    async def _words(self, request: web.Request) -> web.Response:
        return self._file(request, words_file(languages.for_locale(request.match_info["locale"])))

    async def _asset(self, request: web.Request) -> web.Response:
        return self._file(request, request.match_info["name"])

    def _file(self, request: web.Request, name: str) -> web.Response:
        """A page from before an upgrade may name an older version. It gets today's file."""
        asset = self._page.files.get(name)
        if asset is None:
            raise web.HTTPNotFound
        if request.match_info["version"] != self._page.version:
            return asset.response(request, caching="no-store")
        return asset.response(request)

    async def _map(self, request: web.Request) -> web.Response:
        """Only a viewer of a game on that map knows its digest."""
        digest = request.match_info["digest"]
        language = languages.for_locale(request.query.get("language"))
        if (asset := self._maps.get((digest, language))) is None:
            if (game_map := self._rooms.map_in_use(digest)) is None:
                raise web.HTTPNotFound
            with languages.speaking(language):
                asset = self._maps[digest, language] = await asyncio.to_thread(map_asset, game_map)
        return asset.response(request)
