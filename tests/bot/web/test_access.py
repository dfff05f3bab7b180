"""Who gets in, and the limits on what they may send."""

import logging
import socket
import sqlite3
from contextlib import closing
from urllib.parse import urlsplit

import pytest
from aiohttp import WSCloseCode, WSServerHandshakeError

from bot.settings import Settings
from bot.tables.storage.web_keys import LINK_LIFE, SESSION_LIFE
from bot.web import sockets
from bot.web.server import PortTaken, WebServer
from bot.web.viewer import AT_A_LIMIT, GAME_GONE, NOT_ALLOWED
from tests.bot.web.client import Client, Closed


@pytest.fixture
async def duel(web_club):
    await web_club.start(web_club.ada, web_club.bob, turn_time="off")
    return web_club


async def closed_with(client):
    with pytest.raises(Closed) as closed:  # noqa: PT012
        while True:
            await client.receive()
    return closed.value.args[0]


async def test_without_a_web_address_board_says_so_and_has_no_button(club):
    await club.start(club.ada, club.bob)
    assert "no touch board" in (await club.type(club.ada, "board")).text
    assert "Open board" not in club.board.buttons


async def test_open_board_answers_in_private_with_the_secret_after_the_hash(duel, web_settings):
    answer = await duel.tap(duel.sam, "Open board")
    [address] = [urlsplit(part["url"]) for part in answer.parts if "url" in part]
    assert answer.private
    assert address._replace(fragment="").geturl() == f"{web_settings['web_url']}/"
    assert len(address.fragment) >= 32


async def test_a_finished_games_board_opens_from_its_result(duel):
    await duel.tap(duel.ada, "Concede", await duel.type(duel.ada, "concede"))
    assert "Your touch board" in (await duel.tap(duel.sam, "Open board")).text


async def test_an_expired_link_says_how_to_get_a_new_one(duel, link_for, http):
    secret = urlsplit(await link_for(duel.ada)).fragment
    await duel.wait(LINK_LIFE)
    async with http.post("/api/session", json={"link": secret}) as response:
        assert response.status == 403
        assert "/board" in (await response.json())["text"]


async def test_a_link_is_no_token_and_a_token_expires(duel, link_for, connect, http):
    secret = urlsplit(await link_for(duel.ada)).fragment
    assert await closed_with(await Client.open(http, secret, 1)) == NOT_ALLOWED
    ada = await connect(duel.ada)
    await duel.env.advance_time(SESSION_LIFE)
    await ada.socket.send_json({"type": "ping", "id": "1"})
    assert await closed_with(ada) == NOT_ALLOWED


async def test_a_token_opens_no_game_of_another_channel(duel, connect, http):
    sam = await connect(duel.sam)
    duel.channel = duel.guild.create_text_channel("secret")
    await duel.start(duel.ada, duel.bob)
    for game, code in ((2, NOT_ALLOWED), (3, GAME_GONE)):
        other = await Client.open(http, sam.token, game)
        assert (await closed_with(other), other.received) == (code, [])


async def test_a_kick_and_a_takeover_take_effect_at_once(duel, connect):
    third = duel.member("Tia")
    duel.channel = duel.guild.create_text_channel("three")
    await duel.start(duel.ada, duel.bob, third)
    await duel.arrange("0: ohio 5 | 2: texas 1", hands={0: "ohio"})
    ada, sam = await connect(duel.ada), await connect(duel.sam)
    assert len(ada.state["view"]["you"]["hand"]) == 1

    moderator = duel.member("Mo", manage_channels=True)
    await duel.tap(moderator, "Remove", await duel.type(moderator, "kick", player=duel.ada))
    assert (await ada.move("end_turn"))["type"] == "refused"
    assert ada.state["view"]["you"]["hand"] == []

    await duel.tap(duel.sam, "Take", await duel.type(duel.sam, "takeover"))
    for client in (ada, sam):
        await client.ask("ping")
    assert (ada.state["view"]["you"], sam.state["view"]["you"]["seat"]) == (None, 0)


