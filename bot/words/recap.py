"""Summarises what has happened since a player's last turn."""

from collections import Counter
from collections.abc import Sequence

from bot.words.plain import Names, count, listing
from engine import events as ev
from engine.board import Seat
from engine.events import Event
from engine.options import Sets
from engine.view import View

NAMED_LOSSES = 6


def losses(view: View, events: Sequence[Event]) -> dict[str, Seat]:
    """The territories that the seat on turn has lost and not regained, with who took each."""
    return {
        roll.target: roll.seat
        for roll in _conquests(events)
        if roll.defender == view.seat != view.owner[roll.target]
    }


def _conquests(events: Sequence[Event]) -> list[ev.Rolled]:
    return [each for each in events if isinstance(each, ev.Rolled) and each.fell]


def lines(view: View, events: Sequence[Event]) -> list[str]:
    """The recap for the seat on turn."""
    if not any(isinstance(each, ev.TurnEnded) for each in events):
        return []
    names, seat, lost = Names(view), view.seat, losses(view, events)
    taken = dict.fromkeys(
        names.territory(each.target) for each in _conquests(events) if each.seat == seat
    )
    told = [
        _losses(names, lost) or _held(names, seat, events),
        _broken(view, names, seat, lost),
        f"Your armies took {listing(taken)}." if taken else "",
        _trades(view, names, events),
        _departures(names, events),
    ]
    heading = "**Since your last turn**" if view.round > 1 else "**Since the start**"
    return [heading, *(f"- {line}" for line in told if line)]


def _losses(names: Names, lost: dict[str, Seat]) -> str:
    if not lost:
        return ""
    shares = []
    for taker in dict.fromkeys(lost.values()):
        taken = [names.territory(each) for each in lost if lost[each] == taker]
        what = listing(taken) if len(lost) <= NAMED_LOSSES else count(len(taken), "territory")
        shares.append(f"{what} to {names.seat(taker)}")
    return f"You lost {'; '.join(shares)}."


def _held(names: Names, seat: Seat, events: Sequence[Event]) -> str:
    rolls = (each for each in events if isinstance(each, ev.Rolled) and each.defender == seat)
    attacked = dict.fromkeys(names.territory(roll.target) for roll in rolls)
    return (
        f"Attacked, and still yours: {listing(attacked, most=3)}."
        if attacked
        else "Nobody attacked you."
    )


def _broken(view: View, names: Names, seat: Seat, lost: dict[str, Seat]) -> str:
    broken = [
        f"{names.region(region.id)} (+{region.bonus})"
        for region in view.board.regions.values()
        if not lost.keys().isdisjoint(members := view.board.members[region.id])
        and all(each in lost or view.owner[each] == seat for each in members)
    ]
    return f"You no longer hold all of {listing(broken, most=3, last='or')}." if broken else ""


def _trades(view: View, names: Names, events: Sequence[Event]) -> str:
    armies: Counter[Seat] = Counter()
    for each in events:
        if isinstance(each, ev.Traded):
            armies[each.seat] += each.armies
    traded = listing(f"{names.seat(seat)} for {total}" for seat, total in armies.items())
    rising = view.options.sets is Sets.RISING
    following = f" The next pays {view.next_set_value}." if rising else ""
    return f"Sets traded: {traded}.{following}" if armies else ""


def _departures(names: Names, events: Sequence[Event]) -> str:
    return " ".join(
        f"{names.seat(each.seat)} is out, beaten by {names.seat(each.by)}."
        if isinstance(each, ev.Eliminated)
        else f"{names.seat(each.seat)} left the game."
        for each in events
        if isinstance(each, ev.Eliminated | ev.Resigned)
    )
