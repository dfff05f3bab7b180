"""Measures the touch board of the real process, in Chromium and over 1,000 sockets.

    python benchmarks/web.py [--json]

"Speed" in docs/touch-board.md explains the figures. It exits with 1 if one is over its limit.
"""

import argparse
import asyncio
import json
import math
import resource
import shutil
import socket
import sys
from contextlib import AsyncExitStack
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import aiohttp
from playwright.async_api import Browser, async_playwright

sys.path.append(str(Path(__file__).parents[1]))

from bot.tables.model.table import Caller
from bot.tables.rules import lobby
from bot.tables.storage.database import Database
from bot.tables.tables import Tables
from engine.options import Options
from maps import load_builtin
from tests.bot.harness.loopback import TOKEN, StandIn
from tests.bot.web.browser.conftest import BROWSER_FLAGS, BROWSERS
from tests.bot.web.browser.visitor import UPRIGHT, Visitor
from tests.bot.web.client import Client

MOST = {"tap_ms": 100, "fanout_ms": 250, "page_kb": 250, "frame_ms": 20}
USUAL_MAP, LARGEST_MAP = "world", "grand-world"
TAPS, MOVES, SPECTATORS, DRAGS = 60, 20, 1000, 6
PHONE = UPRIGHT | {"device_scale_factor": 2}

# From the finger's lift to the end of the frame that shows the new number.
TIME_TAPS = """
window.taps = [];
addEventListener("pointerup", (event) => { window.lifted = event.timeStamp; }, true);
new MutationObserver((changes) => {
  if (changes.some((each) => each.oldValue !== each.target.dataset.armies)) {
    requestAnimationFrame(() => setTimeout(() => taps.push(performance.now() - lifted)));
  }
}).observe(document.body, {
  subtree: true, attributeFilter: ["data-armies"], attributeOldValue: true,
});
"""
TIME_FRAMES = """
window.frames_ms = [];
let down = false, before = 0;
addEventListener("pointerdown", () => { down = true; }, true);
addEventListener("pointerup", () => { down = false; }, true);
requestAnimationFrame(function note(now) {
  if (down) frames_ms.push(now - before);
  before = now;
  requestAnimationFrame(note);
});
"""


class Stage:
    """Four people at each of two games, with armies to place, and the secrets to get in."""

    async def prepare(self, discord: StandIn, path: Path) -> None:
        tables = Tables(Database(path), lambda: datetime.now(UTC))
        await tables.database.open()
        self.links, self.own = {}, {}
        for map_id in (USUAL_MAP, LARGEST_MAP):
            host, *guests = (Caller(user, f"Player {user}", user) for user in range(1, 5))
            channel, game_map = discord.add_channel(discord.guild), load_builtin(map_id)
            game = await tables.open(
                host,
                guild_id=discord.guild.id,
                channel_id=channel.id,
                game_map=game_map,
                options=Options(game_map.default_rules),
            )
            async with tables.changing(game.id) as change:
                for guest in guests:
                    lobby.join(change, guest)
                lobby.start(change, host, seed="web")
                state = change.game.started_state()
                state.reserve[state.seat] = 2 * (TAPS + MOVES)
            mover, keys = change.game.user_at(state.seat), tables.web_keys
            self.own[map_id] = state.territories_of(state.seat)[0]
            self.links[map_id] = await keys.issue(mover, game.id, is_link=True)
            if map_id == USUAL_MAP:
                users = [mover, *range(100, 100 + SPECTATORS)]
                issued = (keys.issue(user, game.id, is_link=False) for user in users)
                self.game_id, self.tokens = game.id, await asyncio.gather(*issued)
        await tables.close()


def p95(values: list[float]) -> float:
    return round(sorted(values)[math.ceil(0.95 * len(values)) - 1], 1)


async def open_page(browser: Browser, address: str) -> tuple[Visitor, list[int]]:
    """With the bytes that each response took on the wire, headers included."""
    page = await (await browser.new_context(**PHONE)).new_page()
    session, sizes = await page.context.new_cdp_session(page), []
    session.on("Network.loadingFinished", lambda done: sizes.append(done["encodedDataLength"]))
    session.on(
        "Network.webSocketFrameReceived",
        lambda frame: sizes.append(len(frame["response"]["payloadData"])),
    )
    await session.send("Network.enable")
    visitor = Visitor(page, PHONE)
    await visitor.open(address)
    await page.wait_for_load_state("networkidle")
    return visitor, sizes


