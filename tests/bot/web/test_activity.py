"""The Activity: signing in through a stand-in for Discord, and launching from chat."""

import json
import logging
import re
import shutil
from pathlib import Path

import pytest
from discord.http import Route
from playwright.async_api import async_playwright
from simcord.backend.errors import BackendError
from simcord.http import router

from bot.app import activity_fault
from bot.settings import Settings
from bot.web import assets, attempts, server
from tests.bot.harness.oauth import CLIENT_SECRET, OAuthStandIn
from tests.bot.web.client import Client

FETCHED_SDK = assets.SDK_FOLDER
LAUNCH_ACTIVITY = 12
# Answers the SDK as Discord's client does.
PARENT = """<iframe src="/?frame_id=f&instance_id=i-1&platform=desktop"></iframe><script>
window.asked = [];
addEventListener("message", ({ source, data: [opcode, { cmd, args, nonce }] }) => {
  const send = (frame) => source.postMessage([1, { evt: null, nonce, cmd, ...frame }], "*");
  if (opcode === 0) {
    const config = { api_endpoint: "", environment: "test" };
    return send({ cmd: "DISPATCH", evt: "READY", nonce: null, data: { v: 1, config } });
  }
  asked.push([cmd, args.scope ?? args.access_token]);
  if (window.declines) return send({ evt: "ERROR", data: { code: 5000, message: "Declined" } });
  const user = { username: "ada", discriminator: "0", id: "1", public_flags: 0 };
  const application = { description: "", id: "1", name: "Marchlands" };
  const signedIn = { ...args, user, application, scopes: ["identify"], expires: "" };
  send({ data: cmd === "AUTHORIZE" ? { code: "ada" } : signedIn });
});
</script>"""


@pytest.fixture
def sdk(tmp_path, monkeypatch):
    """In the place of the SDK, which a checkout may not have."""
    folder = tmp_path / "sdk"
    folder.mkdir()
    (folder / "index.mjs").write_text("export {};")
    monkeypatch.setattr(assets, "SDK_FOLDER", folder)
    return folder


@pytest.fixture
async def discord(club, web_settings, sdk, monkeypatch):
    """Ada has a code, and is in the Activity in the club's channel."""
    async with OAuthStandIn() as stand_in:
        monkeypatch.setattr(Route, "BASE", stand_in.url)
        # simcord, which answers discord.py's own calls, knows only the real address.
        dispatch = router.dispatch

        def without_address(backend, method, path, **request):
            return dispatch(backend, method, path.removeprefix(stand_in.url), **request)

        monkeypatch.setattr(router, "dispatch", without_address)
        await club.restart(**web_settings, discord_client_secret=CLIENT_SECRET)
        stand_in.client_id, stand_in.bot_token = str(club.bot.application_id), club.bot.http.token
        stand_in.codes["ada"] = club.ada.id
        stand_in.instances["i-1"] = (club.channel.id, [club.ada.id])
        yield stand_in


@pytest.fixture
def exchange(http):
    async def exchange(code="ada", instance="i-1", **request):
        claim = {"code": code, "instance": instance}
        async with http.post("/api/activity", json=claim, **request) as response:
            is_json = response.content_type == "application/json"
            return response.status, await response.json() if is_json else None

    return exchange


@pytest.fixture
def launches(club, monkeypatch):
    """Takes the answer that launches an Activity, which simcord does not know."""
    taken, dispatch = [], router.dispatch

    def take(backend, method, path, **request):
        body = request.get("json")
        if not (path.endswith("/callback") and body["type"] == LAUNCH_ACTIVITY):
            return dispatch(backend, method, path, **request)
        if "refuse" in taken:
            raise BackendError(400, 50234, "The application has no Activity")
        taken.append(path)
        return {"interaction": {"id": path.split("/")[-3], "type": 3}}

    monkeypatch.setattr(router, "dispatch", take)
    return taken


async def deliver(club, payload):
    with club.env._bot_scope():
        club.env.backend.emit("INTERACTION_CREATE", payload)
    await club.env.settle()


async def test_a_confirmed_person_gets_the_channels_game(club, discord, exchange, http, caplog):
    caplog.set_level(logging.DEBUG, "bot")
    assert (await exchange())[1]["game"] is None
    await club.start(club.bob, club.ada)
    discord.codes["again"] = club.ada.id
    proxy = {"Origin": f"https://{discord.client_id}.discordsays.com"}
    status, session = await exchange("again", headers=proxy)
    assert (status, session["access_token"]) == (200, "access-again")
    ada = await Client.open(http, session["token"], session["game"])
    assert (await ada.next_state())["view"]["you"]["seat"] == 1
    assert not re.search(f"access-again|{CLIENT_SECRET}|{session['token']}", caplog.text)


async def test_what_discord_does_not_confirm_is_refused(club, discord, exchange, caplog):
    discord.codes |= {"sam": club.sam.id, "elsewhere": club.ada.id}
    assert (await exchange())[0] == 200
    for code, instance in (("ada", "i-1"), ("sam", "i-1"), ("elsewhere", "i-2")):
        status, answer = await exchange(code, instance)
        assert (status, list(answer)) == (403, ["text"])

    calls = discord.calls
    assert (await exchange(instance="../../users/@me"))[0] == 400
    assert (await exchange(headers={"Origin": "https://1.discordsays.com"}))[0] == 403
    assert discord.calls == calls

    for discord.failing in (429, 500, 200):
        assert (await exchange())[0] == 502
    discord.failing, discord.client_id = None, "another"
    assert (await exchange())[0] == 503
    assert "refused DISCORD_CLIENT_SECRET" in caplog.text
    caplog.clear()


