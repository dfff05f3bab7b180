import socket
from urllib.parse import urlsplit

import aiohttp
import pytest

from tests.bot.web.client import Client


@pytest.fixture
def web_settings():
    """For `club.restart`."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    return {"web_url": f"http://127.0.0.1:{port}", "web_port": port}


@pytest.fixture
async def web_club(club, web_settings):
    """The club, with a bot that serves the touch board on loopback."""
    await club.restart(**web_settings)
    return club


@pytest.fixture
def link_for(web_club):
    """The address that a person gets from `/board`."""

    async def link_for(person, channel=None):
        answer = await web_club.type(person, "board", channel=channel)
        [address] = [part["url"] for part in answer.parts if "url" in part]
        return address

    return link_for


@pytest.fixture
async def http(web_settings):
    async with aiohttp.ClientSession(web_settings["web_url"]) as session:
        yield session


@pytest.fixture
def connect(http, link_for):
    """A person's socket, as the page opens it, after its first state."""

    async def connect(person, channel=None):
        secret = urlsplit(await link_for(person, channel)).fragment
        async with http.post("/api/session", json={"link": secret}) as response:
            session = await response.json()
        client = await Client.open(http, **session)
        await client.next_state()
        return client

    return connect
