import pytest
from playwright.async_api import expect

from engine.position import Phase
from tests.bot.web.browser.visitor import DESKTOP, SIDEWAYS, UPRIGHT

NAMES_OFF_THE_MAP = """() => [...document.querySelectorAll(".names text")].filter((name) => {
    const [y, half] = [Number(name.getAttribute("y")), name.getAttribute("font-size") / 2];
    return y < half || y + half > document.getElementById("sheet").offsetHeight + 1;
}).map((name) => name.textContent).filter(Boolean)"""


@pytest.mark.parametrize("device", [UPRIGHT, SIDEWAYS], ids=["upright", "sideways"])
async def test_placing_all_two_blitzes_and_a_fortify_take_ten_taps(duel, visit, device):
    ada = await visit(duel.ada, device)
    await ada.photograph("place")
    await ada.sees("^1 day$|^23h", within="#clock")
    await ada.tap("ohio")
    await ada.sees("Tap an enemy")
    await ada.tap("indiana")
    await ada.sees("to win a blitz")
    await ada.photograph("aim")
    await ada.press("Blitz")
    await ada.sees("You took Indiana")
    await expect(ada.page.locator(".die")).to_have_count(4)
    await ada.photograph("move-in")
    await ada.tap("illinois")
    await ada.sees(r"Indiana \(\d+\) → Illinois")
    await ada.press("Blitz")
    await ada.press("Move in")
    await ada.sees("Attack from Illinois")
    await ada.photograph("targets")
    await ada.press("Fortify")
    await ada.tap("illinois")
    await ada.tap("kentucky")
    await ada.photograph("fortify")
    await ada.press("Fortify with")
    await ada.sees("Bob's turn")
    assert ada.taps <= 10
    state = (await duel.game()).state
    assert set(state.territories_of(0)) == {"ohio", "kentucky", "maine", "indiana", "illinois"}
    assert (state.armies["illinois"], state.seat) == (1, 1)


async def test_a_doubled_tap_zooms_the_map_and_presses_no_second_button(duel, visit):
    ada = await visit(duel.ada, reduced_motion="reduce")
    await ada.tap_twice(ada.territory("kentucky"), 100)
    await ada.sees("Ada placed 7 on Kentucky", within="#announcements")
    await ada.sees("place 7 armies")
    await ada.press("Fit the map")
    await ada.tap_twice(ada.territory("texas"), 100)
    await ada.press("Fit the map")
    assert await ada.page.inner_text("#toast") == ""

    await ada.tap("ohio")
    await ada.sees("Tap an enemy")
    await ada.tap("indiana")
    await ada.tap_twice(ada.button("Blitz"), 200)
    await ada.photograph("doubled")
    await ada.press("Least")
    await ada.sees_on("indiana", seat=0, armies=3)


async def test_the_board_says_when_time_ran_out_and_why_a_cpu_plays(web_club, visit):
    club = web_club
    await club.start(club.ada, club.bob, turn_time="5m")
    await club.arrange("0: ohio 19", hands={0: "foot " * 4 + "horse " * 4}, phase=Phase.REINFORCE)
    ada = await visit(club.ada, SIDEWAYS, reduced_motion="reduce")
    assert await ada.page.evaluate(NAMES_OFF_THE_MAP) == []
    await ada.press("Choose cards")
    await expect(ada.page.locator("#panel .main")).to_be_in_viewport(ratio=1)
    await ada.photograph("eight-cards")
    await ada.press("Close")
    await club.wait(301)
    await ada.sees("Your time ran out, so a CPU finished your turn", within="#toast")
    await ada.sees("Your time ran out")
    await ada.photograph("timed-out")

    async with club.bot.tables.changing((await club.game()).id) as change:
        change.game.state.absent = (0,)
    await club.pass_turn(club.bob)
    await ada.page.reload()
    await ada.sees("You missed your turns, so a CPU is playing for you", within="#prompt")
    await ada.sees("^Ada$", within="#on-turn")
    await expect(ada.page.locator("#banner")).to_be_empty()
    await ada.photograph("absent")
    await ada.press("I.m back")
    await ada.sees("Your turn", within="#on-turn")


