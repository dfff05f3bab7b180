from playwright.async_api import expect

from engine.board import NEUTRAL


async def test_neutral_land_is_shown_and_can_be_attacked(web_club, visit):
    club = web_club
    await club.start(club.ada, club.bob, start="balanced")
    ada = await visit(club.ada, reduced_motion="reduce")
    await expect(ada.page.locator(".badge.neutral")).to_have_count(18)
    await ada.photograph("neutral-start")

    await club.arrange("0: ohio 40 | 1: texas 5", rest=NEUTRAL)
    kentucky = ada.territory("kentucky")
    await expect(kentucky).to_have_accessible_name("Kentucky: neutral, 1 army that only defends.")
    await ada.tap("ohio")
    await ada.tap("kentucky")
    await ada.photograph("neutral-attack")
    await ada.press("Blitz")
    await ada.sees_on("kentucky", seat=0)
