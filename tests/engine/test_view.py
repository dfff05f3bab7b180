from dataclasses import dataclass, fields
from typing import get_args

import pytest

from engine.actions import Blitz, EndTurn, Occupy, Place, Trade
from engine.events import Drew, Event, Undone
from engine.fog import witnessed
from engine.options import Options, Player, Setup
from engine.play import play
from engine.position import Phase, Position
from engine.setup import start
from engine.view import SPECTATOR, NoOwner, seen_by, view
from tests.engine.positions import BLUE, RED, cards, position


def test_a_view_shows_one_hand_and_the_size_of_each():
    state = position("red: ohio 1 [foot] | blue: [horse wild]").state
    assert view(state, RED).hand == cards("foot")
    assert view(state, SPECTATOR).hand == ()
    assert view(state, SPECTATOR).hand_sizes == (1, 2)


def test_a_view_is_the_same_whatever_the_other_hands_the_deck_and_the_seed():
    one = position("red: ohio 1 [foot] | blue: [horse wild]", seed="one")
    other = position("red: ohio 1 [foot] | blue: [cannon foot]", seed="other")
    assert one.view() == other.view()


def test_a_view_copies_everything_that_lies_open():
    game = position("red: ohio 9 +3 | blue:", dice=[6, 6, 6, 1], sets_traded=2)
    game.play(Place("ohio"), Blitz("ohio", "indiana"))
    seen = game.view()
    for field in fields(Position):
        assert getattr(seen, field.name) == getattr(game.state, field.name)
    seen.armies["ohio"] = seen.owner["ohio"] = seen.reserve[RED] = 1
    assert (game.armies("ohio"), game.state.owner["ohio"], game.state.in_hand) == ((12,), RED, 0)


def test_a_drawn_card_is_seen_by_its_seat_alone_until_the_game_ends():
    game = position("red: ohio 9 | blue:", dice=[6, 6, 6, 1])
    game.play(Blitz("ohio", "indiana"), Occupy(), EndTurn())
    drew = game.of_kind(Drew)
    assert seen_by(drew, game.state, RED) == drew
    for viewer in (BLUE, SPECTATOR):
        assert seen_by(drew, game.state, viewer) == [Drew(RED, None)]
    game.state.phase = Phase.OVER
    assert seen_by(drew, game.state, SPECTATOR) == drew


def test_a_traded_set_is_public():
    game = position("red: ohio 1 +3 [foot foot wild] | blue:")
    assert seen_by(game.play(Trade()), game.state, SPECTATOR)[0].cards == cards("foot foot wild")


def test_a_view_carries_every_field_of_the_position():
    state = position("red: ohio 3 | blue:").state
    seen = view(state, RED)
    for each in fields(Position):
        assert getattr(seen, each.name) == getattr(state, each.name)


def test_a_territory_in_the_fog_is_told_from_an_unclaimed_one():
    board = position("red: ohio 1 | blue:").state.board
    state, _ = start(board, Options(setup=Setup.CLAIM, fog=True), [Player("A"), Player("B")], "")
    play(state, RED, Place("ohio"))
    seen = view(state, BLUE)
    assert (seen.owner_of("ohio"), seen.owner_of("indiana")) == (NoOwner.HIDDEN, NoOwner.UNCLAIMED)
    assert (seen.owner["ohio"], seen.owner["indiana"], seen.hidden) == (None, None, {"ohio"})
    assert view(state, RED).owner_of("ohio") == RED


@dataclass(frozen=True)
class Spied:
    seat: int
    secret: str


@pytest.mark.parametrize("fog", [False, True])
@pytest.mark.parametrize("viewer", [RED, BLUE, SPECTATOR])
def test_a_new_type_of_event_is_hidden_until_the_game_ends(fog, viewer):
    state, events = position("red: ohio 1 | blue:", fog=fog).state, [Spied(RED, "horse")]
    assert seen_by(events, state, viewer) == []
    assert seen_by(events, state, viewer, closed=True) == events


def test_fog_hides_an_enemys_new_type_of_event():
    state = position("red: ohio 1 | blue:", fog=True).state
    assert witnessed([Spied(RED, "horse")], state.board, state.owner, [BLUE]) == []


@pytest.mark.parametrize("fog", [False, True])
@pytest.mark.parametrize("kind", get_args(Event))
def test_an_enemy_close_by_sees_every_type_of_event_but_an_undo_under_fog(kind, fog):
    state = position("red: ohio 1 | blue:", fog=fog).state
    values = {"territory": "ohio", "source": "ohio", "target": "indiana", "bonus": ()}
    event = kind(*(values.get(field.name, RED) for field in fields(kind)))
    expected = [] if fog and kind is Undone else [kind]
    assert [type(each) for each in seen_by([event], state, BLUE)] == expected