async def test_an_address_that_keeps_being_refused_waits_a_minute(club, discord, exchange, http):
    for number in range(attempts.REFUSED_A_MINUTE):
        forwarded = {"X-Forwarded-For": f"claim-{number}, 192.0.2.1"}
        async with http.post("/api/session", json={"link": "x"}, headers=forwarded) as response:
            assert response.status == 403
    assert ((await exchange(headers=forwarded))[0], discord.calls) == (429, 0)
    assert (await exchange(headers={"X-Forwarded-For": "192.0.2.2"}))[0] == 200
    await club.wait(60)
    assert (await exchange(headers=forwarded))[0] == 403


async def test_only_while_it_is_on_may_discord_frame_the_page(
    club, discord, web_settings, sdk, http, exchange
):
    async def offered():
        async with http.get("/assets/any/sdk/index.mjs") as response:
            policy = response.headers["Content-Security-Policy"]
            return response.status, policy.partition("frame-ancestors ")[2].split()

    status, framers = await offered()
    assert (status, "https://discord.com" in framers) == (200, True)

    (sdk / "index.mjs").unlink()
    settings = {**web_settings, "discord_client_secret": CLIENT_SECRET}
    assert "make activity" in activity_fault(Settings(**settings))
    await club.restart(**settings)
    assert await offered() == (404, ["'none'"])
    assert ((await exchange())[0], discord.calls) == (404, 0)
    await club.start(club.ada, club.bob)
    assert "Open inside Discord" not in str((await club.type(club.ada, "board")).parts)


async def test_the_link_comes_with_a_button_that_launches_except_in_a_thread(
    club, discord, launches
):
    await club.start(club.ada, club.bob)
    answer = await club.tap(club.ada, "Open board")
    assert [part for part in answer.parts if "url" in part]
    await deliver(club, club.tapping(club.ada, "Open inside Discord", answer)[1])
    assert len(launches) == 1
    launches.append("refuse")
    assert "would not open" in (await club.tap(club.ada, "Open inside Discord", answer)).text

    thread = club.thread("a game")
    await club.type(club.ada, "new", channel=thread)
    parts = (await club.type(club.ada, "board", channel=thread)).parts
    assert [part["label"] for part in parts if "label" in part] == ["Open board"]


async def test_the_launch_command_is_answered(club, discord, launches):
    command = {"id": "1", "name": "launch", "type": 4}
    await deliver(club, club._interaction(club.ada, 2, command)[1])
    assert len(launches) == 1
    await club.restart()
    [answer] = await club.together(club._interaction(club.ada, 2, command))
    assert "does not open inside Discord" in answer.text


async def test_command_sync_keeps_the_launch_command(club, monkeypatch):
    launch = {"id": "9", "name": "launch", "description": "", "type": 4, "handler": 2}
    dispatch, syncs = router.dispatch, []

    def with_launch(backend, method, path, **request):
        if not path.endswith("/commands"):
            return dispatch(backend, method, path, **request)
        if method == "PUT":
            if launch not in request["json"]:
                raise BackendError(400, 50240, "You cannot remove this app's Entry Point command")
            syncs.append(path)
            request["json"] = [each for each in request["json"] if each != launch]
        return [*dispatch(backend, method, path, **request), launch]

    monkeypatch.setattr(router, "dispatch", with_launch)
    await club.restart()
    assert syncs == []
    await club.bot.tables.installation.note_commands("of an older release")
    await club.restart()
    assert len(syncs) == 1


def test_the_sdk_is_pinned_and_comes_from_npm():
    lock = json.loads((Path(__file__).parents[3] / "activity/package-lock.json").read_bytes())
    own, *fetched = lock["packages"].values()
    assert re.fullmatch(r"[\d.]+", own["dependencies"]["@discord/embedded-app-sdk"])
    assert all(each["resolved"].startswith("https://registry.npmjs.org/") for each in fetched)


@pytest.mark.skipif(not assets.has_sdk(), reason="`make activity` has not been run")
@pytest.mark.skipif(not shutil.which("chromium"), reason="no Chromium on the PATH")
async def test_the_real_sdk_signs_in_inside_a_frame(club, discord, web_settings, monkeypatch):
    monkeypatch.setattr(assets, "SDK_FOLDER", FETCHED_SDK)
    # The SDK also trusts a parent of its own origin, which keeps this test on loopback.
    monkeypatch.setattr(server, "DISCORD_CLIENTS", ("'self'",))
    await club.restart(**web_settings, discord_client_secret=CLIENT_SECRET)
    await club.start(club.ada, club.bob)
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=shutil.which("chromium"),
            args=["--disable-gpu", "--disable-background-networking"],
        )
        page = await browser.new_page()

        async def without_the_board(route):
            await route.fulfill(response=await route.fetch(), body="<title>Board</title>")

        await page.route("**/parent", lambda to: to.fulfill(body=PARENT, content_type="text/html"))
        await page.route(re.compile("frame_id="), without_the_board)
        await page.goto(f"{web_settings['web_url']}/parent")
        sign_in = "import('./assets/any/activity.js').then((it) => it.signIn()).catch(String)"
        session = await page.frames[1].evaluate(sign_in)
        asked = await page.evaluate("asked")
        await page.evaluate("window.declines = true")
        await page.frames[1].goto(page.frames[1].url)
        declined = await page.frames[1].evaluate(sign_in)
        await browser.close()
    assert asked == [["AUTHORIZE", ["identify"]], ["AUTHENTICATE", "access-ada"]]
    key = await club.bot.tables.web_keys.find(session["token"], is_link=False)
    assert (key.user_id, session["game"]) == (club.ada.id, 1)
    assert "did not confirm" in declined