@pytest.mark.parametrize("who", ["ada", "sam"])
async def test_after_forgetme_nothing_more_is_sent(duel, connect, who):
    await duel.drop_fair_play()
    person = getattr(duel, who)
    client = await connect(person)
    await duel.tap(person, "Delete", await duel.type(person, "forgetme"))
    await duel.type(duel.bob, "map")
    await duel.pick(duel.bob, "Zoom, log", "Follow")
    assert await closed_with(client) == NOT_ALLOWED
    with closing(sqlite3.connect(duel.database)) as database:
        assert database.execute("SELECT * FROM web_keys").fetchall() == []


async def test_no_secret_is_stored_or_logged(duel, link_for, connect, caplog):
    caplog.set_level(logging.DEBUG, "bot")
    caplog.set_level(logging.DEBUG, "aiohttp")
    secret, ada = urlsplit(await link_for(duel.ada)).fragment, await connect(duel.ada)
    await ada.move("end_turn")
    with closing(sqlite3.connect(duel.database)) as database:
        stored = "".join(database.iterdump())
    assert "web_keys" in stored
    assert not [each for each in (secret, ada.token) if each in stored + caplog.text]


async def test_another_site_gets_no_socket_and_no_session(duel, http):
    other_site = {"Origin": "https://elsewhere.example"}
    with pytest.raises(WSServerHandshakeError, match="403"):
        await http.ws_connect("/api/socket", headers=other_site)
    async with http.post("/api/session", json={"link": "x"}, headers=other_site) as response:
        assert (response.status, response.content_type) == (403, "text/plain")


async def test_the_page_has_a_strict_policy_and_serves_only_its_own_files(duel, http):
    async with http.get("/") as response:
        policy = response.headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy
    for path in ("/assets/x/..%2Fserver.py", "/assets/x/missing.js", "/api/maps/unknown"):
        async with http.get(path) as response:
            assert response.status == 404


async def test_the_map_comes_as_vectors(duel, connect, http):
    sam = await connect(duel.sam)
    digest = sam.state["view"]["map"]["digest"]
    async with http.get(f"/api/maps/{digest}") as response:
        assert response.headers["Content-Encoding"] == "gzip"
        sent = await response.json()
    assert set(sent["layout"]["shapes"]) == {each["id"] for each in sent["board"]["territories"]}


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("not json", WSCloseCode.POLICY_VIOLATION),
        ('{"type": "move", "id": "1"}', WSCloseCode.POLICY_VIOLATION),
        ("x" * (sockets.LARGEST_MESSAGE_BYTES + 1), WSCloseCode.MESSAGE_TOO_BIG),
    ],
    ids=["garbage", "incomplete", "too long"],
)
async def test_a_bad_message_closes_the_socket(duel, connect, text, code):
    ada = await connect(duel.ada)
    await ada.socket.send_str(text)
    assert await closed_with(ada) == code


async def test_too_many_messages_or_sockets_are_turned_away(duel, connect, http):
    ada = await connect(duel.ada)
    others = []
    for _ in range(sockets.MOST_SOCKETS_A_PERSON - 1):
        others.append(await Client.open(http, ada.token, ada.game))
        await others[-1].next_state()
    assert await closed_with(await Client.open(http, ada.token, ada.game)) == AT_A_LIMIT

    for _ in range(sockets.MOST_MESSAGES):
        await ada.ask("ping")
    await ada.socket.send_json({"type": "ping", "id": "one more"})
    assert await closed_with(ada) == AT_A_LIMIT


async def test_a_port_that_is_taken_is_named(club):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        server = WebServer(club.bot.tables, "http://a.example", "127.0.0.1", taken.getsockname()[1])
        with pytest.raises(PortTaken, match="MARCHLANDS_WEB_PORT"):
            await server.start()
        await server.stop()


@pytest.mark.parametrize(
    "address", ["board.example.org", "ftp://a.example", "https://a.example/#x"]
)
def test_a_web_address_must_be_whole_and_plain(address):
    with pytest.raises(ValueError, match="web_url"):
        Settings(web_url=address)
