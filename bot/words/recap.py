"""Summarises what has happened since a player's last turn."""

from collections import Counter
from collections.abc import Iterator, Sequence

from bot.words.plain import Names, joined, listing, semicolons
from engine import events as ev
from engine.board import Seat
from engine.events import Event
from engine.options import Sets
from engine.translation import _, ngettext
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
        _("Your armies took {territories}.").format(territories=listing(taken)) if taken else "",
        *_teammates(view, names, events),
        _trades(view, names, events),
        _departures(names, events),
    ]
    heading = _("**Since your last turn**") if view.round > 1 else _("**Since the start**")
    return [heading, *(f"- {line}" for line in told if line)]


def _teammates(view: View, names: Names, events: Sequence[Event]) -> Iterator[str]:
    conquests = _conquests(events)
    for mate in (each for each in view.team_of(view.seat) if each != view.seat):
        lost = [r.target for r in conquests if r.defender == mate != view.owner[r.target]]
        taken = [r.target for r in conquests if r.seat == mate == view.owner[r.target]]
        for places, told in (
            (lost, _("Your teammate {name} lost {territories}.")),
            (taken, _("Your teammate {name} took {territories}.")),
        ):
            if places:
                listed = listing(map(names.territory, dict.fromkeys(places)), most=3)
                yield told.format(name=names.seat(mate), territories=listed)


def _losses(names: Names, lost: dict[str, Seat]) -> str:
    if not lost:
        return ""
    shares = []
    for taker in dict.fromkeys(lost.values()):
        taken = [names.territory(each) for each in lost if lost[each] == taker]
        share = (
            # Translators: an item of "You lost {losses}."
            _("{territories} to {name}")
            if len(lost) <= NAMED_LOSSES
            # Translators: an item of "You lost {losses}."
            else ngettext(
                "{count} territory to {name}", "{count} territories to {name}", len(taken)
            )
        )
        shares.append(
            share.format(territories=listing(taken), count=len(taken), name=names.seat(taker))
        )
    return _("You lost {losses}.").format(losses=semicolons(shares))


def _held(names: Names, seat: Seat, events: Sequence[Event]) -> str:
    rolls = (each for each in events if isinstance(each, ev.Rolled) and each.defender == seat)
    attacked = dict.fromkeys(names.territory(roll.target) for roll in rolls)
    return (
        _("Attacked, and still yours: {territories}.").format(territories=listing(attacked, most=3))
        if attacked
        else _("Nobody attacked you.")
    )


def _broken(view: View, names: Names, seat: Seat, lost: dict[str, Seat]) -> str:
    broken = [
        f"{names.region(region.id)} (+{region.bonus})"
        for region in view.board.regions.values()
        if not lost.keys().isdisjoint(members := view.board.members[region.id])
        and all(each in lost or view.owner[each] == seat for each in members)
    ]
    regions = listing(broken, most=3, last="or")
    return regions and _("You no longer hold all of {regions}.").format(regions=regions)


def _trades(view: View, names: Names, events: Sequence[Event]) -> str:
    armies: Counter[Seat] = Counter()
    for each in events:
        if isinstance(each, ev.Traded):
            armies[each.seat] += each.armies
    if not armies:
        return ""
    # Translators: an item of "Sets traded: {trades}."
    trade = _("{name} for {armies}")
    traded = listing(
        trade.format(name=names.seat(seat), armies=total) for seat, total in armies.items()
    )
    rising = view.options.sets is Sets.RISING
    following = _("The next pays {armies}.").format(armies=view.next_set_value) if rising else ""
    return joined(_("Sets traded: {trades}.").format(trades=traded), following)


def _departures(names: Names, events: Sequence[Event]) -> str:
    return " ".join(
        _("{loser} is out, beaten by {name}.").format(
            loser=names.seat(each.seat), name=names.seat(each.by)
        )
        if isinstance(each, ev.Eliminated)
        else _("{name} left the game.").format(name=names.seat(each.seat))
        for each in events
        if isinstance(each, ev.Eliminated | ev.Resigned)
    )