async def test_cards_batches_undo_and_reasons_with_a_mouse(duel, visit):
    hand = {0: "foot foot foot horse wild"}
    await duel.arrange("0: ohio 9, maine 1", phase=Phase.REINFORCE, in_hand=7, hands=hand)
    ada = await visit(duel.ada, DESKTOP)
    await ada.sees("Trade a set of cards first")
    await ada.press("Choose cards")
    await expect(ada.page.locator(".card[aria-pressed=true]")).to_have_count(3)
    await ada.photograph("cards")
    await ada.press("Trade for 4 armies")
    await expect(ada.page.locator(".card")).to_have_count(2)
    await ada.tap("texas")
    await ada.sees("Texas", within="#toast")

    await ada.press(r"\+1")
    await ada.territory("ohio").click(click_count=3)
    await ada.sees("place 8 armies")
    await ada.press(r"\+5")
    await ada.tap("maine")
    await ada.sees_on("maine", armies=6)
    await ada.press("Undo")
    await ada.sees_on("maine", armies=1)
    await ada.press("All")
    await ada.tap("ohio")
    await ada.sees("Tap an enemy")
    await ada.tap("maine")
    await ada.sees("Maine", within="#toast")

    await ada.tap("ohio")
    await expect(ada.page.locator(".tag:not(:empty)")).to_have_count(5)
    await ada.tap("indiana")
    await ada.press("More")
    await ada.press("Roll 1 die")
    await expect(ada.page.locator(".die")).to_have_count(2)


HOLD_ANSWERS = """() => {
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (text) {
        WebSocket.prototype.send = send;
        const [receive, held] = [this.onmessage, []];
        this.onmessage = (event) =>
            JSON.parse(event.data).type === "state" ? receive(event) : held.push(event);
        window.releaseAnswers = () => held.forEach((this.onmessage = receive));
        send.call(this, text);
    };
}"""


async def test_a_move_made_on_seeing_the_last_one_waits_for_its_answer(duel, visit):
    ada = await visit(duel.ada, DESKTOP, reduced_motion="reduce")
    await ada.sees_on("ohio", armies=19)
    await ada.page.evaluate(HOLD_ANSWERS)
    await ada.territory("ohio").press("Enter")
    await ada.sees_on("ohio", armies=26)
    await ada.page.keyboard.press("u")
    await ada.page.evaluate("releaseAnswers()")
    await ada.sees_on("ohio", armies=19)


async def test_a_whole_turn_by_keyboard(duel, visit):
    ada = await visit(duel.ada, DESKTOP, reduced_motion="reduce")
    keys = ada.page.keyboard

    async def pick(territory):
        for key in ["Shift+Tab"] * 12 + ["Tab"] * 30:
            focused = "document.activeElement.dataset.territory"
            if await ada.page.evaluate(focused) == territory:
                return await keys.press("Enter")
            await keys.press(key)
        raise AssertionError(f"Tab never reached {territory}")

    await pick("ohio")
    await ada.sees("Ada placed 7 on Ohio", within="#announcements")
    await keys.press("u")
    await ada.sees_on("ohio", armies=19)
    await keys.press("Enter")
    await ada.sees("Tap an enemy")
    await keys.press("Enter")
    await pick("indiana")
    await keys.press("b")
    await ada.sees("You took Indiana")
    await keys.press("Home")
    await keys.press("Enter")
    await ada.sees_on("indiana", seat=0, armies=3)
    await ada.sees("Attack from Indiana")
    await keys.press("Escape")
    await keys.press("n")
    await pick("ohio")
    await pick("kentucky")
    await keys.press("Enter")
    await ada.sees("Bob's turn")
    await ada.sees_on("ohio", armies=1)

    await keys.press("m")
    await ada.page.reload()
    await ada.press("Settings")
    await expect(ada.button("Sound")).to_have_attribute("aria-pressed", "false")
