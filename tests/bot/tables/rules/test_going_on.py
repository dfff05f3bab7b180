"""Deadlines and queued orders, where they could leave a game with no way on."""

import gzip
from functools import partial
from pathlib import Path

import pytest

from bot.tables.model.durations import HOUR
from bot.tables.model.messages import NoticeDue
from bot.tables.model.pending import Setback
from bot.tables.model.table import Speed, Status
from bot.tables.rules import cpu_turns, moves, order_runner, queued_orders
from engine.actions import Place
from engine.events import Victory
from engine.options import Level, Options, Setup
from engine.position import Phase
from engine.record import verify
from engine.refusal import Reason, Refusal

FOGGED_CLAIM = Options(setup=Setup.CLAIM, fog=True)


def claim(territory):
    return partial(moves.move, decide=lambda _: Place(territory))


@pytest.mark.parametrize("rounds", [1, 3])
async def test_a_game_ends_when_its_last_turn_runs_out(bare, rounds):
    await bare.start(options=Options(rounds=rounds))
    await bare.drop_fair_play()
    for _ in range(rounds):
        await bare.pass_turn(1)
        bare.now += HOUR
        await bare.tables.catch_up(bare.game_id)
    game, owed = await bare.tables.store.game_and_owed(bare.game_id)
    assert (game.status, game.table.victory) == (Status.FINISHED, Victory.ROUNDS)
    assert verify((await bare.tables.record(game)).to_json()).winner == game.view().winner
    notices = [row.message.news for row in owed if isinstance(row.message, NoticeDue)]
    assert "absent" not in notices


async def test_cpus_stop_when_they_knock_out_the_last_person_who_is_there(bare):
    await bare.start(options=Options(), cpus=1, level=Level.HARD)
    await bare.drop_fair_play()
    await bare.ask(1, partial(cpu_turns.set_speed, speed=Speed.INSTANT))
    async with bare.tables.changing(bare.game_id) as change:
        state = change.game.state
        state.absent, state.owner = (1,), dict.fromkeys(state.owner, 2)
        state.armies = dict.fromkeys(state.owner, 40)
        state.owner |= {"ohio": 0, "texas": 1}
        state.armies |= {"ohio": 1, "texas": 5000}
    await bare.pass_turn(1)
    await bare.wait(HOUR)
    game = await bare.game()
    assert (game.state.eliminated, game.state.round, game.state.move_in) == ((0,), 1, None)
    assert (game.status, game.cpu_due_at) == (Status.PLAYING, None)


async def test_a_queue_passes_over_a_claim_that_the_fog_hides(bare):
    await bare.start(options=FOGGED_CLAIM)
    await bare.ask(2, partial(queued_orders.queue_picks, picks=["ohio", "texas"]))
    game = (await bare.ask(1, claim("ohio"))).game
    assert (game.state.owner["ohio"], game.state.owner["texas"]) == (0, 1)
    assert queued_orders.picks_of(game, 2) == []


async def test_a_territory_in_the_fog_cannot_be_queued_and_its_owner_is_not_told(bare):
    await bare.start(options=FOGGED_CLAIM, people=3)
    await bare.ask(1, claim("ohio"))
    with pytest.raises(Refusal) as refused:
        await bare.ask(3, partial(queued_orders.queue_picks, picks=["ohio"]))
    assert (refused.value.reason, refused.value.facts["owner"]) == (Reason.NOT_YOURS, None)
    region = partial(queued_orders.queue_picks, picks=["ohio", "indiana"], add=True)
    assert (await bare.ask(3, region)).game.table.picks[3] == ["indiana"]


async def test_a_queued_line_that_fails_half_way_is_held_back_and_the_move_before_it_stands(
    bare, monkeypatch, caplog
):
    await bare.start(options=Options())
    await bare.ask(2, partial(queued_orders.queue_line, line="", orders=await bare.quiet_turn(2)))
    before, perform = (await bare.game()).state, order_runner.perform

    def failing(orders, look, act):
        halt = perform(orders, look, act)
        if getattr(act, "args", (None, None))[1] == 1:
            raise KeyError("a fault of ours")
        return halt

    monkeypatch.setattr(order_runner, "perform", failing)
    await bare.pass_turn(1)
    assert "queued orders failed" in caplog.text
    caplog.clear()
    game = await bare.game()
    assert (game.awaited(), game.table.plans[2].setback) == (2, Setback.NO_LONGER_FITS)
    assert game.state.armies_of(1) == before.armies_of(1)
    assert len(await bare.tables.store.events(game.id, 0, 10**6)) == game.table.event_count


async def test_games_that_an_earlier_release_left_stuck_go_on(bare):
    """In the file, game 1's last turn has run out, and game 2's queue holds a hidden claim."""
    await bare.shut_down()
    bare.path.write_bytes(gzip.decompress(Path(__file__).with_name("stuck.db.gz").read_bytes()))
    bare.now += 9 * HOUR
    await bare.start_up()
    stuck = [await bare.tables.store.game(each) for each in (1, 2)]
    assert [game.state.phase for game in stuck] == [Phase.REINFORCE, Phase.CLAIM]
    await bare.wait(HOUR)
    assert (await bare.tables.store.game(1)).status is Status.FINISHED
    assert None not in (await bare.tables.store.game(2)).state.owner.values()
