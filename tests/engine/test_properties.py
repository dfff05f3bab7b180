"""What holds in every game, whatever actions are tried: legal or not, and from any seat."""

import json
from collections import Counter
from dataclasses import dataclass, fields, replace
from itertools import cycle, islice
from random import Random

from hypothesis import example, given
from hypothesis import strategies as st

from engine import actions, events
from engine.balance import starting_armies
from engine.cards import full_deck
from engine.cpu import choose
from engine.options import PRESETS, Goal, Level, Sets, Setup, Start, Teams
from engine.position import Phase
from engine.record import Record, last_position, make_record, replay
from engine.refusal import Refusal
from engine.snapshot import state_from_json, state_to_json
from engine.view import SPECTATOR, View, view
from tests.engine.positions import BOARD, grid, new_game
from tests.engine.strategies import boards, examples

MOST_TRIES = 400
NUMBERS = [None, None, None, 1, 1, 2, 3, 5, 0, -3, 2.5, 10**30, "lots"]
PLAIN_ACTIONS = [
    *(actions.Undo(), actions.Undo(), actions.EndTurn(), actions.Delegate(), actions.TimeOut()),
    *(actions.ComeBack(), actions.TakeOver("Newcomer")),
]
KINDS = [
    actions.Place,
    actions.Trade,
    actions.Attack,
    actions.Blitz,
    actions.Occupy,
    actions.Fortify,
]


@dataclass(frozen=True)
class Try:
    """An action to try in any position. The indexes pick from whatever that position offers."""

    kind: object
    """An action, or a class whose arguments depend on the position."""
    seat: int | None = None
    """None for the seat on turn."""
    index: int = 0
    number: object = None

    def action_in(self, state):
        def pick(items, shift=0):
            return items[(self.index // 3**shift + state.turn) % len(items)]

        source = pick(state.territories_of(state.seat) or [*state.owner])
        target = pick([*state.board.borders[source], pick([*state.owner, "atlantis"], 1)], 2)
        match self.kind:
            case actions.Place:
                return actions.Place(pick([source, target], 3), self.number)
            case actions.Trade:
                pool = state.hands[state.seat] * 3 + full_deck(state.board)[-3:]
                return actions.Trade(pick([None, tuple(pick(pool, n) for n in range(3))], 3))
            case actions.Attack:
                return actions.Attack(pick([source, None], 3), target, self.number)
            case actions.Blitz:
                return actions.Blitz(source, target, self.number or 1)
            case actions.Occupy:
                return actions.Occupy(self.number)
            case actions.Fortify:
                return actions.Fortify(source, target, self.number)
        return self.kind


@dataclass(frozen=True)
class Script:
    settings: dict
    tries: list
    """Repeated for the whole game: drawing each of its hundreds of actions would be too slow."""


TRIES = st.builds(
    Try,
    st.sampled_from([*KINDS, *KINDS, *PLAIN_ACTIONS, actions.Resign()]),
    st.sampled_from([None] * 30 + [*range(6)]),
    st.integers(0, 255),
    st.sampled_from(NUMBERS),
)


@st.composite
def scripts(draw):
    teams = draw(st.sampled_from([None, None, *Teams]))
    settings = {
        "seats": teams.seats if teams else draw(st.integers(2, 6)),
        "teams": teams,
        "setup": draw(st.sampled_from(Setup)),
        "rules": draw(st.sampled_from(list(PRESETS))),
        "board": draw(st.sampled_from([BOARD, grid(3, 2)]) | boards([9])),
        "seed": str(draw(st.integers(0, 255))),
        "goal": draw(st.sampled_from(Goal)),
        "sets": draw(st.sampled_from([Sets.RISING, Sets.FIXED])),
        "start": draw(st.sampled_from(Start)),
    }
    return Script(settings, draw(st.lists(TRIES, min_size=12, max_size=24)))


EVERY_EVENT = Script(
    {"seats": 3, "setup": Setup.DEAL, "goal": Goal.CAPITALS},
    [
        *(Try(actions.Delegate()), Try(actions.Resign(), 2), Try(actions.TakeOver("Newcomer"), 2)),
        *(Try(kind, number=1) for kind in KINDS),
        *map(Try, PLAIN_ACTIONS),
    ],
)


def play_script(script):
    """Yields the game after each action that was accepted. Refused ones must change nothing."""
    game, rng = new_game(**script.settings), Random(0)
    state = game.state

    def accepted(action, seat):
        before = state.copy()
        try:
            game.play(action, seat=state.seat if seat is None else seat % len(state.seats))
        except Refusal:
            assert state == before
            return False
        return True

    yield game
    for tried in islice(cycle(script.tries), MOST_TRIES):
        if accepted(tried.action_in(state), tried.seat):
            yield game
        # Arbitrary actions alone would seldom reach a knock-out or the end.
        cpu_moves = state.phase is not Phase.OVER and rng.random() < 0.8
        if cpu_moves and accepted(choose(game.view(), Level.NORMAL, rng), None):
            yield game


def armies_given(state, event):
    match event:
        case events.TurnBegan() | events.Neutral():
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


@examples(30)
@given(scripts())
@example(EVERY_EVENT)
def test_armies_and_cards_are_conserved_and_a_refusal_changes_nothing(script):
    added = counted = 0
    for game in play_script(script):
        state, seats = game.state, len(game.state.seats)
        added += sum(armies_given(state, event) for event in game.events[counted:])
        counted = len(game.events)
        at_start = sum(starting_armies(state.board, state.options, seats))
        assert sum(state.armies.values()) + sum(state.reserve) == at_start + added
        assert min(state.reserve) >= 0

        piles = [*state.hands, state.deck, state.discards]
        assert Counter(card for pile in piles for card in pile) == Counter(full_deck(state.board))

        emptied = [each for each in state.owner if state.armies[each] < 1]
        assert emptied == ([state.move_in.target] if state.move_in else state.territories_of(None))
        assert sorted(state.ranking()) == list(range(seats))


@examples(15)
@given(scripts())
@example(EVERY_EVENT)
def test_a_snapshot_restores_the_state_at_any_point(script):
    for game in play_script(script):
        state = game.state
        assert state_from_json(through_json(state_to_json(state)), state.board) == state


@examples(25)
@given(scripts())
@example(EVERY_EVENT)
def test_a_record_leads_back_to_the_same_state_with_the_seed_and_without(script):
    for step, game in enumerate(play_script(script)):
        if step % 41 and game.state.phase is not Phase.OVER:
            continue
        record = make_record(game.state, game.events, closed=True)
        assert Record.from_json(through_json(record.to_json())) == record
        assert comparable(replay(record)) == comparable(game.state)

        counted = last_position(make_record(game.state, game.events))
        actual = view(comparable(game.state), SPECTATOR)
        for name in {field.name for field in fields(View)} - {"turn", "undoable"}:
            assert getattr(counted, name) == getattr(actual, name), name


def test_the_example_script_reaches_every_kind_of_event():
    *_, game = play_script(EVERY_EVENT)
    # These need other options or another end, and have tests of their own.
    elsewhere = {events.MissionDealt, events.Neutral, events.Covered, events.NobodyWon}
    assert {*elsewhere, *map(type, game.events)} == set(events.Event.__args__)
