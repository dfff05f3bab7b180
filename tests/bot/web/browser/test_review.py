from playwright.async_api import expect

from tests.bot.chat.handlers.test_review import thrown_away


async def test_a_player_reads_the_review_and_sees_the_better_plan_on_the_map(web_club, visit):
    await thrown_away(web_club)
    ada = await visit(web_club.ada, reduced_motion="reduce")
    arrows = ada.page.locator(".highlights .arrow")
    await ada.press("Review")
    await ada.sees("Turning point 1.*Your costliest turn", within="#panel")
    await expect(ada.page.locator(".chances .line")).to_have_count(2)
    await ada.photograph("review")
    await ada.page.locator(".finding button").last.click()
    await ada.sees("A better plan for round")
    await expect(arrows).not_to_have_attribute("d", "")
    await ada.photograph("review-plan")
    await ada.press("Close")
    await expect(arrows).to_have_attribute("d", "")
