"""Change whatever a viewer may not know, and every byte on their socket stays the same."""

import re
from random import Random

import pytest

from bot.tables.model.game import Game
from bot.tables.rules import moves
from engine import actions
from engine.position import Phase
from tests.bot.chat.test_secrecy import (
    SEED_HASH,
    play_into_the_middle,
    resign_if_bob_is_on_a_team,
    scramble,
)


async def everything_sent_to(club, connect, viewer, places):
    client = await connect(viewer)
    for since in ("last_turn", "recent", "start"):
        await client.ask("replay", since, since=since)
    await client.ask("games", "games")
    await client.ask("talk", "talk")
    for place in places:
        for action in (
            {"type": "place", "territory": place, "armies": 9999},
            {"type": "blitz", "from": place, "to": places[0], "keep": 9999},
            {"type": "fortify", "from": place, "to": places[-1], "armies": 9999},
        ):
            await client.ask("check", "check", action=action)
            assert (await client.move(id="move", **action))["type"] == "refused"
        await client.ask("check", "check", action={"type": "attack", "to": place})
    await club.bot.tables.change(client.game, lambda _: None)
    await client.next_state()
    await client.socket.close()
    # The version counts saves, and rewriting the secrets takes one.
    return [re.sub(r'"version":\d+', "", each) for each in client.received]


@pytest.mark.parametrize(
    ("seed", "options", "who", "phase"),
    [
        (1, {"fog": True}, "ada", Phase.REINFORCE),
        (2, {"fog": True, "goal": "capitals", "teams": "2v2v2"}, "ada", Phase.ATTACK),
        (3, {"fog": True, "goal": "missions"}, "bob", Phase.REINFORCE),
        (4, {"fog": True, "teams": "3v3"}, "sam", Phase.ATTACK),
        (5, {"goal": "missions"}, "sam", Phase.REINFORCE),
        (6, {"goal": "missions"}, "ada", Phase.REINFORCE),
        (7, {"teams": "3v3", "goal": "missions"}, "bob", Phase.REINFORCE),
    ],
)
async def test_nothing_that_is_sent_depends_on_a_secret(
    web_club, connect, monkeypatch, seed, options, who, phase
):
    monkeypatch.setattr(Game, "seed_hash", SEED_HASH)
    club, rng, viewer = web_club, Random(seed), getattr(web_club, who)
    guests = (club.member(f"Guest {number}") for number in range(4))
    await club.start(club.ada, club.bob, *guests, **options)
    await play_into_the_middle(club, rng, 3, phase)
    await resign_if_bob_is_on_a_team(club, viewer)
    view = (await club.game()).view(viewer.id)
    places = [*sorted(view.hidden)[:2], *rng.sample(sorted(view.owner), 2)]

    before = await everything_sent_to(club, connect, viewer, places)
    assert await scramble(club, viewer, rng) > 3
    after = await everything_sent_to(club, connect, viewer, places)
    assert sum(map(len, before)) > 10_000
    for one, other in zip(before, after, strict=True):
        assert one == other


async def test_a_live_move_in_the_fog_and_a_drawn_card_are_not_shown(web_club, connect):
    club = web_club
    await club.start(club.ada, club.bob, fog=True)
    await club.arrange("1: florida 3", rest=0, phase=Phase.REINFORCE, in_hand=5)
    bob = await connect(club.bob)
    async with club.bot.tables.changing(bob.game) as change:
        change.game.state.conquered = True
        for action in (actions.Place("oregon"), actions.EndTurn()):
            moves.apply(change, 0, action)
        [card] = change.game.state.hands[0]
    steps = (await bob.next_state())["replay"]["steps"]
    assert [each["type"] for each in steps] == ["drew", "turn_ended", "turn_began"]
    assert not [word for word in ("oregon", card.territory, card.symbol) if word in str(steps)]
