from dataclasses import replace
from random import Random

import pytest

from engine import actions
from engine.actions import Attack, Blitz, EndTurn, Place
from engine.cpu import choose
from engine.events import TurnBegan
from engine.odds import roll_outcomes
from engine.options import Level
from engine.record import Record, RecordError, make_record, replay
from engine.review import review
from engine.review.costliest import is_gain, played_by
from engine.review.luck import luck
from engine.review.turns import turns_of
from tests.engine.positions import new_game, position
from tests.engine.records import SMALL, played
from tests.engine.test_first_record_format import released

EVEN = "0: ohio {}, indiana 3, michigan 3, illinois 3, utah 3, nevada 3 | 1: kentucky {}, rest 3"


def luck_of(text, action, dice):
    game = position(text, dice=dice)
    start = game.view()
    return luck(start, game.play(action), 0)


def finished(seats=3, idle=lambda state: False, **options):
    """A game of `normal` CPUs in people's seats. Where `idle` says so, a turn is thrown away."""
    game, rng = new_game(seats, board=SMALL, **options), Random(0)
    while (state := game.state).winner is None:
        if idle(state) and not state.must_trade:
            game.play(Place(state.territories_of(state.seat)[0]), EndTurn())
        else:
            game.play(choose(game.view(), Level.NORMAL, rng))
    return make_record(state, game.events)


def missed_win():
    """A game of one round, in which seat 0 could have taken land and did not."""
    return finished(2, idle=lambda state: state.seat == 0, rounds=1)


def test_there_is_a_row_of_chances_for_each_turn_and_the_winner_ends_at_one():
    record = played()
    found = review(record)
    assert len(found.chances) == sum(isinstance(each, TurnBegan) for each in record.events)
    assert all(sum(row) == pytest.approx(1) for row in found.chances)
    assert found.final[replay(record).winner] == 1


def test_a_gain_must_stand_out_from_the_chance_that_it_adds_to():
    assert is_gain(0.15, 0.17)
    assert not is_gain(0.76, 0.78)
    assert not is_gain(0.01, 0.015)


def test_the_turning_points_are_the_three_largest_changes_in_the_order_of_play():
    found = review(played())
    rows = [*found.chances, found.final]
    changes = {
        turn: max(abs(a - b) for a, b in zip(rows[turn - 1], rows[turn], strict=True))
        for turn in range(1, len(rows))
    }
    largest = sorted(changes, key=changes.get)[-3:]
    assert [each.turn.number for each in found.turning_points] == sorted(largest)


@pytest.mark.parametrize("defenders", [2, 5])
def test_luck_averages_zero_over_the_ways_that_a_roll_can_fall(defenders):
    throws = {0: [6, 6, 6, 1, 1], 1: [6, 1, 1, 2, 2], 2: [1, 1, 1, 6, 6]}
    gains = {
        lost: luck_of(EVEN.format(6, defenders), Attack("ohio", "kentucky"), dice)
        for lost, dice in throws.items()
    }
    assert gains[0] > 0 > gains[2]
    assert sum(share * gains[lost] for lost, _, share in roll_outcomes(3, 2)) == pytest.approx(0)


def test_a_large_battle_that_is_lost_without_a_hit_is_bad_luck():
    assert luck_of(EVEN.format(80, 80), Blitz("ohio", "kentucky", keep=40), [1] * 200) < -0.1


def test_a_turn_without_a_roll_has_no_luck():
    assert luck_of(EVEN.format(6, 2), EndTurn(), []) == 0


def test_hands_are_followed_through_draws_trades_and_knock_outs():
    turns = turns_of(played())
    assert any(any(turn.hands) for turn in turns)
    assert all(tuple(map(len, turn.hands)) == turn.start.hand_sizes for turn in turns)


def test_a_turn_that_was_thrown_away_is_the_costliest():
    costliest = review(missed_win(), 0).costliest
    assert (costliest.swing.turn.number, costliest.swing.dice) == (1, 0)
    assert costliest.better > costliest.played + 0.1
    assert costliest.to_json() == review(missed_win(), 0).costliest.to_json()
    assert costliest.plan.chains
    assert sum(each.armies for each in costliest.plan.placements) == costliest.view.in_hand


@pytest.mark.parametrize(
    "options",
    [
        {"fog": True, "goal": "capitals", "sets": "fixed", "setup": "claim"},
        {"teams": "2v2", "goal": "missions", "start": "balanced"},
        {"goal": "share", "sets": "none", "fortify": "adjacent", "rounds": 4},
    ],
    ids=str,
)
def test_every_option_can_be_reviewed(options, monkeypatch):
    monkeypatch.setattr("engine.review.costliest.is_gain", lambda *_: True)
    record = finished(4, idle=lambda state: state.round in (1, 2) and state.seat == 0, **options)
    found = review(record, 0)
    assert found.turning_points
    assert found.costliest.view.viewer == 0
    assert found.costliest.view.missions.keys() <= {0, 2}


@pytest.mark.parametrize("name", ["options", "abandoned"])
def test_a_record_of_the_first_release_can_be_reviewed(name):
    assert review(Record.from_json(released(name)), 0).turning_points


def test_a_conceded_game_ends_with_the_chances_as_they_stood():
    game = new_game(2)
    game.play(actions.WinByConcession(), seat=1)
    found = review(make_record(game.state, game.events), 0)
    assert (found.final, found.turning_points) == (found.chances[0], ())
    assert (found.costliest, found.found_nothing_better) == (None, False)


def test_an_impossible_turn_in_a_record_is_not_given_to_the_expert():
    record = missed_win()
    setup = record.events[: [type(each) for each in record.events].index(TurnBegan)]
    assert (
        review(replace(record, events=(*setup, TurnBegan(0, 0), TurnBegan(1, 3))), 0).costliest
        is None
    )


def test_a_turn_that_a_cpu_played_for_someone_is_not_theirs():
    game = new_game(2, board=SMALL, rounds=2)
    for turn in range(4):
        if turn == 1:
            game.play(actions.Resign(), seat=0)
        game.play(Place(game.state.territories_of(game.state.seat)[0]), EndTurn())
    turns = turns_of(make_record(game.state, game.events))
    assert [turn.number for turn in played_by(turns, 0)] == [1]


def test_a_game_must_have_ended_and_have_had_a_turn():
    with pytest.raises(RecordError, match="has not ended"):
        review(played(rounds=2))
    with pytest.raises(RecordError, match="before its first turn"):
        review(replace(played(), events=played().events[:3]))
