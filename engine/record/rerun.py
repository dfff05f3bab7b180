"""Playing a record again from its seed, through the rules."""

import json
from collections import deque
from dataclasses import replace

from engine import actions, events
from engine.actions import Action
from engine.chance import seed_hash
from engine.events import Event, event_to_json
from engine.play import play
from engine.record.checks import RecordError
from engine.record.document import Record
from engine.refusal import Refusal
from engine.setup import start
from engine.state import State


def replay(record: Record) -> State:
    """The state after the last event. A RecordError names the first event that does not fit."""
    if record.seed is None:
        raise RecordError("the record has no seed, which is revealed only when the game ends")
    if seed_hash(record.seed) != record.seed_hash.lower():
        raise RecordError("the seed is not the one that seed_hash promised")
    state, opening = start(
        record.board, record.options, record.seats, record.seed, forfeit_after=record.forfeit_after
    )
    due = deque(opening)
    for index, event in enumerate(record.events):
        try:
            _follow(state, event, due)
        except Refusal as refusal:
            cause = f"the rules refuse it ({refusal.reason.replace('_', ' ')})"
            raise record.misfit(index, cause) from refusal
        if not due:
            raise record.misfit(index, "no move leads to it")
        expected = due.popleft()
        if not _agree(event, expected):
            raise record.misfit(index, f"the seed and the rules give {_as_text(expected)}")
    for missing in due:
        if not isinstance(missing, events.TurnEnded):
            raise RecordError(f"the record stops in mid-move, before {_as_text(missing)}")
    return state


def _as_text(event: Event) -> str:
    return json.dumps(event_to_json(event))


def _follow(state: State, event: Event, due: deque[Event]) -> None:
    """Plays the action behind the event, unless an earlier action already caused it."""
    if not due and (action := _action_behind(event)):
        # Whoever ends a turn is not named by the turn_began or won that follows.
        passing = isinstance(action, actions.EndTurn) and isinstance(
            event, events.TurnBegan | events.Won | events.NobodyWon
        )
        due += play(state, state.seat if passing else event.seat, action)
    # A record may leave out turn_ended, which the format does not require.
    if due and isinstance(due[0], events.TurnEnded) and not isinstance(event, events.TurnEnded):
        due.popleft()


def _action_behind(event: Event) -> Action | None:
    match event:
        case events.Claimed():
            return actions.Place(event.territory)
        case events.Placed():
            return actions.Place(event.territory, event.armies)
        case events.Traded():
            return actions.Trade(event.cards)
        case events.Rolled():
            return actions.Attack(event.source, event.target, len(event.attack))
        case events.Occupied():
            return actions.Occupy(event.armies)
        case events.Fortified():
            return actions.Fortify(event.source, event.target, event.armies)
        case events.Won(reason=events.Victory.CONCEDED):
            return actions.WinByConcession()
        case events.Won(reason=events.Victory.AWARDED):
            return actions.WinByAward()
        case events.Drew() | events.TurnEnded() | events.TurnBegan():
            return actions.EndTurn()
        case events.Won() | events.NobodyWon():
            return actions.EndTurn()
        case events.Delegated():
            return actions.Delegate()
        case events.Covered():
            return actions.Cover()
        case events.Resigned():
            return actions.Resign(event.removed)
        case events.TimedOut():
            return actions.TimeOut(moved=not event.missed)
        case events.Returned():
            return actions.ComeBack()
        case events.TookOver():
            return actions.TakeOver(event.name)
    return None


def _agree(recorded: Event, expected: Event) -> bool:
    """Whether the events match. Optional keys count only if the record has them."""
    match recorded, expected:
        case events.TurnBegan(round=None), events.TurnBegan():
            return recorded == replace(expected, round=None)
        case events.Rolled(defender=None), events.Rolled():
            return recorded == replace(
                expected, defender=None, fell=recorded.fell and expected.fell
            )
        case events.Eliminated(cards_taken=0), events.Eliminated():
            return recorded == replace(expected, cards_taken=0)
        case events.TookOver(), events.TookOver():
            # The record's seats carry their last names, so the earlier one is known only here.
            return recorded == replace(expected, replaces=recorded.replaces)
    return recorded == expected