async def taps_and_size(browser: Browser, address: str, territory: str) -> dict[str, float]:
    visitor, sizes = await open_page(browser, address)
    page, page_kb = visitor.page, round(sum(sizes) / 1000)
    await visitor.press(r"\+1")
    await page.evaluate(TIME_TAPS)
    for count in range(TAPS):
        await visitor.tap(territory)
        # Not `wait_for_function`, which the page's content policy forbids.
        while await page.evaluate("taps.length") <= count:  # noqa: ASYNC110
            await asyncio.sleep(0.15)
        # Long enough not to be a double tap.
        await asyncio.sleep(0.25)
    taps = await page.evaluate("taps")
    await page.context.close()
    return {"tap_ms": p95(taps), "page_kb": page_kb}


async def frames(browser: Browser, address: str) -> dict[str, float]:
    visitor, _ = await open_page(browser, address)
    await visitor.press("Zoom in")
    await asyncio.sleep(1)
    await visitor.page.evaluate(TIME_FRAMES)
    for _ in range(DRAGS):
        circle = (step / 60 * math.tau for step in range(61))
        await visitor.trace(
            *([(200 + 120 * math.cos(at), 330 + 120 * math.sin(at))] for at in circle)
        )
    measured = await visitor.page.evaluate("frames_ms")
    await visitor.page.context.close()
    return {"frame_ms": p95(measured), "frames": len(measured)}


async def fanout(url: str, stage: Stage) -> dict[str, float]:
    async with aiohttp.ClientSession(url, connector=aiohttp.TCPConnector(limit=0)) as http:
        clients = []
        for token in stage.tokens:
            clients.append(await Client.open(http, token, stage.game_id))
            await clients[-1].next_state()
        mover, *spectators = clients
        waits = []
        for _ in range(MOVES):
            # Not parsed, since a thousand phones would not share the bot's two cores.
            arriving = asyncio.gather(*(each.socket.receive_str() for each in spectators))
            await asyncio.sleep(0.3)
            began = perf_counter()
            answer = await mover.move("place", territory=stage.own[USUAL_MAP], armies=1)
            received = await arriving
            waits.append((perf_counter() - began) * 1000)
            revision = json.loads(received[-1])["view"]["revision"]
            assert (answer["type"], revision) == ("done", mover.state["view"]["revision"])
            assert len(set(received)) == 1
    return {"fanout_ms": p95(waits)}


async def measure() -> dict[str, float]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    url, stage = f"http://127.0.0.1:{port}", Stage()
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        discord = await stack.enter_async_context(StandIn())
        await stage.prepare(discord, folder / "marchlands.db")
        settings = {"MARCHLANDS_WEB_URL": url, "MARCHLANDS_WEB_PORT": str(port)}
        log = stack.enter_context((folder / "bot.log").open("wb"))
        bot = await discord.start_bot(folder, log=log, DISCORD_TOKEN=TOKEN, **settings)
        stack.push_async_callback(bot.wait)
        stack.callback(bot.terminate)
        await discord.until(lambda: "ready as" in (folder / "bot.log").read_text())
        async with async_playwright() as playwright:
            program = next(filter(None, map(shutil.which, BROWSERS)))
            browser = await playwright.chromium.launch(executable_path=program, args=BROWSER_FLAGS)
            usual, largest = (f"{url}/#{stage.links[each]}" for each in (USUAL_MAP, LARGEST_MAP))
            figures = await taps_and_size(browser, usual, stage.own[USUAL_MAP])
            figures |= await frames(browser, largest)
            await browser.close()
        return figures | await fanout(url, stage)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--json", action="store_true")
    as_json = parser.parse_args().json
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 2 * SPECTATORS), hard))
    figures = asyncio.run(measure())
    result = figures | {"missed": [key for key, most in MOST.items() if figures[key] > most]}
    print(json.dumps(result) if as_json else "\n".join(f"{k}: {v}" for k, v in result.items()))
    return int(bool(result["missed"]))


if __name__ == "__main__":
    raise SystemExit(main())
