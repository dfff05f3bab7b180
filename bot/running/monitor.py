"""The optional health and Prometheus endpoint. It listens on loopback only."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from bot.chat.client import Marchlands
from bot.tables.concurrency import metrics

HOST = "127.0.0.1"


@asynccontextmanager
async def monitoring(client: Marchlands, port: int) -> AsyncIterator[None]:
    async def health(_: web.Request) -> web.Response:
        trouble = client.tables.uptime.trouble()
        return web.Response(text=f"{trouble or 'ok'}\n", status=503 if trouble else 200)

    async def figures(_: web.Request) -> web.Response:
        await metrics.refresh(client.database, client.tables.now())
        body = generate_latest(metrics.REGISTRY)
        return web.Response(body=body, headers={"Content-Type": CONTENT_TYPE_LATEST})

    app = web.Application()
    app.add_routes([web.get("/health", health), web.get("/metrics", figures)])
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        await web.TCPSite(runner, HOST, port).start()
        yield
    finally:
        await runner.cleanup()
