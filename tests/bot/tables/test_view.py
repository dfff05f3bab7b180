import gc
import json
from dataclasses import FrozenInstanceError
from functools import partial

import pytest
from pydantic import ValidationError

from bot.tables import view as table_view
from bot.tables.model.game import Game
from bot.tables.model.pending import Order, OrderKind
from bot.tables.model.table import Table
from bot.tables.rules import following, lobby, moves, queued_orders
from engine import actions
from engine.options import Options, Setup, Teams
from engine.refusal import Refusal
from engine.state import State
from tests.bot.tables.bare_tables import HOST, NEW_YEAR

GUEST, WATCHER = 2, 7


@pytest.fixture
async def duel(bare):
    """The host is to move, and the guest has queued a line."""
    await bare.open("usa", Options(), people=2)
    await bare.ask(HOST, lobby.start)
    own = (await bare.game()).state.territories_of(1)[0]
    orders = [Order(deed=OrderKind.PLACE, target=own)]
    await bare.ask(GUEST, partial(queued_orders.queue_line, line="my secret", orders=orders))
    return bare


def view_of(bare, viewer):
    return bare.tables.view(bare.game_id, viewer)


async def test_queued_orders_are_seen_only_by_their_owner(duel):
    assert (await view_of(duel, GUEST)).to_json()["you"]["queued_line"] == "my secret"
    for viewer in (HOST, WATCHER, None):
        view = await view_of(duel, viewer)
        assert view.table.plans == {}
        assert "my secret" not in json.dumps(view.to_json())


async def test_a_view_gives_no_one_elses_position(duel):
    view = await view_of(duel, HOST)
    assert (view.view(HOST).viewer, view.view().viewer) == (0, None)
    with pytest.raises(LookupError):
        view.view(GUEST)


async def test_nothing_in_a_view_leads_to_the_game_or_its_state(duel):
    seed, unread, found = (await duel.game()).state.seed, [await view_of(duel, HOST)], {}
    while unread:
        thing = unread.pop()
        if id(thing) not in found and not callable(thing):
            found[id(thing)] = thing
            unread += gc.get_referents(thing)
    assert len(found) > 100
    assert not [each for each in found.values() if isinstance(each, Game | State)]
    texts = {each for each in found.values() if isinstance(each, str)}
    assert "User 2" in texts
    assert not texts & {seed, "my secret"}


async def test_a_field_of_the_table_is_hidden_unless_it_is_listed(duel):
    listed = table_view.PUBLIC_FIELDS | table_view.OWN_FIELDS
    assert listed < set(Table.model_fields)
    assert "requests" not in listed
    assert (await duel.game()).table.requests
    assert (await view_of(duel, HOST)).table.requests == []


async def test_a_view_is_frozen(duel):
    view = await view_of(duel, HOST)
    with pytest.raises(FrozenInstanceError):
        view.status = None
    with pytest.raises(ValidationError, match="frozen"):
        view.table.host_id = WATCHER


async def test_the_json_of_a_game_in_play(duel):
    state, seen = (await duel.game()).state, (await view_of(duel, HOST)).to_json()
    assert json.loads(json.dumps(seen)) == seen
    assert seen["seats"] == [{"name": f"User {n}", "cpu": None, "team": None} for n in (1, 2)]
    assert seen["you"] == {"seat": 0, "hand": [], "queued_line": None, "queued_picks": []}
    assert seen["clock"] == {"turn_seconds": 86400, "deadline": NEW_YEAR + 86400, "paused": False}
    assert (seen["position"]["owner"], seen["position"]["armies"]) == (state.owner, state.armies)
    assert (len(seen["seed_hash"]), seen["seed"]) == (64, None)

    await duel.tables.close_channel(1)
    assert (await view_of(duel, None)).to_json()["seed"] == state.seed


async def test_the_json_tells_hidden_from_unclaimed(bare):
    await bare.open("usa", Options(setup=Setup.CLAIM, fog=True), people=2)
    await bare.ask(HOST, lobby.start)
    await bare.ask(HOST, partial(moves.move, decide=lambda _: actions.Place("ohio")))
    position = (await view_of(bare, GUEST)).to_json()["position"]
    assert (position["hidden"], position["owner"]["texas"]) == (["ohio"], None)
    assert "ohio" not in position["owner"] | position["armies"]


async def test_teams_are_numbered_in_the_lobby_and_in_play(bare):
    await bare.open("usa", Options(teams=Teams("2v2")), people=4)
    lobby_json = (await view_of(bare, WATCHER)).to_json()
    assert [each["team"] for each in lobby_json["seats"]] == [0, 0, 1, 1]
    assert (lobby_json["position"], lobby_json["you"]) == (None, None)
    await bare.ask(HOST, lobby.start)
    assert [each["team"] for each in (await view_of(bare, None)).to_json()["seats"]] == [0, 1, 0, 1]


async def test_every_change_raises_the_version_and_reaches_subscribers(duel):
    heard, before = [], (await view_of(duel, None)).version
    follow = partial(following.follow, following=True)
    with duel.tables.changes.subscribed(heard.append):
        after = await duel.tables.submit(duel.game_id, duel.caller(WATCHER), follow)
        with pytest.raises(Refusal):
            await duel.ask(WATCHER, moves.resign)
    await duel.ask(GUEST, follow)
    assert (heard, after.version) == ([duel.game_id], before + 1)


async def test_a_subscriber_that_fails_undoes_no_move(duel, caplog):
    heard, changes = [], duel.tables.changes
    with changes.subscribed(lambda _: 1 / 0), changes.subscribed(heard.append):
        await duel.ask(GUEST, moves.resign)
    assert (heard, (await duel.game()).state.resigned) == ([duel.game_id], (1,))
    assert "ZeroDivisionError" in caplog.text
    caplog.clear()
