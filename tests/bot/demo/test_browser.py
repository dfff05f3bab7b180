"""`make demo` in headless Chromium. MARCHLANDS_TEST_SCREENSHOTS names a folder for what it saw."""

import contextlib
import os
import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from bot.tables.rules.lobby import CPU_NAMES, SOLO_RIVALS

PATIENCE_MS = 60_000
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
MAP = re.compile("^Map: ")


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
        self.faults = []
        self.page.on("pageerror", lambda error: self.faults.append(error))
        self.page.goto(address)
        self.messages = self.page.locator(".channel-message")
        self.latest = self.messages.last
        self.board = self.messages.filter(has=self.page.get_by_alt_text(MAP)).last

    def sees(self, text):
        """In the newest message, whose end is on the screen without any scrolling."""
        expect(self.latest).to_contain_text(re.compile(text))
        self._reach_the_end()

    def sees_the_board(self, text):
        expect(self.board).to_contain_text(re.compile(text))
        self._reach_the_end()

    def sees_the_map(self, described):
        picture = self.board.get_by_alt_text(MAP)
        expect(picture).to_have_attribute("alt", re.compile(described))
        self._reach_the_end()
        expect(picture).to_be_in_viewport()
        expect(picture).not_to_have_js_property("naturalWidth", 0)

    def watch_the_map(self):
        """From now on, `window.blanks` counts the frames in which a picture is not there."""
        self.page.evaluate(
            """() => {
                window.blanks = 0;
                const look = () => {
                    const places = [...document.querySelectorAll(".gallery-item")];
                    const shown = (place) => place.querySelector("img")?.naturalWidth;
                    window.blanks += !places.length || !places.every(shown);
                    requestAnimationFrame(look);
                };
                look();
            }"""
        )

    def photograph(self, name):
        if folder := os.environ.get("MARCHLANDS_TEST_SCREENSHOTS"):
            self.page.screenshot(
                path=Path(folder, f"{self.page.viewport_size['width']}-{name}.png")
            )

    def button(self, label):
        return self.board.get_by_role("button", name=re.compile(rf"^\W*{label}"))

    def tap(self, label):
        with self._action():
            self.button(label).click()

    def pick(self, menu):
        """Its first option, which is the best."""
        self._settle()
        self.board.get_by_role("combobox", name=menu).click()
        with self._action():
            self.board.get_by_role("option").first.click()

    def type(self, name):
        self.begin(name)
        self.send()

    def begin(self, name):
        self._settle()
        self.page.locator("#channel-composer-input").press_sequentially(f"/{name}")
        self.page.get_by_role("option", name=re.compile(rf"^\W?{name}\b")).first.click()

    def send(self):
        with self._action():
            self.page.keyboard.press("Enter")

    def become(self, name):
        with self._action():
            self.page.get_by_label("Viewing as").select_option(label=name)

    def switch(self, label):
        """Between the channel and the DMs."""
        with self._action():
            self.page.get_by_role("button", name=re.compile(f"^{label}$")).click()

    def conquer(self):
        """The dice are real, so the best attack is made until one wins."""
        self.tap("Blitz")
        while not self.board.get_by_text(re.compile("(Ada|Bob) took")).count():
            if not self.button("Blitz").count():
                self.pick("Choose an attack")
            self.tap("Blitz")
        if self.button("All").count():
            self.tap("All")

    @contextlib.contextmanager
    def _action(self):
        self._settle()
        with self.page.expect_response("**/api/action") as answer:
            yield
        assert not answer.value.json()["rejected"], answer.value.json()
        self._settle()

    def _reach_the_end(self):
        self._settle()
        self.page.wait_for_function(
            """() => {
                const channel = document.getElementById("channel-timeline");
                return channel.scrollHeight - channel.scrollTop - channel.clientHeight < 20;
            }"""
        )

    def _settle(self):
        self.page.wait_for_function(
            """() => {
                const page = window.simcordPreview;
                return page?.ready && !page.pendingAction && page.awaitingRevision === null;
            }"""
        )


