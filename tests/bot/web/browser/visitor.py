"""A person at the touch board. MARCHLANDS_TEST_SCREENSHOTS names a folder for what they saw."""

import asyncio
import os
import re
import time
from pathlib import Path

from playwright.async_api import expect

PATIENCE_MS = 30_000
UPRIGHT = {"viewport": {"width": 400, "height": 800}, "has_touch": True, "is_mobile": True}
SIDEWAYS = {"viewport": {"width": 800, "height": 400}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}


class Visitor:
    def __init__(self, page, device):
        self.page, self.has_touch = page, device.get("has_touch", False)
        self.taps = 0
        self.faults = []
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("console", self._note_breach)

    def _note_breach(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    async def open(self, address):
        await self.page.goto(address)
        await expect(self.page.locator("[data-territory]").first).to_be_visible()

    def territory(self, territory):
        return self.page.locator(f'[data-territory="{territory}"]')

    def button(self, name):
        return self.page.get_by_role("button", name=re.compile(f"^{name}")).first

    async def tap(self, territory):
        await self._touch(self.territory(territory))

    async def press(self, name):
        await self._touch(self.button(name))

    async def tap_twice(self, element, gap_ms):
        """On the same spot, whatever is there by then."""
        await element.tap(trial=True)
        box = await element.bounding_box()
        finger = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        session = await self.page.context.new_cdp_session(self.page)
        began = time.time()
        for seconds in (0, gap_ms / 1000):
            await asyncio.sleep(began + seconds - time.time())
            for kind, fingers in (("touchStart", [finger]), ("touchEnd", [])):
                # Stamped, so that a busy machine cannot stretch the gap.
                touch = {"type": kind, "touchPoints": fingers, "timestamp": began + seconds}
                await session.send("Input.dispatchTouchEvent", touch)

    async def _touch(self, element):
        self.taps += 1
        await (element.tap() if self.has_touch else element.click())

    async def sees(self, text, within="#dock"):
        await expect(self.page.locator(within)).to_contain_text(re.compile(text))

    async def sees_on(self, territory, **data):
        for name, value in data.items():
            await expect(self.territory(territory)).to_have_attribute(f"data-{name}", str(value))

    async def middle_of(self, territory):
        box = await self.territory(territory).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    async def trace(self, *moments):
        """Moves fingers, or the mouse, through the points that they are at in each moment."""
        if not self.has_touch:
            await self.page.mouse.move(*moments[0][0])
            await self.page.mouse.down()
            for [point] in moments[1:]:
                await self.page.mouse.move(*point)
            return await self.page.mouse.up()
        session = await self.page.context.new_cdp_session(self.page)
        kinds = ["touchStart", *["touchMove"] * (len(moments) - 1), "touchEnd"]
        for kind, points in zip(kinds, [*moments, []], strict=True):
            fingers = [{"x": x, "y": y, "id": at} for at, (x, y) in enumerate(points)]
            await session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
        return None

    async def photograph(self, name):
        if folder := os.environ.get("MARCHLANDS_TEST_SCREENSHOTS"):
            await self.page.wait_for_timeout(500)
            width = self.page.viewport_size["width"]
            await self.page.screenshot(path=Path(folder, f"board-{width}-{name}.png"))
