"""The expert at the table, `/hint` and `/odds`."""

import logging
import os
import re
import time

import pytest

from bot.tables.concurrency import workers
from bot.tables.model.table import Status
from bot.words import advice as words
from engine.cpu import STYLES
from engine.cpu.advice import Aim, Plan, PlannedAttack, PlannedChain
from engine.odds import win_chance
from engine.options import Level
from engine.position import Phase


def crash(*_):
    os._exit(1)


def dawdle(*_):
    time.sleep(60)


async def test_the_expert_thinks_in_a_worker_and_plays_a_game_to_its_end(club, monkeypatch):
    def not_here(*_):
        raise AssertionError("the expert thought in the bot's own process")

    monkeypatch.setitem(STYLES, Level.EXPERT, not_here)
    await club.type(club.ada, "new", map="usa", cpus=1, level="expert", setup="claim")
    await club.type(club.ada, "cpu add", level="easy")
    await club.type(club.ada, "leave")
    await club.type(club.ada, "start")
    await club.let_cpus_play()
    assert (await club.game()).status is Status.FINISHED
    assert "**Brass** wins" in club.board.text


@pytest.mark.parametrize("trouble", [crash, dawdle])
async def test_hard_moves_when_the_experts_worker_fails_or_overruns(
    club, monkeypatch, caplog, trouble
):
    await club.start(club.ada, cpus=1, level="expert")
    run = club.bot.tables.workers.run
    with monkeypatch.context() as broken:
        broken.setattr(workers, "PATIENCE_SECONDS", 1.5)
        broken.setattr(club.bot.tables.workers, "run", lambda *_, **__: run(trouble))
        await club.pass_turn(club.ada)
        await club.let_cpus_play()
    assert await club.on_turn() is club.ada
    await club.pass_turn(club.ada)
    await club.let_cpus_play()
    warned = [each.getMessage() for each in caplog.records if each.levelno == logging.WARNING]
    assert sum("hard moves for the expert" in each for each in warned) == 1
    assert (await club.game()).state.round == 3


async def test_a_hint_tells_the_plan_in_words_and_plays_nothing(club):
    await club.start(club.ada, cpus=1)
    await club.arrange(
        "0: ohio 12 | 1: indiana 1, illinois 1", rest=0, phase=Phase.REINFORCE, in_hand=3
    )
    before = await club.game()
    answer = await club.pick(club.ada, "Zoom, log", "Hint")
    assert answer.private
    assert re.search(r"1\. Place \d on \*\*", answer.text)
    assert re.search(r"Illinois.*, to knock Brass out \(>?9\d%\)", answer.text)
    assert await club.game() == before


async def test_a_hint_is_the_same_whatever_is_hidden(club):
    await club.start(club.ada, cpus=1)
    first = (await club.type(club.ada, "hint")).text
    async with club.bot.tables.changing((await club.game()).id) as change:
        change.game.state.seed = "another"
        change.game.state.deck.reverse()
    assert (await club.type(club.ada, "hint")).text == first


async def test_between_people_the_host_turns_hints_on_in_the_lobby_and_off_at_any_time(club):
    await club.type(club.ada, "new", setup="claim")
    await club.type(club.bob, "join")
    await club.pick(club.ada, "Host: set", "Turn hints on")
    await club.tap(club.ada, "Start")
    assert "not yours" in (await club.type(club.bob, "hint")).text
    assert "watching" in (await club.type(club.sam, "hint")).text
    answer = await club.type(club.ada, "hint")
    assert "Claim **" in answer.text
    await club.tap(club.ada, "Turn hints off", answer)
    assert club.said("turned hints off")
    assert (await club.type(club.bob, "hint")).buttons == {}


async def test_a_rated_game_has_no_hints(club):
    await club.start(club.ada, club.bob)
    answer = await club.type(club.ada, "hint")
    assert ("rated" in answer.text, answer.buttons) == (True, {})


async def test_someone_alone_can_do_without_hints(club):
    await club.start(club.ada, cpus=1, hints=False)
    assert "Hint" not in club.board.options("Zoom, log")


