import re

from playwright.async_api import expect

from tests.bot.web.browser.visitor import DESKTOP, SIDEWAYS

STILL = {"reduced_motion": "reduce"}
LOSE_THE_NEXT_ANSWER = """() => {
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (text) {
        send.call(this, text);
        WebSocket.prototype.send = send;
        this.onmessage = () => this.close();
    };
}"""


async def test_a_whole_game_from_the_lobby_to_its_replay(web_club, visit):
    club = web_club
    await club.type(club.ada, "new", cpus=1, map="duel", setup="claim", rounds=2)
    ada = await visit(club.ada, **STILL)
    await ada.sees("not started yet")
    await ada.photograph("lobby")
    await club.type(club.ada, "start")
    await ada.tap("ulster")
    await ada.sees_on("ulster", seat=0, armies=1)
    await club.let_cpus_play()
    await ada.sees("claim it")
    await ada.photograph("claim")
    await ada.press("Finish for me")
    await expect(ada.button("Finish for me")).to_have_count(0)

    for round_number in (1, 2):
        await club.let_cpus_play()
        await ada.sees("Tap your land")
        if round_number == 2:
            await ada.press("Skip|Since your last turn")
            await ada.page.keyboard.press("Escape")
            await ada.press("Since your last turn")
            await ada.sees("Brass", within="#caption")
            await ada.press("Back to the game")
        state = (await club.game()).state
        borders = state.board.territories
        fronts = [
            (source, target)
            for source in state.territories_of(0)
            for target in borders[source].borders
            if state.owner[target]
        ]
        source, target = max(fronts, key=lambda ends: state.armies[ends[0]] - state.armies[ends[1]])
        await ada.tap(source)
        await ada.tap(target)
        await ada.press("Blitz")
        await ada.sees("Move in|End turn")
        if await ada.button("Move in").count():
            await ada.press("Move in")
        await ada.press("End turn")
        await ada.sees("Brass is playing")

    await club.let_cpus_play()
    await ada.sees("Game over", within="header")
    await ada.photograph("over")
    await ada.press("Replay")
    await ada.page.get_by_role("slider").fill("0")
    await expect(ada.page.locator("[data-seat]")).to_have_count(0)
    await expect(ada.page.locator("#seats b")).to_have_text(["0", "0"])
    await expect(ada.button("Close the replay")).to_be_visible()
    await ada.photograph("replay")
    await ada.page.get_by_role("slider").press("End")
    state = (await club.game()).state
    await ada.sees_on("ulster", seat=state.owner["ulster"], armies=state.armies["ulster"])
    held = [str(len(state.territories_of(seat))) for seat in (0, 1)]
    await expect(ada.page.locator("#seats b")).to_have_text(held)


async def test_two_people_and_a_spectator_follow_moves_from_chat_and_the_board(duel, visit):
    ada = await visit(duel.ada, **STILL)
    bob = await visit(duel.bob, SIDEWAYS, **STILL)
    sam = await visit(duel.sam, DESKTOP, **STILL)
    for each in (bob, sam):
        await expect(each.page.locator(".badge.open")).to_have_count(0)
    await sam.photograph("watching")
    await duel.type(duel.ada, "place", territory="kentucky", armies="2")
    await ada.sees("place 5 armies")
    await ada.tap("ohio")
    for each in (ada, bob, sam):
        await each.sees_on("kentucky", armies=4)
        await each.sees_on("ohio", armies=24)
    await sam.tap("ohio")
    await sam.sees("Ohio: Ada, 24 armies")
    await sam.press("Log")
    await sam.sees("Ada placed 5 on Ohio", within="#panel")
    await ada.tap("indiana")
    await ada.press("Blitz")
    await bob.sees(r"^Ada took Indiana\.$", within="#caption")
    await bob.photograph("caption")
    await ada.tap("illinois")
    await ada.sees("→ Illinois")
    await duel.type(duel.ada, "done")
    await bob.sees("Tap your land")
    await bob.tap("texas")
    await bob.press("End turn")
    await ada.sees("Tap your land")
    await sam.sees("Bob placed .* on Texas", within="#panel")


async def test_a_move_is_played_once_despite_a_lost_answer_or_a_restart(duel, visit, web_settings):
    ada = await visit(duel.ada, **STILL)
    await ada.press(r"\+1")
    await ada.page.evaluate(LOSE_THE_NEXT_ANSWER)
    await ada.tap("ohio")
    await ada.sees_on("ohio", armies=20)
    await ada.tap("texas")
    await ada.sees("Texas", within="#toast")
    await duel.bot.close()
    await ada.sees("Reconnecting", within="#line")
    await ada.tap("ohio")
    await duel.restart(**web_settings)
    await ada.sees_on("ohio", armies=21)
    await expect(ada.page.locator("#line")).to_be_empty()
    assert (await duel.game()).state.armies["ohio"] == 21

    assert "#" not in ada.page.url
    await ada.page.reload()
    await ada.sees("place 5 armies")
    await ada.page.goto(f"{ada.page.url}#expired")
    await ada.sees("/board|Open board", within="#cover")


async def test_fog_teams_and_capitals_and_then_the_next_game(web_club, visit):
    club = web_club
    rival = club.member("<img src=x>")
    await club.start(club.ada, rival, cpus=2, fog=True, teams="2v2", goal="capitals")
    other = club.guild.create_text_channel("other")
    await club.env.settle()
    await club.type(club.ada, "new", channel=other, cpus=1, map="duel", setup="deal")
    await club.type(club.ada, "start", channel=other)
    await club.arrange("0: ohio 9 | 2: maine 3 | 3: oregon 1")

    ada = await visit(club.ada, **STILL)
    await ada.sees_on("maine", seat=2, armies=3)
    for name in ("data-seat", "data-armies"):
        await expect(ada.territory("texas")).not_to_have_attribute(name, re.compile(""))
    await expect(ada.page.locator(".crown:not([display])")).to_have_count(4)
    await expect(ada.page.locator("#seats li").first).to_contain_text("Ally")
    await expect(ada.page.locator("#seats .ally")).to_have_count(1)
    await ada.photograph("fog")
    await ada.sees("Attack", within="#phase")
    async with club.bot.tables.changing((await club.game()).id) as change:
        change.game.state.seat = 1
    await expect(ada.page.locator("#phase")).to_be_empty()
    await ada.photograph("fog-waiting")
    await ada.press("Standings")
    await ada.sees("Team B", within="#panel")
    await expect(ada.page.locator("#table img")).to_have_count(0)
    await ada.press("Close")
    await ada.press("Next game")
    await ada.sees("add an army")
    await expect(ada.page.locator("[data-territory]")).to_have_count(20)


async def test_an_activity_without_a_game_offers_the_persons_games(duel, visit):
    other = duel.guild.create_text_channel("other")
    await duel.env.settle()
    await duel.type(duel.ada, "new", channel=other, cpus=1, map="duel")
    await duel.type(duel.ada, "start", channel=other)
    ada = await visit(duel.ada, **STILL)
    signed_in = """export const signIn = async () =>
        ({...JSON.parse(localStorage["marchlands.session"]), game: null});"""
    await ada.page.route(
        "**/activity.js",
        lambda route: route.fulfill(body=signed_in, content_type="text/javascript"),
    )
    await ada.page.goto(f"{ada.page.url}?frame_id=1")
    await ada.press("Island Duel, round 1: your turn")
    await ada.sees("Tap your land")
