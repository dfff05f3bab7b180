from playwright.async_api import expect

from engine.mission import Kind, Mission
from tests.bot.chat.handlers.test_missions import SOUTH_WEST, assign


async def test_a_player_finds_their_mission_on_the_map_and_sees_all_at_the_end(web_club, visit):
    club = web_club
    await club.start(club.ada, club.bob, goal="missions")
    await assign(club, SOUTH_WEST, Mission(Kind.GARRISONS, territories=30))
    places = SOUTH_WEST.places((await club.game()).state)
    held = ", ".join(f"{each} 1" for each in places if each not in ("ohio", "oregon"))
    await club.arrange(f"0: kentucky 40, nevada 40, {held}")

    ada = await visit(club.ada, reduced_motion="reduce")
    await ada.photograph("mission-button")
    await ada.press(f"Mission: {len(places) - 2} of {len(places)}")
    await ada.sees("Hold all of Pacific Coast and Midwest.*Still to take: Oregon", within="#panel")
    await expect(ada.page.locator(".mission")).to_have_count(1)
    await ada.photograph("mission")
    await ada.press("Show on the map")
    await expect(ada.page.locator(".highlights .lit")).not_to_have_attribute("d", "")
    await ada.photograph("mission-on-map")
    await ada.press("Regions")
    await expect(ada.page.locator(".region").nth(1)).to_contain_text("Part of your mission")
    await ada.photograph("mission-regions")
    await ada.press("Standings")
    await ada.sees("Complete your secret mission", within="#panel")
    await ada.press("Close")

    await club.type(club.ada, "turn", orders="blitz ohio; blitz oregon")
    await ada.sees("Mission completed")
    await ada.press("The missions")
    await ada.sees("Bob.*Hold 30 territories with at least 2 armies on each", within="#panel")
    await ada.photograph("missions-revealed")
