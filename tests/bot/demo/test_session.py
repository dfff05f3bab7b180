"""The session, as a page's requests see it."""

import contextlib
import os
from datetime import UTC, datetime, timedelta
from urllib.parse import urldefrag

import aiohttp
import pytest

from bot.demo import session
from bot.demo.session import open_demo
from bot.tables.model.table import Speed
from bot.tables.rules import cpu_turns
from maps import load_builtin
from tests.bot.web.client import Client


class Tab:
    """Speaks the page's protocol, and looks only when told to."""

    def __init__(self, http, window):
        self.http, self.sequence = http, 0
        self.origin, _, capability = window.url.partition("/#")
        self.headers = {"X-Simcord-Capability": capability}

    async def open(self):
        await self._read("POST", "/api/pages", json={})
        self.headers["X-Simcord-Context"] = self.state["context"]["id"]

    async def look(self):
        await self._read("GET", "/api/state")

    async def _read(self, method, path, **body):
        async with self.http.request(
            method, self.origin + path, headers=self.headers, **body
        ) as answer:
            self.state = await answer.json()

    @property
    def board(self):
        return self.state["messages"][self.state["timeline"][-1]]

    async def tap(self, label):
        """Whether the tap reached the bot."""
        controls = [each for row in self.board["components"] for each in row.get("components", ())]
        body = {
            "protocol_version": 3,
            "kind": "click",
            "sequence": self.sequence + 1,
            "request_id": os.urandom(8).hex(),
            "generation": self.state["context"]["generation"],
            "bot_generation": self.state["botGeneration"],
            "published_revision": self.state["publishedRevision"],
            "target_id": self.board["id"],
            "control_key": next(c["control_key"] for c in controls if c.get("label") == label),
        }
        url = self.origin + "/api/action"
        async with self.http.post(url, headers=self.headers, json=body) as answer:
            receipt = await answer.json()
        self.sequence = receipt["expectedSequence"]
        return receipt["dispatched"]


@contextlib.asynccontextmanager
async def visit(**options):
    async with open_demo(load_builtin("usa"), **options) as demo, aiohttp.ClientSession() as http:
        tab = Tab(http, demo.window)
        await tab.open()
        await demo.tick()
        await tab.look()
        yield demo, tab
        demo.env.raise_errors()


async def game_of(demo):
    return await demo.bot.tables.store.latest_in(demo.room.channel.id)


async def type_in(demo, name, **options):
    await demo.room.people[0].slash(demo.room.channel, name, **options)


async def place_everything(demo):
    view = (await game_of(demo)).view()
    await type_in(demo, "place", territory=min(view.territories_of(0)))


@pytest.mark.parametrize(("people", "first"), [(1, ["Ada"]), (2, ["Ada", "Bob"])])
async def test_the_people_move_first_and_cpus_fill_the_table(people, first):
    async with visit(people=people) as (demo, _):
        game = await game_of(demo)
    assert [each.name for each in game.table.entrants[:people]] == first
    assert [bool(each.cpu) for each in game.table.entrants[people:]] == [True] * (4 - people)
    assert (game.view().seat, game.cpu_due_at) == (0, None)
    assert game.view().in_hand > 0


async def test_a_page_is_left_alone_while_nothing_happens():
    async with visit() as (demo, tab):
        seen = tab.state["publishedRevision"]
        await demo.tick()
        await tab.look()
        assert tab.state["publishedRevision"] == seen


async def test_a_tap_on_an_outdated_page_counts_if_its_button_is_still_there():
    async with visit() as (demo, tab):
        await demo.room.people[1].send(demo.room.channel, "good luck")
        await demo.tick()
        assert await tab.tap("My cards")


async def test_a_tap_on_an_outdated_page_never_lands_on_another_button():
    async with visit() as (demo, tab):
        ada, channel = demo.room.people[0], demo.room.channel
        await place_everything(demo)
        await demo.tick()
        await tab.look()
        menu = next(r["components"][0] for r in tab.board["components"] if "components" in r)
        await ada.select(
            channel.last_message, [menu["options"][0]["value"]], custom_id=menu["custom_id"]
        )
        await demo.tick()
        assert not await tab.tap("End turn")
        assert (await game_of(demo)).view().seat == 0


async def test_a_long_session_keeps_only_the_pictures_that_are_still_shown(monkeypatch):
    monkeypatch.setitem(cpu_turns.PAUSE_SECONDS, Speed.FAST, 0.0)
    async with visit() as (demo, tab):
        for _ in range(60):
            await demo.room.people[1].send(demo.room.channel, "chatter")
        for _ in range(2):
            await place_everything(demo)
            await type_in(demo, "done")
            await demo.tick()
        await tab.open()
        await demo.tick()
        await tab.look()
        assert "Round 3" in str(tab.board)
        [picture] = tab.board["attachments"]
        assert tab.state["assets"][picture["asset_id"]]["available"]
        assert len(demo.env.backend.cdn._blobs) == 1
        assert demo.env.http_requests == []


async def test_after_an_hour_the_touch_board_opens_and_its_moves_reach_the_channel(monkeypatch):
    monkeypatch.setitem(cpu_turns.PAUSE_SECONDS, Speed.FAST, 0.0)
    passed = timedelta()
    monkeypatch.setattr(session, "_now", lambda: datetime.now(UTC) + passed)
    async with visit() as (demo, tab):
        passed = timedelta(hours=1)
        async with tab.http.get(tab.origin + tab.state["touchBoard"] + "x") as refused:
            assert refused.status == 403
        async with tab.http.get(tab.origin + tab.state["touchBoard"], allow_redirects=False) as led:
            address, secret = urldefrag(led.headers["Location"])
        async with aiohttp.ClientSession(address) as http:
            async with http.post("/api/session", json={"link": secret}) as answer:
                ada = await Client.open(http, **await answer.json())
            choices = (await ada.next_state())["choices"]
            assert (await ada.move("place", territory=choices["place"][0]))["type"] == "done"
            assert (await ada.move("end_turn"))["type"] == "done"
            for _ in range(3):
                passed += timedelta(seconds=5)
                await demo.tick()
        await tab.look()
        assert "Round 2" in str(tab.board)
        assert await tab.tap("Open board")
        await tab.look()
        assert f"{address}#" in str(tab.board)
