import asyncio
from dataclasses import replace

from bot.web.review import review_answer
from engine.actions import Fortify
from engine.review import review
from tests.bot.chat.handlers.test_review import thrown_away


async def test_a_running_game_has_no_review(web_club, connect):
    await web_club.start(web_club.ada, web_club.bob, fog=True)
    answer = await (await connect(web_club.ada)).ask("review")
    assert (answer["type"], answer["reason"]) == ("refused", "review_too_soon")


async def test_a_slow_review_does_not_hold_up_the_pages_pings(web_club, connect, monkeypatch):
    await thrown_away(web_club)
    pinged = asyncio.Event()

    async def run(work, *arguments, **_):
        await pinged.wait()
        return work(*arguments)

    monkeypatch.setattr(web_club.bot.tables.workers, "run", run)
    sam = await connect(web_club.sam)
    await sam.socket.send_json({"type": "review", "id": "slow"})
    assert (await sam.ask("ping"))["type"] == "done"
    pinged.set()
    answer = await sam.receive()
    assert (answer["id"], len(answer["review"]["chances"])) == ("slow", 5)


async def test_a_plans_fortifying_is_not_drawn_as_one_more_attack(web_club):
    await thrown_away(web_club)
    game = await web_club.game()
    found = review(await web_club.bot.tables.record(game), 0)
    attack = found.costliest.plan.chains[0].attacks[0]
    plan = replace(found.costliest.plan, fortify=Fortify(attack.target, attack.source, None))
    found = replace(found, costliest=replace(found.costliest, plan=plan))
    arrows = review_answer(game.view(), found)["review"]["sections"][-1]["exhibit"]["arrows"]
    assert (attack.source, attack.target) in arrows
    assert (attack.target, attack.source) not in arrows
