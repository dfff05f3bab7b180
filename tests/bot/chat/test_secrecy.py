"""Change whatever a viewer may not know, and every byte sent to them stays the same."""

import json
import re
from dataclasses import replace
from random import Random

import pytest

from bot.tables.model.game import Game
from bot.tables.model.pending import Plan
from bot.tables.model.talk import TeamMessage
from bot.tables.rules import moves
from engine import events as ev
from engine.cpu import choose
from engine.mission import Kind, Mission
from engine.options import Level
from engine.position import Phase
from engine.record import document

SEED_HASH = "0" * 64
ANOTHER_MISSION = Mission(Kind.GARRISONS, territories=47)


async def play_into_the_middle(club, rng, rounds, phase):
    """By CPU moves, up to that phase of Ada's turn."""
    async with club.bot.tables.changing((await club.game()).id) as change:
        game, state = change.game, change.game.state
        ada = game.seat_of(club.ada.id)
        while not (state.round >= rounds and state.seat == ada and state.phase is phase):
            view = game.view(game.user_at(state.seat))
            moves.apply(change, state.seat, choose(view, Level.EASY, rng))
        change.owed.clear()


async def resign_if_bob_is_on_a_team(club, viewer):
    """He then may know no more than a spectator."""
    if viewer is club.bob and (await club.game()).table.options.teams:
        await club.tap(viewer, "Resign", await club.type(viewer, "resign"))


async def scramble(club, viewer, rng):
    """Rewrites the state and the history, and returns how much it changed."""
    tables, changed = club.bot.tables, 0
    async with tables.changing((await club.game()).id) as change:
        game, state = change.game, change.game.state
        seat = game.seat_of(viewer.id)
        seat = None if seat in state.resigned else seat
        team = () if seat is None else state.team_of(seat)
        others = [each for each in range(len(state.seats)) if each not in team]
        board = state.board
        near = {
            each
            for own in state.owner
            if state.owner[own] in team
            for each in (own, *board.borders[own], *board.approaches[own])
        }
        for territory in sorted(set(state.owner) - near) if state.options.fog else ():
            state.owner[territory], state.armies[territory] = rng.choice(others), rng.randint(1, 99)
            changed += 1
        rng.shuffle(state.deck)
        for each, hand in enumerate(state.hands):
            if each not in team:
                hand[:], state.deck[: len(hand)] = state.deck[: len(hand)], hand[:]
                changed += len(hand)
        state.missions = {
            each: mission if each in team else ANOTHER_MISSION
            for each, mission in state.missions.items()
        }
        if state.options.teams:
            rival = game.user_at(others[0])
            change.said = TeamMessage(game.version, state.team_of(others[0])[0], rival, "a plot")
            game.table.unread[rival] = 3
        state.seed = "another seed"
        for user_id in set(game.people()) - {viewer.id, game.awaited()}:
            game.table.plans[user_id] = Plan(line="done", orders=[], watched={})
            game.table.followers.append(user_id)
        if state.options.fog and state.seat not in team:
            state.reserve[state.seat] += 7
    history = await tables.store.events(game.id, 0, game.table.event_count)
    async with club.bot.database.transaction() as connection:
        for number, event in enumerate(history):
            forged = event
            if isinstance(event, ev.Drew) and event.seat != seat:
                forged = replace(event, card=rng.choice(state.deck))
            elif isinstance(event, ev.MissionDealt) and event.seat not in team:
                forged = replace(event, mission=ANOTHER_MISSION)
            elif state.options.fog and isinstance(event, ev.TurnBegan) and event.seat not in team:
                forged = replace(event, armies=77)
            elif state.options.fog and seat is None and isinstance(event, ev.Placed | ev.Fortified):
                forged = replace(event, armies=55)
            await connection.execute(
                "UPDATE events SET event_json = ? WHERE game_id = ? AND number = ?",
                (json.dumps(ev.event_to_json(forged)), game.id, number),
            )
    return changed


async def everything_sent_to(club, viewer, places):
    """Every request that the viewer's looking and refused moves cause, with its files."""
    wire, first = club.wire, len(club.wire.requests)
    await club.type(club.sam, "map")
    for command in ("map", "cards", "log", "rules", "export", "dice", "hint", "games", "takeover"):
        await club.type(viewer, command)
    for label in club.board.buttons:
        await club.tap(viewer, label)
    for option in club.board.menu("Zoom, log")["options"]:
        await club.select(viewer, club.board, "Zoom, log", option)
    for place in places:
        await club.type(viewer, "map", zoom=place)
        await club.type(viewer, "odds", target=place)
        await club.type(viewer, "place", territory=place, armies="9999")
        await club.type(viewer, "blitz", target=places[0], from_=place, keep=9999)
        await club.type(viewer, "fortify", from_=place, to=places[-1], armies="9999")
        await club.type(viewer, "turn", orders=f"place 9999 {place}; blitz {place}")
    await club.type(viewer, "map", zoom="midwest")
    for command, option in (("blitz", "target"), ("place", "territory"), ("fortify", "to")):
        await viewer.autocomplete(club.channel, command, option, "")
    # Discord's own ids, and the owed messages' numbers, differ from one message to the next.
    return [
        (
            re.sub(r'\d{17,}|"nonce": "[^"]*"|"id": 107374\d{4}', "", json.dumps(each.body)),
            each.files,
        )
        for each in wire.requests[first:]
    ]


async def seen(club, viewer):
    """The viewer's `TableView`: its JSON, without the version, and its table."""
    view = await club.bot.tables.view_in(club.channel.id, viewer.id)
    return json.dumps(view.to_json() | {"version": None}), view.table.model_dump_json()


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
    club, monkeypatch, seed, options, who, phase
):
    # The seed's hash is public, so it must stay as the seed changes.
    monkeypatch.setattr(Game, "seed_hash", SEED_HASH)
    monkeypatch.setattr(document, "seed_hash", lambda _: SEED_HASH)
    rng, viewer = Random(seed), getattr(club, who)
    people = [club.ada, club.bob, *(club.member(f"Guest {number}") for number in range(4))]
    await club.start(*people, hints=True, **options)
    await play_into_the_middle(club, rng, 3, phase)
    await resign_if_bob_is_on_a_team(club, viewer)
    view = (await club.game()).view(viewer.id)
    places = [*sorted(view.hidden)[:2], *rng.sample(sorted(view.owner), 2)]
    # Past the board that carries the ping, which is retired in a way of its own.
    for _ in range(2):
        await club.type(club.sam, "map")

    before, json_before = await everything_sent_to(club, viewer, places), await seen(club, viewer)
    assert await scramble(club, viewer, rng) > 3
    json_after, after = await seen(club, viewer), await everything_sent_to(club, viewer, places)
    assert json_before == json_after
    assert sum(len(files) for _, files in before) > 8
    for one, other in zip(before, after, strict=True):
        assert one == other
