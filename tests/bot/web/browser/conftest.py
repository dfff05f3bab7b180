import os
import shutil

import pytest
from playwright.async_api import async_playwright, expect

from engine.position import Phase
from tests.bot.web.browser.visitor import PATIENCE_MS, UPRIGHT, Visitor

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


@pytest.fixture
async def browser():
    names = [os.environ[BROWSER_SETTING]] if os.environ.get(BROWSER_SETTING) else BROWSERS
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        pytest.skip(f"no Chromium on the PATH or in {BROWSER_SETTING}")
    expect.set_options(timeout=PATIENCE_MS)
    async with async_playwright() as playwright:
        chromium = await playwright.chromium.launch(executable_path=program, args=BROWSER_FLAGS)
        yield chromium
        await chromium.close()


@pytest.fixture
async def visit(browser, link_for):
    """Opens a person's board. A script error or a breach of the content policy fails the test."""
    visitors = []

    async def visit(person, device=UPRIGHT, channel=None, **options):
        context = await browser.new_context(**device, **options)
        visitors.append(Visitor(await context.new_page(), device))
        await visitors[-1].open(await link_for(person, channel))
        return visitors[-1]

    yield visit
    for visitor in visitors:
        await visitor.page.context.close()
    assert [fault for visitor in visitors for fault in visitor.faults] == []


@pytest.fixture
async def duel(web_club):
    await web_club.start(web_club.ada, web_club.bob)
    await web_club.arrange("0: ohio 19, kentucky 2, maine 1", phase=Phase.REINFORCE, in_hand=7)
    return web_club
