from random import Random

import pytest

from bot.tables.model.table import Caller
from bot.tables.rules import moves
from bot.tables.tables import BATCH_SECONDS
from bot.web.sockets import IN_SECONDS
from engine.position import Phase
from tests.bot.web.client import Client


@pytest.fixture
async def duel(web_club):
    await web_club.start(web_club.ada, web_club.bob)
    await web_club.arrange("0: ohio 9, kentucky 2", phase=Phase.REINFORCE, in_hand=5)
    return web_club


async def test_a_move_reaches_the_mover_the_rival_and_a_spectator(duel, connect):
    ada, bob, sam = [await connect(each) for each in (duel.ada, duel.bob, duel.sam)]
    assert (ada.state["status"], bob.state["status"]) == ("It's your turn.", "It's Ada's turn.")
    assert set(ada.state["choices"]["place"]) == {"ohio", "kentucky"}
    assert bob.state["choices"]["place"] == []
    assert (await ada.move("place", territory="ohio", armies=2))["type"] == "done"
    assert ada.position["armies"]["ohio"] == 11
    for other in (bob, sam):
        replay = (await other.next_state())["replay"]
        assert replay["before"] == {"ohio": [0, 9]}
        [step] = replay["steps"]
        assert (step["text"], step["after"]) == ("Ada placed 2 on Ohio.", {"ohio": [0, 11]})


async def test_a_resent_move_is_played_once_and_a_stale_one_not_at_all(duel, connect):
    ada = await connect(duel.ada)
    revision = ada.state["view"]["revision"]
    answers = [
        await ada.move("place", id, revision, territory="ohio", armies=1) for id in ("a", "a", "b")
    ]
    assert [each["type"] for each in answers] == ["done", "done", "refused"]
    assert answers[-1]["reason"] == "stale"
    assert (await duel.game()).state.armies["ohio"] == 10


async def test_a_move_resent_after_a_restart_is_played_once(duel, connect, http, web_settings):
    ada = await connect(duel.ada)
    revision = ada.state["view"]["revision"]
    await ada.move("place", "a", territory="ohio", armies=1)
    await duel.restart(**web_settings)
    again = await Client.open(http, ada.token, ada.game)
    assert (await again.move("place", "a", revision, territory="ohio", armies=1))["type"] == "done"
    assert again.position["armies"]["ohio"] == 10


async def test_chat_and_web_moves_mix_and_the_channel_follows_in_batches(duel, connect):
    ada = await connect(duel.ada)
    await duel.type(duel.ada, "place", territory="kentucky", armies="1")
    assert (await ada.next_state())["view"]["position"]["armies"]["kentucky"] == 3
    duel.wire.requests.clear()
    for _ in range(4):
        await ada.move("place", territory="ohio", armies=1)
        await duel.wait(0)
    await duel.wait(BATCH_SECONDS)
    assert [each.method for each in duel.wire.requests] == ["PATCH"]
    assert "attack" in duel.board.text.lower()

    await ada.move("end_turn")
    await duel.wait(BATCH_SECONDS)
    assert duel.pings() == [duel.bob.id]


@pytest.mark.parametrize(
    ("who", "action", "text"),
    [
        ("ada", {"type": "place", "territory": "texas"}, "Texas"),
        ("ada", {"type": "blitz", "to": "indiana"}, "5 armies"),
        ("bob", {"type": "place", "territory": "texas"}, "Ada"),
        ("sam", {"type": "end_turn"}, "watch"),
    ],
)
async def test_what_is_not_legal_says_why_in_plain_text(duel, connect, who, action, text):
    client = await connect(getattr(duel, who))
    checked = await client.ask("check", action=action)
    played = await client.move(**action)
    assert checked["text"] == played["text"]
    assert text in played["text"]
    assert not set(played["text"]) & set("*`\\")


