from playwright.async_api import expect

from engine import choices


async def test_a_guided_game_teaches_a_device_that_has_had_its_tips_and_hints(web_club, visit):
    await web_club.type(web_club.ada, "learn")
    ada = await visit(web_club.ada)
    await ada.press("Dismiss tips")
    await expect(ada.page.locator("#coach")).to_be_hidden()
    await ada.page.reload()
    await ada.sees("Placing: your land is marked", within="#coach")

    await ada.press("Hint")
    await ada.sees(r"1\. Place \d+ on \w", within="#panel")
    await ada.press("Show on the map")
    await ada.press("All")
    await ada.tap(choices.placements((await web_club.game()).view())[0])
    await ada.sees("most land after round 5 wins. Attacking: ", within="#coach")
