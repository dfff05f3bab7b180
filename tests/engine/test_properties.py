"""Seeded games of wild actions, legal or not, from any seat."""

import json
from collections import Counter
from dataclasses import fields, replace
from random import Random

import pytest

from engine import actions, events
from engine.cards import full_deck
from engine.cpu import choose
from engine.options import PRESETS, Goal, Level, Sets, Setup, Teams
from engine.position import Phase
from engine.record import Record, last_position, make_record, replay
from engine.refusal import Refusal
from engine.snapshot import state_from_json, state_to_json
from engine.view import SPECTATOR, View, view
from tests.engine.positions import BOARD, grid, new_game, random_board

STEPS = 900
NUMBERS = [None, None, None, 1, 1, 2, 3, 5, 0, -3, 2.5, 10**30, "lots"]


def wild_action(rng, state):
    source = rng.choice(state.territories_of(state.seat) or [*state.owner])
    target = rng.choice([*state.board.borders[source], rng.choice([*state.owner, "atlantis"])])
    number = rng.choice(NUMBERS)
    pool = state.hands[state.seat] * 3 + full_deck(state.board)[-3:]
    return rng.choice(
        [
            actions.Place(rng.choice([source, target]), number),
            actions.Trade(rng.choice([None, tuple(rng.sample(pool, 3))])),
            actions.Attack(rng.choice([source, None]), target, number),
            actions.Blitz(source, target, number or 1),
            actions.Occupy(number),
            actions.Fortify(source, target, number),
            actions.EndTurn(),
            actions.Undo(),
            actions.Undo(),
            rng.choice([actions.Resign(), *[actions.Delegate()] * 20]),
            rng.choice([actions.TimeOut(), actions.ComeBack(), actions.TakeOver("Newcomer")]),
        ]
    )


def wild_game(seed):
    """Yields the game after each action that was accepted. Refused ones must change nothing."""
    rng = Random(seed)
    teams = rng.choice([None, None, *Teams])
    game = new_game(
        teams.seats if teams else rng.randint(2, 6),
        setup=rng.choice(list(Setup)),
        rules=rng.choice(list(PRESETS)),
        board=rng.choice([BOARD, grid(3, 2), random_board(rng, 9)]),
        seed=str(seed),
        teams=teams,
        goal=rng.choice(list(Goal)),
        sets=rng.choice([Sets.RISING, Sets.FIXED]),
    )
    state = game.state
    yield game
    for _ in range(STEPS):
        seat = state.seat if rng.random() < 0.9 else rng.randrange(len(state.seats))
        # Wild actions alone would seldom reach a knock-out or the end.
        sensible = state.phase is not Phase.OVER and rng.random() < 0.5
        action = choose(game.view(), Level.NORMAL, rng) if sensible else wild_action(rng, state)
        before = state.copy()
        try:
            game.play(action, seat=seat)
        except Refusal:
            assert state == before
        else:
            yield game


def armies_given(state, event):
    match event:
        case events.TurnBegan():
            return event.armies
        case events.Traded():
            return event.armies + len(event.bonus) * state.options.preset.territory_bonus
        case events.Rolled():
            return -min(len(event.attack), len(event.defence))
    return 0


def through_json(data):
    return json.loads(json.dumps(data))


def without_floor(move):
    """A record does not say what floor a blitz had, which only the default move-in depends on."""
    return move and replace(move, default=move.most)


def comparable(state):
    steps = tuple(replace(step, move_in=without_floor(step.move_in)) for step in state.undoable)
    return replace(state, move_in=without_floor(state.move_in), undoable=steps)


@pytest.mark.parametrize("seed", range(30))
def test_armies_and_cards_are_conserved_and_a_refusal_changes_nothing(seed):
    given = counted = 0
    for game in wild_game(seed):
        state, seats = game.state, len(game.state.seats)
        given += sum(armies_given(state, event) for event in game.events[counted:])
        counted = len(game.events)
        at_start = seats * state.options.preset.armies_at_start(seats, len(state.owner))
        assert sum(state.armies.values()) + sum(state.reserve) == at_start + given
        assert min(state.reserve) >= 0

        piles = [*state.hands, state.deck, state.discards]
        assert Counter(card for pile in piles for card in pile) == Counter(full_deck(state.board))

        emptied = [each for each in state.owner if state.armies[each] < 1]
        assert emptied == ([state.move_in.target] if state.move_in else state.territories_of(None))
        assert sorted(state.ranking()) == list(range(seats))


@pytest.mark.parametrize("seed", range(30, 45))
def test_a_snapshot_restores_the_state_at_any_point(seed):
    for game in wild_game(seed):
        state = game.state
        assert state_from_json(through_json(state_to_json(state)), state.board) == state


@pytest.mark.parametrize("seed", range(45, 70))
def test_a_record_leads_back_to_the_same_state_with_the_seed_and_without(seed):
    for step, game in enumerate(wild_game(seed)):
        if step % 41 and game.state.phase is not Phase.OVER:
            continue
        record = make_record(game.state, game.events, closed=True)
        assert Record.from_json(through_json(record.to_json())) == record
        assert comparable(replay(record)) == comparable(game.state)

        counted = last_position(make_record(game.state, game.events))
        actual = view(comparable(game.state), SPECTATOR)
        for name in {field.name for field in fields(View)} - {"turn", "undoable"}:
            assert getattr(counted, name) == getattr(actual, name), name


def test_the_wild_games_reach_every_kind_of_event():
    finished = [[*wild_game(seed)][-1] for seed in range(45, 55)]
    kinds = {type(event) for game in finished for event in game.events}
    assert kinds == set(events.Event.__args__)