def test_a_visitor_plays_a_full_turn_and_the_cpus_reply(browser, launch):
    demo = launch("make", "demo")
    ada = Visitor(browser, demo.address, PHONE)
    ada.sees_the_map("Round 1 · Reinforce, Ada to move")
    ada.photograph("opening")

    ada.pick("Place armies on")
    ada.watch_the_map()
    ada.tap("All")
    ada.sees_the_map("Round 1 · Attack")
    ada.pick("Choose an attack")
    ada.sees_the_board("Blitz to the end")
    ada.photograph("aim")
    ada.conquer()
    ada.sees_the_board("You have earned a card")
    ada.tap("End turn")

    ada.sees_the_map("Round 2 · Reinforce, Ada to move")
    assert ada.page.evaluate("window.blanks") == 0, "one picture must replace the other"
    ada.photograph("second-turn")
    own = ada.messages.filter(has_text=re.compile("Ada took .* drew a card"))
    expect(own).to_have_count(1)
    replies = own.locator("xpath=following-sibling::article[1]")
    for cpu in CPU_NAMES[:SOLO_RIVALS]:
        expect(replies).to_contain_text(cpu)

    ada.type("cards")
    ada.sees(r"Your cards \(1\)")
    ada.photograph("cards")

    ada.switch(r"DMs\s*1")
    ada.sees(r"Your cards \(1\)")
    ada.sees("World, in #marchlands")
    expect(ada.messages).to_have_count(1)
    expect(ada.latest.locator(".gallery-image")).not_to_have_js_property("naturalWidth", 0)
    ada.photograph("dms")
    ada.latest.get_by_role("link").last.click()
    expect(ada.messages.first).to_contain_text("simulated Discord")
    ada.switch("DMs")
    ada.type("games")
    ada.sees("You are in 1 game")
    ada.switch("Back to the game")
    expect(ada.messages.first).to_contain_text("simulated Discord")
    ada.become("Bob")
    ada.switch("DMs")
    expect(ada.page.get_by_text("No DMs yet")).to_be_visible()
    ada.photograph("no-dms")
    assert ada.faults == []
    assert "Traceback" not in demo.ctrl_c()


def test_a_game_in_a_thread_is_one_tap_away_and_its_touch_board_one_more(browser, launch):
    bob = Visitor(browser, launch("make", "demo").address, PHONE)
    bob.become("Bob")
    bob.type("learn")
    bob.sees("your guided game is in")
    bob.latest.locator(".mention").click()
    bob.sees_the_board("Placing")
    bob.type("done")
    bob.sees("3 armies to place first")

    link = bob.page.get_by_role("link", name="Play on the touch board")
    expect(link).to_be_in_viewport()
    bob.photograph("touch-board-link")
    with bob.page.expect_popup() as opened:
        link.click()
    expect(opened.value.locator("#coach")).to_contain_text("Placing")
    opened.value.close()

    bob.switch("Leave the thread")
    bob.sees("your guided game is in")
    assert bob.faults == []


def test_a_menu_shows_what_the_bot_says_is_picked_and_a_dm_names_its_thread(browser, launch):
    bob = Visitor(browser, launch("make", "demo").address, PHONE)
    bob.become("Bob")
    bob.type("learn")
    thread = bob.latest.locator(".mention").inner_text()
    bob.latest.locator(".mention").click()
    bob.pick("Place armies on")
    bob.tap("All")
    bob.pick("Choose an attack")
    bob.conquer()
    # The lesson goes, so the menu moves up to where another one was.
    bob.pick("Choose an attack")
    expect(bob.board.get_by_role("combobox").first).to_contain_text("→", timeout=5000)

    bob.tap("End turn")
    bob.switch(r"DMs\s*1")
    bob.sees(f"in {re.escape(thread)}")
    assert bob.faults == []


def test_one_person_plays_two_seats(browser, launch):
    demo = launch("make", "demo", "ARGS=--people 2 --map usa")
    visitor = Visitor(browser, demo.address, DESKTOP)
    for name, following in (("Ada", "Round 1 .* Bob to move"), ("Bob", "Round 2 .* Ada to move")):
        visitor.sees_the_map(f"Round 1 · Reinforce, {name} to move")
        if name == "Bob":
            visitor.become(name)
        visitor.pick("Place armies on")
        visitor.tap("All")
        visitor.tap("End turn")
        visitor.sees_the_map(following)
    visitor.photograph("two-seats")
    assert visitor.faults == []


def test_commands_work_as_in_discords_own_client(browser, launch):
    ada = Visitor(browser, launch("make", "demo").address, PHONE)
    ada.sees_the_map("Round 1 · Reinforce")
    ada.type("help")
    ada.sees("How to play")
    ada.latest.get_by_role("link", name="Dismiss message").click()
    expect(ada.latest).to_be_hidden()

    ada.type("map")
    ada.sees_the_map("Round 1 · Reinforce")

    ada.begin("place")
    best = ada.page.get_by_role("option", name=re.compile("faces")).first
    expect(best).to_be_visible()
    expect(ada.page.get_by_role("button", name="Exit command mode")).to_be_in_viewport()
    ada.photograph("suggestions")
    best.click()
    ada.send()
    ada.sees_the_board("Ada placed")
    assert ada.faults == []