@pytest.mark.parametrize(("attackers", "defenders"), [(2, 1), (11, 10), (1000, 1000)])
async def test_odds_need_no_game(club, attackers, defenders):
    answer = await club.type(club.sam, "odds", attackers=attackers, defenders=defenders)
    assert answer.private
    chance = {2: "41.7%", 11: "56.8%", 1000: "99.9%"}[attackers]
    assert f"{attackers:,} against {defenders:,}: {chance}" in answer.text
    needed = int(re.search(r"([\d,]+) for 80%", answer.text)[1].replace(",", ""))
    assert win_chance(needed - 1, defenders) < 0.8 <= win_chance(needed, defenders)


async def test_odds_for_a_territory_are_of_its_likeliest_battle(club):
    await club.start(club.ada, club.bob)
    await club.arrange("0: ohio 7, kentucky 3 | 1: indiana 2, michigan 9")
    assert "Ohio 7 → Indiana 2" in (await club.type(club.ada, "odds", target="indiana")).text
    assert "Michigan 9 → Ohio 7" in (await club.type(club.ada, "odds", target="ohio")).text
    assert "Give both" in (await club.type(club.ada, "odds", attackers=5)).text
    assert "stays home" in (await club.type(club.ada, "odds", attackers=1, defenders=1)).text


async def test_a_hint_gives_the_chance_of_its_aim_and_not_of_all_that_may_follow(club):
    await club.start(club.ada, cpus=2)
    await club.arrange("0: ohio 19 | 2: indiana 2")
    stops = ["ohio", "indiana", "illinois", "iowa"]
    attacks = tuple(map(PlannedAttack, stops, stops[1:], (0.99, 0.7, 0.4)))
    plan = Plan(chains=(PlannedChain(Aim.KNOCK_OUT, attacks, 0.4, seat=2),))
    assert words.hint((await club.game()).view(club.ada.id), plan)[0] == (
        "1. Blitz Ohio → **Indiana**, to knock Gizmo out (99%). "
        "Then, while it goes well, Indiana → **Illinois → Iowa**."
    )


async def test_odds_of_an_attack_that_cannot_be_made_say_why_not(club):
    await club.start(club.ada, club.bob)
    await club.arrange("0: ohio 7, kentucky 3, michigan 1 | 1: indiana 2, texas 9")
    for options, reason in (
        ({"from": "ohio", "target": "texas"}, "Ohio does not border Texas."),
        ({"from": "ohio", "target": "texas", "attackers": 9}, "Ohio does not border Texas."),
        ({"from": "ohio", "target": "ohio"}, "Ohio cannot attack itself."),
        ({"from": "ohio", "target": "kentucky"}, "both are on Ada's side."),
        ({"from": "michigan", "target": "indiana"}, "Michigan has 1 army and needs 2"),
        ({"target": "texas"}, "None of your territories borders Texas."),
        ({"attackers": 3, "defenders": 2, "keep": 5}, "`keep` holds back all 3 armies"),
        ({"target": "indiana", "keep": 7}, "It can be 6 at most."),
    ):
        answer = await club.type(club.ada, "odds", **options)
        assert reason in answer.text
        assert "%" not in answer.text
    assert "No enemy can attack Texas" in (await club.type(club.bob, "odds", target="texas")).text
    assert "20 against 9" in (await club.type(club.bob, "odds", target="texas", attackers=20)).text


async def test_odds_of_somebody_elses_attack_name_the_attacker(club):
    await club.start(club.ada, club.bob, club.sam)
    await club.arrange("0: ohio 7 | 2: oklahoma 8")
    for options in ({}, {"from": "oklahoma"}, {"defenders": 4}):
        answer = await club.type(club.ada, "odds", target="texas", **options)
        assert "This is **Sam's** attack, from Oklahoma on Texas." in answer.text
    assert "This is" not in (await club.type(club.sam, "odds", target="texas")).text


async def test_odds_for_an_empty_territory_say_that_it_is_empty(club):
    await club.start(club.ada, club.bob, setup="claim")
    assert "Nobody has claimed Ohio" in (await club.type(club.ada, "odds", target="ohio")).text


async def test_odds_blame_no_neighbour_that_was_not_named(club):
    await club.start(club.ada, club.bob)
    await club.arrange("0: ohio 7, maine 1")
    for target, said in (
        ("ohio", "No neighbour can attack Ohio now"),
        ("new hampshire", "None of your territories can attack New Hampshire now"),
    ):
        assert said in (await club.type(club.ada, "odds", target=target)).text
