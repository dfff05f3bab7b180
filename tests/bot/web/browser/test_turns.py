import pytest
from playwright.async_api import expect

from engine.position import Phase
from tests.bot.web.browser.visitor import DESKTOP, SIDEWAYS, UPRIGHT

DEVICES = pytest.mark.parametrize(
    "device", [UPRIGHT, SIDEWAYS, DESKTOP], ids=["upright", "sideways", "desktop"]
)


@pytest.fixture
async def duel(web_club):
    await web_club.start(web_club.ada, web_club.bob)
    await web_club.arrange("0: ohio 19, kentucky 2", phase=Phase.REINFORCE, in_hand=7)
    return web_club


@DEVICES
async def test_placing_all_two_blitzes_and_a_fortify_take_ten_taps(duel, visit, device):
    ada = await visit(duel.ada, device)
    await ada.photograph("place")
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
    assert set(state.territories_of(0)) == {"ohio", "kentucky", "indiana", "illinois"}
    assert (state.armies["illinois"], state.seat) == (1, 1)
