import contextlib
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

import aiohttp
import pytest
from playwright.sync_api import expect, sync_playwright

from bot.cli import demo as command
from bot.demo.session import open_demo
from bot.tables import cpu_turns
from bot.tables.game import Speed
from maps import load_builtin

ROOT = Path(__file__).parents[2]
PATIENCE_MS = 90_000
BROWSER_SETTING = "MARCHLANDS_TEST_BROWSER"
BROWSERS = ("chromium", "chromium-browser", "google-chrome")
BROWSER_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
DESKTOP, PHONE = {"width": 1280, "height": 900}, {"width": 400, "height": 850}


# The command


class Running:
    def __init__(self, process):
        self.process = process
        lines = (line for line in process.stdout if "http://" in line)
        self.address = next(lines, "").strip()
        assert self.address, process.stderr.read()

    def ctrl_c(self):
        """As a terminal sends it: to every process of the job. Returns what went to stderr."""
        os.killpg(self.process.pid, signal.SIGINT)
        return self.process.communicate(timeout=PATIENCE_MS / 1000)[1]


@pytest.fixture
def launch(tmp_path):
    processes = []

    def start(*line):
        environment = {name: text for name, text in os.environ.items() if "MAKE" not in name}
        # The tests' own environment has the demo, and must not be changed under them.
        environment |= {
            "UV_NO_SYNC": "1",
            "UV_PROJECT_ENVIRONMENT": sys.prefix,
            "TMPDIR": str(tmp_path),
        }
        processes.append(
            subprocess.Popen(
                line,
                cwd=ROOT,
                env=environment,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                text=True,
                start_new_session=True,
            )
        )
        return Running(processes[-1])

    yield start
    for process in processes:
        if process.poll() is None:
            os.killpg(process.pid, signal.SIGKILL)
        process.communicate()


def test_the_demo_serves_loopback_and_leaves_nothing_after_ctrl_c(launch, tmp_path, monkeypatch):
    monkeypatch.setenv("MARCHLANDS_DATABASE", str(tmp_path / "real-games.db"))
    monkeypatch.setenv("MARCHLANDS_SHARDS", "not the demo's business")
    demo = launch(sys.executable, "-m", "bot", "demo")
    assert urlsplit(demo.address).hostname == "127.0.0.1"
    assert [each.name for each in tmp_path.glob("**/*.db")] == ["demo.db"]
    assert (demo.ctrl_c(), demo.process.returncode) == ("", 0)
    assert list(tmp_path.iterdir()) == []


def test_a_port_in_use_is_one_line():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        line = [sys.executable, "-m", "bot", "demo", "--port", port]
        ended = subprocess.run(line, cwd=ROOT, capture_output=True, text=True)
    assert (ended.returncode, ended.stdout) == (1, "")
    assert ended.stderr == f"marchlands: port {port} is not free: choose another --port\n"


@pytest.mark.parametrize("port", ["-1", "65536", "http"])
def test_a_port_that_cannot_be_is_misuse(marchlands, port):
    assert "a port is a number" in marchlands("demo", f"--port={port}").complaint(code=2)


def test_an_unknown_map_names_the_known_ones(marchlands):
    assert "usa" in marchlands("demo", "--map", "atlantis").complaint()


def test_without_the_extra_one_line_says_how_to_get_it(marchlands, monkeypatch):
    monkeypatch.setattr(command, "find_spec", lambda _: None)
    assert "make demo" in marchlands("demo").complaint()


# The session, as a page's requests see it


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
        [panel] = self.board["components"]
        controls = [each for row in panel["components"] for each in row.get("components", ())]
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
        [panel] = tab.board["components"]
        menu = next(r["components"][0] for r in panel["components"] if "components" in r)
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


# In a browser


@pytest.fixture
def browser():
    names = [os.environ[BROWSER_SETTING]] if os.environ.get(BROWSER_SETTING) else BROWSERS
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        pytest.skip(f"no Chromium on the PATH or in {BROWSER_SETTING}")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=program, args=BROWSER_FLAGS)
        yield chromium
        chromium.close()


class Visitor:
    def __init__(self, browser, address, size):
        self.page = browser.new_page(viewport=size)
        self.page.set_default_timeout(PATIENCE_MS)
        self.page.goto(address)
        self.messages = self.page.locator(".channel-message")
        self.latest = self.messages.last

    def sees(self, text):
        """In the newest message, whose end is on the screen without any scrolling."""
        expect(self.latest).to_contain_text(re.compile(text))
        self._settle()
        self.page.wait_for_function(
            """() => {
                const channel = document.getElementById("channel-timeline");
                return channel.scrollHeight - channel.scrollTop - channel.clientHeight < 20;
            }"""
        )

    def sees_the_map(self):
        picture = self.latest.get_by_role("img", name=re.compile("^Map: "))
        expect(picture).to_be_in_viewport()
        expect(picture).not_to_have_js_property("naturalWidth", 0)

    def button(self, label):
        return self.latest.get_by_role("button", name=re.compile(rf"^\W*{label}"))

    def tap(self, label):
        with self._action():
            self.button(label).click()

    def pick(self, menu, option=""):
        self._settle()
        self.latest.get_by_role("combobox", name=menu).click()
        with self._action():
            self.latest.get_by_role("option", name=re.compile(option)).first.click()

    def type(self, name):
        self._settle()
        self.page.locator("#channel-composer-input").press_sequentially(f"/{name}")
        self.page.get_by_role("option", name=re.compile(rf"^/?{name}\b")).first.click()
        with self._action():
            self.page.keyboard.press("Enter")

    def become(self, name):
        with self._action():
            self.page.get_by_label("Viewing as").select_option(label=name)

    def conquer(self):
        """The dice are real, so the best attack is made until one wins."""
        while not self.latest.get_by_text("How many move into").count():
            self.pick("Choose an attack")
            self.tap("Blitz")

    @contextlib.contextmanager
    def _action(self):
        self._settle()
        with self.page.expect_response("**/api/action") as answer:
            yield
        assert not answer.value.json()["rejected"], answer.value.json()
        self._settle()

    def _settle(self):
        self.page.wait_for_function(
            """() => {
                const page = window.simcordPreview;
                return page?.ready && !page.pendingAction && page.awaitingRevision === null;
            }"""
        )
