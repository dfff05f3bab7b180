from functools import partial

import pytest

from bot.tables.model.objections import Objection
from bot.tables.rules import moves
from engine.actions import Place
from engine.refusal import Reason
from tests.bot.tables.bare_tables import refused


def place_one(view):
    return Place(view.territories_of(view.viewer)[0], 1)


async def test_a_move_is_stored_and_survives_a_restart(bare):
    before = await bare.start()
    await bare.ask(1, moves.move, decide=place_one)
    await bare.shut_down()
    await bare.start_up()
    game = await bare.game()
    assert game.state.armies_of(0) == before.state.armies_of(0) + 1
    assert (game.table.revision, game.table.event_count) == (1, before.table.event_count + 1)


@pytest.mark.parametrize(("user", "reason"), [(2, Reason.NOT_YOUR_TURN), (3, Objection.SPECTATOR)])
async def test_only_the_person_on_turn_moves(bare, user, reason):
    before = await bare.start()
    with refused(reason):
        await bare.ask(user, moves.move, decide=place_one)
    assert await bare.game() == before


async def test_a_revision_stamp_is_stale_after_one_move(bare):
    await bare.start()
    await bare.ask(1, moves.move, decide=place_one, stamp=moves.Stamp(revision=0))
    with refused(Objection.STALE):
        await bare.ask(1, moves.move, decide=place_one, stamp=moves.Stamp(revision=0))


async def test_a_turn_stamp_holds_until_the_turn_ends(bare):
    stamp = moves.Stamp(turn=(await bare.start()).state.turn)
    for _ in range(2):
        await bare.ask(1, moves.move, decide=place_one, stamp=stamp)
    await bare.pass_turn(1)
    await bare.pass_turn(2)
    with refused(Objection.STALE):
        await bare.ask(1, moves.move, decide=place_one, stamp=stamp)


async def test_a_request_that_arrives_twice_is_played_once(bare):
    await bare.start()
    request = (bare.game_id, bare.caller(1), partial(moves.move, decide=place_one))
    await bare.tables.request(*request)
    with refused(Objection.REPEATED):
        await bare.tables.request(*request)
    assert (await bare.game()).table.revision == 1
