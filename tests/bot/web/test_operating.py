"""`doctor`'s view of the touch board, the limit on open files, and the real process."""

import asyncio
import logging
import socket

import aiohttp
import pytest

from bot.running import logs, startup
from bot.running.web_checks import check_web
from bot.settings import Settings
from bot.web import open_files, server
from tests.bot.harness.loopback import TOKEN, StandIn
from tests.bot.harness.oauth import CLIENT_SECRET, OAuthStandIn


async def findings(database, **settings):
    found = await check_web(Settings(database=database, **settings))
    return "\n".join(f"{each.verdict}: {each.says}" for each in found)


async def test_doctor_on_a_stopped_bot(tmp_path, web_settings):
    database, port = tmp_path / "none.db", web_settings["web_port"]
    assert await findings(database) == ""
    assert (await findings(database, **web_settings)).startswith(f"warning: port {port} is free")
    assert "is not HTTPS" in await findings(database, web_url="http://a.example", web_port=port)
    assert "WEB_URL is not set" in await findings(database, discord_client_secret=CLIENT_SECRET)
    with socket.create_server(("127.0.0.1", port)):
        assert "failed: the touch board cannot listen" in await findings(database, **web_settings)


async def test_doctor_follows_the_address_to_the_running_bot(web_club, web_settings):
    async def at(url, port=web_settings["web_port"]):
        return await findings(web_club.database, web_url=url, web_port=port)

    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    elsewhere = f"http://127.0.0.1:{port}"
    with startup.only_process(web_club.database):
        assert (await at(web_settings["web_url"])).startswith("ok")
        assert "does not reach this bot" in await at(elsewhere)
        assert "restart it" in await at(elsewhere, port)
        async with OAuthStandIn() as other_program:
            assert "the answer is 404" in await at(other_program.url)
        other_bot = server.WebServer(web_club.bot.tables, elsewhere, "127.0.0.1", port)
        await other_bot.start()
        assert "another Marchlands" in await at(elsewhere)
        await other_bot.stop()


@pytest.mark.parametrize(
    ("limits", "raised_to", "sockets"),
    [((1024, 524288), 8256, 2000), ((256, 1024), 1024, 192), ((10**6, 10**6), None, 2000)],
)
def test_the_sockets_fit_the_limit_on_open_files(monkeypatch, limits, raised_to, sockets):
    resource, asked = pytest.importorskip("resource"), [None]
    monkeypatch.setattr(resource, "getrlimit", lambda _: limits)
    monkeypatch.setattr(resource, "setrlimit", lambda _, new: asked.append(new[0]))
    assert (open_files.sockets_that_fit(2000), asked[-1]) == (sockets, raised_to)


async def test_a_socket_beyond_those_that_fit_is_turned_away(club, web_settings, http, monkeypatch):
    monkeypatch.setattr(server, "sockets_that_fit", lambda _: 1)
    await club.restart(**web_settings)
    async with http.ws_connect("/api/socket"):
        with pytest.raises(aiohttp.WSServerHandshakeError, match="503"):
            await http.ws_connect("/api/socket")


def test_the_client_secret_is_blotted_out():
    record = logging.LogRecord("bot", logging.INFO, "", 0, f"with {CLIENT_SECRET}", (), None)
    assert logs._RedactingFormatter(TOKEN, CLIENT_SECRET).format(record).endswith("with [secret]")


async def test_the_real_process_says_why_the_activity_is_off(tmp_path):
    async with StandIn() as discord:
        bot = await discord.start_bot(
            tmp_path, DISCORD_TOKEN=TOKEN, DISCORD_CLIENT_SECRET=CLIENT_SECRET
        )
        try:
            await asyncio.wait_for(bot.stdout.readline(), 60)
        finally:
            bot.terminate()
        _, log = await bot.communicate()
    assert b"the Activity is off, since MARCHLANDS_WEB_URL" in log
