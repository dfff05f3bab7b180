from playwright.async_api import expect

from bot.tables.model.durations import DAY
from engine.options import Teams
from render import seat_styles


async def test_choosing_a_side_talking_voting_and_going_away(web_club, visit):
    club, eve = web_club, web_club.member("Eve")
    await club.type(club.ada, "new", map="usa", teams="2v2", turn_time="off")
    await club.type(club.bob, "join")
    bob = await visit(club.bob)
    await bob.press("Take the empty side")
    await expect(bob.button("Side with Ada")).to_be_visible()
    for person in (club.sam, eve):
        await club.type(person, "join")
    await club.type(club.ada, "start")
    game = await club.game()
    seat = game.seat_of(club.bob.id)
    await club.arrange(
        "0: ohio 3 | 2: utah 3 | 3: iowa 2", hands={game.seat_of(eve.id): "texas wild"}
    )
    colour = seat_styles(Teams.TWO_OF_TWO)[seat].colour
    await expect(bob.page.locator("#seats .own path")).to_have_attribute("fill", f"#{colour:06x}")

    await bob.press("Team")
    await bob.sees("Texas", within="#panel")
    await bob.page.get_by_role("textbox").press_sequentially("run ")
    await club.type(eve, "team", message="<b>hold</b> Iowa")
    await bob.sees("<b>hold</b> Iowa", within="#panel")
    await bob.page.keyboard.type("from me\n")
    await bob.sees("Bob run from me", within="#panel")
    await bob.photograph("team")
    assert "run from me" in (await club.type(eve, "team")).text
    await bob.press("Close")

    for days in (2, 1):
        await club.wait(days * DAY + 60)
    await bob.press(f"Vote out {game.state.seats[0].name}")
    await bob.sees("They lose the game")
    await bob.photograph("vote-out")
    await bob.press(f"Vote out {game.state.seats[0].name}")
    await bob.sees("You have voted")

    await bob.press("Settings")
    await bob.photograph("away")
    await bob.page.get_by_role("group", name="CPU").get_by_role("button", name="3 days").tap()
    await bob.sees("A CPU plays your turns", within="#panel")
    assert (await club.game()).table.away_with_cpu == [club.bob.id]
