"""Turns events into steps that the page can show one by one, without knowing any rule."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import Any

from bot.words import story
from bot.words.plain import Names
from engine import events as ev
from engine.board import Seat
from engine.events import Event, event_to_json, standing
from engine.view import View

ROLLS_SHOWN = 3
_KEYS_SHOWN = ("type", "seat", "round", "territory", "from", "to", "fell")
Holding = tuple[Seat | None, int]


def replay(view: View, events: Sequence[Event]) -> dict[str, Any]:
    """The events must be as the viewer may know them, and run up to the view.

    Earlier positions are worked out backwards from the view, so they hold no further secret.
    """
    runs = [list(run) for _, run in groupby(standing(events), _battle_of)]
    holdings: dict[str, Holding] = {}
    steps: list[dict[str, Any]] = []
    names = Names(view, markdown=False)
    for run in reversed(runs):
        gains = _gains(view, run)
        after = {
            each: holdings.get(each, (view.owner[each], view.armies[each]))
            for each in gains
            if each not in view.hidden
        }
        for territory, (owner, armies) in after.items():
            before = max(0, armies - gains[territory])
            holdings[territory] = _owner_before(run[-1], territory, owner), before
        names = names.before(run)
        steps.append(_step(run) | {"text": " ".join(story.in_detail(names, run)), "after": after})
    steps.reverse()
    round_number = _first_round(view, events)
    for step in steps:
        round_number = step["round"] = step.get("round") or round_number
    return {"before": holdings, "steps": steps}


def _battle_of(event: Event) -> object:
    """The same for the rolls of one battle, and different for all other events."""
    return (event.source, event.target) if isinstance(event, ev.Rolled) else object()


def _first_round(view: View, events: Sequence[Event]) -> int:
    """Of the events before the first turn that begins among them."""
    began = next((each for each in events if isinstance(each, ev.TurnBegan)), None)
    if began is None or began.round is None:
        return view.round
    return began.round - (began.seat <= events[0].seat and began is not events[0])


def _gains(view: View, run: list[Event]) -> Counter[str]:
    """The change in each territory's armies."""
    gains: Counter[str] = Counter()
    for event in run:
        match event:
            case ev.Claimed():
                gains[event.territory] += 1
            case ev.Placed() | ev.Neutral():
                gains[event.territory] += event.armies
            case ev.Traded():
                gains.update(dict.fromkeys(event.bonus, view.options.preset.territory_bonus))
            case ev.Rolled():
                gains.subtract(dict(zip((event.source, event.target), event.losses, strict=True)))
            case ev.Occupied() | ev.Fortified():
                gains.update({event.source: -event.armies, event.target: event.armies})
    return gains


def _owner_before(event: Event, territory: str, owner: Seat | None) -> Seat | None:
    if isinstance(event, ev.Rolled) and event.fell and territory == event.target:
        return event.defender
    return None if isinstance(event, ev.Claimed | ev.Neutral) else owner


def _step(run: list[Event]) -> dict[str, Any]:
    data = event_to_json(run[-1]) | {"seat": run[-1].seat}
    step = {key: data[key] for key in _KEYS_SHOWN if key in data}
    if rolls := [each for each in run[-ROLLS_SHOWN:] if isinstance(each, ev.Rolled)]:
        step["rolls"] = [{"attack": each.attack, "defence": each.defence} for each in rolls]
    return step
