import pickle
from dataclasses import replace
from fractions import Fraction
from itertools import product
from math import sqrt
from random import Random

import pytest

from engine.events import Claimed, Placed, Rolled, TurnBegan, Won, losses
from engine.options import Level, Options, Player, Setup
from engine.record import (
    Record,
    Standing,
    battles,
    dice,
    dice_tallies,
    highlights,
    last_position,
    moment_count,
    moments,
    most_extreme_luck,
    standings,
)
from engine.simulation import cpu_moves
from tests.engine.positions import grid, new_game
from tests.engine.records import SMALL, played

ROW = grid(6, 1)
A, B, C = list(ROW.territories)[:3]
WIN, LOSE = ((6,), (1,)), ((1,), (6,))


def told(*events, seats=2, armies=(10, 4, 10)):
    """Seats take the row's territories in turn, the first three with those armies."""
    held = [(index % seats, each) for index, each in enumerate(ROW.territories)]
    setup = [Claimed(*each) for each in held]
    setup += [Placed(*each, n - 1) for each, n in zip(held, armies, strict=False) if n > 1]
    players = tuple(Player(f"Seat {seat}") for seat in range(seats))
    return Record(ROW, Options(), players, "", None, (*setup, TurnBegan(0, 0), *events))


def roll(faces, source=A, seat=0, target=B):
    return Rolled(seat, source, target, *faces)


@pytest.mark.parametrize("setup", list(Setup))
def test_each_moment_is_the_position_in_which_the_next_turn_began(setup):
    game = new_game([Level.EASY] * 3, board=SMALL, setup=setup)
    seen = [(game.state.owner.copy(), game.state.armies.copy())] if setup is Setup.QUICK else []
    for _, events in cpu_moves(game.state, Random("seed")):
        if isinstance(events[-1], TurnBegan | Won):
            seen.append((game.state.owner.copy(), game.state.armies.copy()))
    record = played(setup=setup)
    story = list(moments(record))
    assert [(each.view.owner, each.view.armies) for each in story] == seen
    assert [each.number for each in story] == list(range(moment_count(record)))
    assert sum((each.events for each in story), ()) == record.events
    for each in story[1:]:
        assert (each.view.seat, each.view.round) == (each.events[0].seat, each.events[0].round)
    assert story[0].view.round == 0
    assert story[-1].view == last_position(record)


def test_a_running_game_is_told_as_far_as_it_went():
    record = played(rounds=3)
    assert record.seed is None
    assert [each.round for each in standings(record)] == [0, 1, 2, 3]
    assert standings(record)[:3] == standings(played())[:3]


def test_a_record_reaches_a_worker_process_whole():
    record = Record.from_json(played(rounds=3, closed=True).to_json())
    sent = pickle.loads(pickle.dumps(record))
    assert (sent.to_json(), sent.indexes) == (record.to_json(), record.indexes)
    assert sent.events == record.events


def test_a_game_without_events_has_only_its_setup():
    assert standings(replace(told(), events=())) == [Standing(0, (0, 0), (0, 0))]


def test_standings_count_territories_and_armies_on_the_board():
    record = told(roll(LOSE), TurnBegan(1, 3), Placed(1, B, 2), TurnBegan(0, 3))
    assert standings(record)[:2] == [Standing(0, (3, 3), (21, 6)), Standing(1, (3, 3), (20, 8))]


def test_a_battle_ends_with_another_front_or_another_turn():
    record = told(
        *(roll(WIN), roll(LOSE), roll(LOSE, C), roll(LOSE)),
        *(TurnBegan(1, 0), TurnBegan(0, 0), roll(WIN)),
    )
    assert [(b.round, b.source, b.armies, b.defenders, b.rolls) for b in battles(record)] == [
        (1, A, 10, 4, 2),
        (1, C, 10, 3, 1),
        (1, A, 9, 3, 1),
        (2, A, 8, 3, 1),
    ]


def test_the_biggest_battle_cost_most_and_the_luckiest_win_was_least_likely():
    record = told(*[roll(LOSE, C)] * 3, roll(WIN), roll(WIN), armies=(2, 2, 10))
    found = highlights(record)
    assert (found.biggest.source, found.biggest.lost_in_all, found.biggest.won) == (C, 3, False)
    assert (found.luckiest.source, found.luckiest.defender, found.luckiest.won) == (A, 1, True)
    assert found.luckiest.chance == pytest.approx(55 / 216 * 15 / 36)


def test_a_likely_win_is_no_luck_and_a_game_without_rolls_has_no_highlight():
    assert highlights(told(*[roll(WIN)] * 4)).luckiest is None
    assert highlights(told()).biggest is None
    assert most_extreme_luck(dice_tallies(told())) is None


def test_faces_and_losses_go_to_the_seat_that_rolled_them():
    ours, theirs = dice_tallies(told(roll(((6, 2, 2), (5, 2))), roll(LOSE)))
    assert (ours.faces, ours.lost, ours.dice, ours.rolls) == ((1, 2, 0, 0, 0, 1), 2, 4, 2)
    assert (theirs.faces, theirs.lost) == ((0, 1, 0, 0, 1, 1), 1)


@pytest.mark.parametrize(("attack", "defence"), list(product((1, 2, 3), (1, 2))))
def test_the_expectation_is_the_mean_over_every_way_the_dice_can_fall(attack, defence):
    ways = [losses(f[:attack], f[attack:]) for f in product(range(6), repeat=attack + defence)]
    for tally in dice_tallies(told(roll(((6,) * attack, (1,) * defence)))):
        lost = [way[tally.seat] for way in ways]
        mean = Fraction(sum(lost), len(lost))
        square = Fraction(sum(each**2 for each in lost), len(lost))
        assert tally.expected == pytest.approx(mean)
        assert tally.deviation == pytest.approx(sqrt(square - mean**2))


def test_two_seats_are_one_trial_and_more_seats_make_extremes_commoner():
    rolls = [roll(WIN)] * 3
    duel = most_extreme_luck(dice_tallies(told(*rolls)))
    assert (duel.tally.seat, duel.lucky) == (0, True)
    assert duel.chance == pytest.approx((15 / 36) ** 3)
    third = (TurnBegan(2, 0), roll(LOSE, C, seat=2, target="x3y0"))
    crowd = most_extreme_luck(dice_tallies(told(*rolls, *third, seats=4)))
    assert crowd.tally.seat in (0, 1)
    assert crowd.chance == pytest.approx(1 - (1 - duel.chance) ** 4)


def test_the_bell_curve_takes_over_from_the_exact_sum_without_a_step(monkeypatch):
    tally = dice_tallies(told(roll(((6, 6, 6), (1, 1)))))[0]
    tally.throws[3, 2, False] = dice.EXACT_ROLLS + 1
    cases = [replace(tally, lost=lost) for lost in range(150, 220, 7)]
    by_curve = [each.chance for each in cases]
    monkeypatch.setattr(dice, "EXACT_ROLLS", 1000)
    assert by_curve == pytest.approx([each.chance for each in cases], rel=0.05)


def test_fair_games_are_called_unusual_no_more_often_than_they_should_be():
    games = [played(f"luck-{number}", 2 + number % 3) for number in range(120)]
    chances = [most_extreme_luck(dice_tallies(each)).chance for each in games]
    assert 3 <= sum(chance < 0.1 for chance in chances) <= 20
    assert 35 <= sum(chance < 0.5 for chance in chances) <= 75
