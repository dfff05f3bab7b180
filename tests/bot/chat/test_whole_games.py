"""Two people and a CPU play to the last territory, while a third person watches."""

import json
from hashlib import sha256
from random import Random

import pytest

from engine.board import NEUTRAL
from engine.cpu import choose
from engine.options import Level
from engine.position import Phase
from engine.record import Record, replay
from engine.snapshot import state_to_json
from tests.bot.harness.players import Tapper, Typist

EVERY_PHASE = {"claim", "setup", "reinforce", "attack", "occupy", "cpu"}


async def sit_down_by_taps(club):
    await club.tap(club.bob, "Join")
    await club.restart()
    await club.tap(club.ada, "Add CPU")
    await club.tap(club.ada, "Start")


async def sit_down_by_commands(club):
    await club.type(club.bob, "join")
    await club.restart()
    await club.type(club.ada, "cpu add", level="easy")
    await club.type(club.ada, "start")


async def watch(club):
    assert "Round" in (await club.type(club.sam, "log")).text
    assert "/" in (await club.tap(club.sam, "Regions")).text
    assert "watching" in (await club.type(club.sam, "done")).text
    [export] = (await club.type(club.sam, "export")).files.values()
    record = json.loads(export)
    assert "seed" not in record
    assert all(each["card"] is None for each in record["events"] if each["type"] == "drew")


@pytest.mark.parametrize(
    ("map_id", "setup", "way"),
    [
        ("south-america", "claim", "taps"),
        ("world", "deal", "commands"),
        ("duel", "quick", "close-up"),
    ],
)
async def test_a_whole_game_with_a_restart_in_every_phase(
    bare_club, fixed_chance, map_id, setup, way
):
    club, rng, restarted, watched = bare_club, Random(1), set(), set()
    player = Typist(club) if way == "commands" else Tapper(club, close_up=way == "close-up")
    await club.type(club.ada, "new", map=map_id, setup=setup, rules="classic")
    await (sit_down_by_commands if way == "commands" else sit_down_by_taps)(club)

    while (game := await club.game()).is_open:
        state = game.state
        phase = "cpu" if game.cpu_due_at is not None else state.phase.value
        if phase not in restarted:
            restarted.add(phase)
            await club.restart()
        if phase == "cpu":
            await club.wait(2)
            continue
        if state.round % 5 == 1 and state.round not in watched:
            watched.add(state.round)
            await watch(club)
        person = await club.on_turn()
        view = game.view(person.id)
        await player.make(person, view, choose(view, Level.HARD, rng))
        assert (await club.game()).table.revision == game.table.revision + 1
        assert len(club.boards()) == 1

    skipped = {"claim": set(), "deal": {"claim"}, "quick": {"claim", "setup"}}[setup]
    assert restarted == EVERY_PHASE - skipped
    state = game.state
    assert state.phase is Phase.OVER
    assert set(state.owner.values()) - {NEUTRAL} == {state.winner}

    await club.restart()
    opening, result = club.messages()[0], club.board
    assert f"**{state.seats[state.winner].name}** wins" in result.text
    assert state.seed in result.text
    assert sha256(state.seed.encode()).hexdigest() in opening.text
    [export] = (await club.type(club.sam, "export")).files.values()
    assert state_to_json(replay(Record.from_json(json.loads(export)))) == state_to_json(state)
    assert club.dms(club.ada)
    assert club.dms(club.bob)
    assert not club.dms(club.sam)
    assert club.sam.id not in club.pings()
