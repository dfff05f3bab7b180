"""Who reads which language, and which languages are understood."""

import sqlite3
from contextlib import closing

import pytest

from bot.chat.messages.controls import Verb
from bot.demo.session import open_demo
from bot.tables.concurrency.workers import Worker
from bot.words import languages
from engine.position import Phase
from engine.translation import _
from maps import load_builtin
from tests.bot.harness.seen import Seen
from tests.bot.languages.speakers import pseudo, set_discord_language
from tests.bot.languages.tour import tap

pytestmark = pytest.mark.usefixtures("greek")
CARDS = "My cards"


async def test_the_channel_reads_the_openers_language_and_each_person_their_own(greek, club):
    set_discord_language(club, greek, club.ada)
    for person in (club.ada, club.bob):
        await club.type(person, "notify", where="both")
    await club.start(club.ada, club.bob)
    await club.restart()
    await club.pass_turn(club.ada)
    assert pseudo(CARDS) in club.board.buttons
    assert "It is Bob's turn" not in (await club.type(club.ada, "done")).text
    assert "to place first" in (await club.type(club.bob, "done")).text
    assert "your turn" in club.dms(club.bob)[-1].text

    await club.restart()
    await club.wait(3600)
    await club.pass_turn(club.bob)
    assert pseudo(CARDS) in club.board.buttons
    assert pseudo("your turn") in club.dms(club.ada)[-1].text


async def test_config_sets_the_language_of_new_games_only(greek, club):
    admin = club.member("Eve", manage_guild=True)
    await club.type(club.ada, "new")
    assert "Ελληνικά" in (await club.type(admin, "config", language="greek")).text
    await club.type(club.bob, "join")
    assert "Join" in club.board.buttons
    thread = club.thread("second")
    await club.type(club.ada, "new", channel=thread)
    assert pseudo("Join") in club.boards(thread)[0].buttons
    assert "whoever opens" in (await club.type(admin, "config", language="auto")).text
    assert "do not speak" in (await club.type(admin, "config", language="Klingon")).text


async def test_notify_overrides_discord_until_forgetme(greek, club):
    set_discord_language(club, greek, club.ada)
    assert pseudo("Your pings") in (await club.type(club.ada, "notify")).text
    assert "Your pings" in (await club.type(club.ada, "notify", language="en")).text
    await club.restart()
    await tap(club, club.ada, Verb.FORGET, await club.type(club.ada, "forgetme"))
    await club.type(club.bob, "help")
    with closing(sqlite3.connect(club.database)) as database:
        assert database.execute("SELECT * FROM people").fetchall() == []
    assert pseudo("Your pings") in (await club.type(club.ada, "notify")).text


@pytest.mark.parametrize("speaker", ["ada", "bob"])
async def test_a_turn_is_understood_in_the_games_language_and_in_english(greek, club, speaker):
    """Ada types. Either she speaks the game's language, or only Bob does."""
    await club.type(club.member("Eve", manage_guild=True), "config", language=greek)
    set_discord_language(club, greek, getattr(club, speaker))
    await club.start(club.ada, club.bob)
    await club.arrange("0: ohio 1, new-york 1", phase=Phase.REINFORCE, in_hand=7)
    line = (
        pseudo("place two on Ohio and 1 New York") + "; place 1 New York; place " + pseudo("rest")
    )
    await club.type(club.ada, "turn", orders=f"{line} OH; {pseudo('done')}")
    state = (await club.game()).state
    assert (state.armies["ohio"], state.armies["new-york"], state.seat) == (6, 3, 1)


async def test_two_people_at_one_touch_board_read_their_own_languages(greek, web_club, connect):
    club = web_club
    set_discord_language(club, greek, club.sam)
    await club.start(club.ada, club.bob)
    sam, eve = await connect(club.sam), await connect(club.member("Eve"))
    await club.pass_turn(club.ada)
    goals = [(await each.next_state())["goal"] for each in (sam, eve)]
    assert goals[0] == pseudo(goals[1]) != goals[1]


async def test_a_new_translation_registers_the_commands_again(greek, club, monkeypatch):
    def registered():
        return [each.body for each in club.wire.requests if each.method == "PUT"]

    await club.restart()
    [commands] = registered()
    parts = list(commands)
    for part in parts:
        parts += [*part.get("options", ()), *part.get("choices", ())]
        for key in {"name", "description"} & part.keys():
            if pseudo(part[key]) != part[key]:
                assert part[f"{key}_localizations"] == {greek: pseudo(part[key])}

    monkeypatch.setitem(languages.catalogue_of(greek).texts, "How to play", "?")
    await club.restart()
    assert len(registered()) == 2


async def test_a_worker_speaks_its_callers_language(greek):
    worker = await Worker.start()
    try:
        with languages.speaking(greek):
            assert await worker.call(_, "How to play") == pseudo("How to play")
        assert await worker.call(_, "How to play") == "How to play"
    finally:
        worker.stop()
        await worker.exited.wait()


async def test_the_demo_plays_in_a_language(greek):
    async with open_demo(load_builtin("duel"), language=greek) as demo:
        shown = demo.env.backend.messages[demo.room.channel.id].values()
        assert any(pseudo(CARDS) in Seen(demo.env, each).buttons for each in shown)
        assert await demo.bot.tables.preferences.languages.of(demo.room.people[1].id) == greek
