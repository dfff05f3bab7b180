"""Splits a record into turns, each with the chances before and after it."""

from dataclasses import dataclass, replace

from engine import events as ev
from engine.cards import WILD, Card
from engine.events import Event, Victory
from engine.prospects import win_chances
from engine.record import Record
from engine.record.recount import positions
from engine.record.timeline import copy_of
from engine.view import View

Chances = tuple[float, ...]
"""By seat."""
OFF_THE_BOARD = (Victory.CONCEDED, Victory.FORFEIT, Victory.AWARDED)
"""No move led to these, so the review ends with the position as it stood."""


@dataclass(frozen=True, slots=True)
class Turn:
    number: int
    """From 1."""
    start: View
    """With nothing hidden but the hands."""
    hands: tuple[tuple[Card, ...], ...]
    events: tuple[Event, ...]
    """Those after its `TurnBegan`."""
    end: View
    """As the next turn began."""
    before: Chances
    after: Chances


def turns_of(record: Record) -> list[Turn]:
    events = tuple(each for each in record.events if not _ends_off_the_board(each))
    hands: list[list[Card]] = [[] for _ in record.seats]
    marks = []
    for index, position in enumerate(positions(replace(record, events=events))):
        if index and isinstance(events[index - 1], ev.TurnBegan):
            marks.append((index, copy_of(position), tuple(map(tuple, hands))))
        if index < len(events):
            _follow_cards(hands, events[index])
    if not marks:
        return []
    stops = [(index - 1, start) for index, start, _ in marks[1:]] + [(len(events), position)]
    turns, before = list[Turn](), tuple(win_chances(marks[0][1]))
    for (first, start, held), (last, end) in zip(marks, stops, strict=True):
        after = tuple(win_chances(end))
        turns.append(Turn(len(turns) + 1, start, held, events[first:last], end, before, after))
        before = after
    return turns


def _ends_off_the_board(event: Event) -> bool:
    return isinstance(event, ev.Won | ev.NobodyWon) and event.reason in OFF_THE_BOARD


def _follow_cards(hands: list[list[Card]], event: Event) -> None:
    match event:
        case ev.Drew():
            hands[event.seat].append(event.card or WILD)
        case ev.Traded():
            hand = hands[event.seat]
            # Only `verify` checks that the seat held these very cards.
            for card in event.cards[: len(hand)]:
                hand.remove(card if card in hand else hand[0])
        case ev.Eliminated():
            hands[event.by], hands[event.seat] = hands[event.by] + hands[event.seat], []