async def test_a_check_plays_nothing(duel, connect):
    ada = await connect(duel.ada)
    assert (await ada.ask("check", action={"type": "place", "territory": "ohio"}))["type"] == "done"
    assert (await duel.game()).state.armies["ohio"] == 9


@pytest.mark.parametrize(
    ("leave", "why"),
    [
        (moves.delegate, "A CPU is finishing your setup."),
        (moves.resign, "You resigned, so a CPU is playing your seat."),
    ],
)
async def test_a_seat_that_a_cpu_plays_is_not_on_turn_and_says_why(web_club, connect, leave, why):
    club = web_club
    await club.start(club.ada, club.bob, club.sam, setup="claim", fog=True)
    ada = await connect(club.ada)
    assert (ada.state["on_turn"], ada.state["stand_in"]) == (True, None)
    async with club.bot.tables.changing(ada.game) as change:
        leave(change, Caller(club.ada.id, "Ada", 1))
    state = await ada.next_state()
    assert (state["on_turn"], state["stand_in"], state["status"]) == (False, why, why)
    assert state["knows_phase"]


async def test_names_arrive_as_they_were_typed(web_club, connect):
    name = "*a_b* <i>@x\\"
    await web_club.start(web_club.member(name), web_club.bob)
    bob = await connect(web_club.bob)
    assert name in (await bob.move("end_turn"))["text"]
    assert bob.state["view"]["seats"][0]["name"] == name


async def test_the_games_that_wait_come_first_and_open_with_the_same_token(duel, connect, http):
    for name, people in {"later": (duel.ada, duel.bob), "now": (duel.bob, duel.ada)}.items():
        first, duel.channel = duel.channel, duel.guild.create_text_channel(name)
        await duel.start(*people)
        duel.channel = first
    bob = await connect(duel.bob)
    games = (await bob.ask("games"))["games"]
    assert [(each["game"], each["your_turn"]) for each in games] == [(3, True), (2, False)]
    other = await Client.open(http, bob.token, 3)
    assert (await other.next_state())["status"] == "It's your turn."


def next_action(choices, random):
    """From nothing but what the page is offered."""
    good = [each for each in choices["attacks"] if each["chance"] > 0.6]
    if choices["sets"]:
        return {"type": "trade", "cards": choices["sets"][0]["cards"]}
    if choices["place"]:
        return {"type": "place", "territory": choices["place"][0]}
    if choices["move_in"]:
        return {"type": "occupy", "armies": choices["move_in"]["default"]}
    if good:
        return {"type": random.choice(["blitz", "blitz", "attack"]), "to": good[0]["to"]}
    for source, targets in choices["fortify"].items():
        return {"type": "fortify", "from": source, "to": targets[0], "armies": 1}
    return {"type": "end_turn"}


@pytest.mark.parametrize("options", [{}, {"setup": "claim", "fog": True, "goal": "capitals"}])
async def test_a_whole_game_by_the_choices_offered_replays_to_its_end(web_club, connect, options):
    await web_club.start(web_club.ada, cpus=1, map="duel", rounds=8, **options)
    ada, random = await connect(web_club.ada), Random(1)
    while ada.state["view"]["status"] == "playing":
        if ada.state["status"] == "It's your turn.":
            answer = await ada.move(**next_action(ada.state["choices"], random))
            assert answer["type"] == "done", answer
        else:
            await web_club.wait(IN_SECONDS)
            await ada.ask("ping")
    assert "wins" in ada.state["status"]

    replay = await ada.ask("replay", since="start")
    holdings = replay["before"]
    assert {tuple(each) for each in holdings.values()} == {(None, 0)}
    rounds = [step["round"] for step in replay["steps"]]
    assert rounds == sorted(rounds)
    assert (rounds[0], rounds[-1]) == (0, ada.position["round"])
    for step in replay["steps"]:
        holdings |= step["after"]
    end = ada.position
    assert holdings == {each: [end["owner"][each], end["armies"][each]] for each in end["owner"]}
