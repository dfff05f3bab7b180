import pytest

from tests.bot.web.browser.visitor import DESKTOP, UPRIGHT


async def map_width(visitor):
    """Once the map has come to rest, and is laid out sharp."""
    sheet = visitor.page.locator("#sheet")
    await visitor.page.locator('#sheet:not([style*="transform"])').wait_for()
    return (await sheet.bounding_box())["width"]


@pytest.mark.parametrize("device", [UPRIGHT, DESKTOP], ids=["touch", "mouse"])
async def test_the_map_moves_and_a_drag_is_never_a_tap(duel, visit, device):
    ada = await visit(duel.ada, device, reduced_motion="reduce")
    await ada.press("Fit the map")
    whole = await map_width(ada)
    x, y = await ada.middle_of("ohio")
    await ada.trace([(x, y)], [(x - 30, y)], [(x, y)])

    if ada.has_touch:
        await ada.trace(*([(x - gap, y), (x + gap, y)] for gap in (20, 40, 60)))
    else:
        await ada.page.mouse.wheel(0, -550)
        await ada.page.wait_for_timeout(200)
    assert await map_width(ada) == pytest.approx(3 * whole, rel=0.05)
    x, y = await ada.middle_of("ohio")
    await ada.trace([(x, y)], [(x - 20, y + 10)], [(x - 50, y + 30)])
    await map_width(ada)
    assert await ada.middle_of("ohio") == pytest.approx((x - 50, y + 30), abs=2)

    await ada.press("Fit the map")
    await ada.press("Zoom in")
    assert await map_width(ada) > 1.5 * whole
    await ada.press("Zoom out")
    assert await map_width(ada) == pytest.approx(whole, abs=1)
    if not ada.has_touch:
        await ada.page.mouse.dblclick(400, 700)
        assert await map_width(ada) == pytest.approx(2 * whole, abs=1)
    assert (await duel.game()).state.armies["ohio"] == 19
