"""Events as sentences: move by move for the board and the log, in brief for summaries."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from itertools import groupby
from typing import TypeVar

from bot.words import cards
from bot.words.plain import Names, count, listing
from engine import events as ev
from engine.absence import MISSES_ALLOWED
from engine.board import Seat
from engine.events import Event

E = TypeVar("E", bound=Event)

LOG_HEADING = "### What has happened"
LOG_EMPTY = "Nothing yet."
LOG_IN_FOG = "-# Moves that the fog hid from you are left out until the game ends."
SHORTENED = "In brief. `/log` has every move."
_IN_A_TURN = (
    ev.TimedOut
    | ev.Traded
    | ev.Placed
    | ev.Rolled
    | ev.Eliminated
    | ev.Fortified
    | ev.Drew
    | ev.TurnEnded
)


def in_detail(names: Names, events: Sequence[Event], *, fogged: Container[Seat] = ()) -> list[str]:
    """A line for each move. The rolls of one battle, and a run of placements, make one line.

    `fogged` are the seats of whose moves the events may hold only some.
    """
    lines = []
    names = names.before(events)
    for _, group in groupby(enumerate(events), key=_line_key):
        run = [event for _, event in group]
        names = names.after(run)
        if rolls := _only(ev.Rolled, run):
            lines.append(_battle(names, rolls))
        elif placed := _only(ev.Placed, run):
            seat = placed[0].seat
            where = _placements(names, placed, partial=seat in fogged)
            lines.append(f"{names.actor(seat)} placed {where}.")
        elif line := _single(names, run[0]):
            lines.append(line)
    return lines


def log(
    names: Names, events: Sequence[Event], *, dealt: bool, fogged: Container[Seat] = ()
) -> list[str]:
    """The whole game, under a heading for each round."""
    events = ev.standing(events)
    rounds: dict[int, list[Event]] = {0: []}
    current = rounds[0]
    for event in events:
        if isinstance(event, ev.TurnBegan):
            current = rounds.setdefault(event.round or 0, [])
        if not (dealt and isinstance(event, ev.Claimed)):
            current.append(event)
    lines = ["The territories were dealt at random."] if dealt else []
    names = names.before(events)
    for number, played in rounds.items():
        if number:
            lines.append(f"**Round {number}**")
        lines += in_detail(names, played, fogged=fogged)
        names = names.after(played)
    return lines


def in_brief(names: Names, events: Sequence[Event], *, fogged: Container[Seat] = ()) -> list[str]:
    """A line for each seat that played, however many turns that was.

    Whoever moved last comes last, so a seat's line is above the one that knocks it out.
    """
    by_seat: dict[Seat, list[Event]] = {}
    for event in ev.standing(events):
        if isinstance(event, _IN_A_TURN):
            actor = event.by if isinstance(event, ev.Eliminated) else event.seat
            by_seat[actor] = by_seat.pop(actor, [])
            by_seat[actor].append(event)
    lines = []
    for seat, own in by_seat.items():
        phrases = ", ".join(_phrases(names, own, partial=seat in fogged))
        turns = 1 + len(_only(ev.TurnEnded, own[:-1]))
        if turns == 1:
            lines.append(f"{names.actor(seat)} {phrases or 'ended the turn'}.")
        elif phrases:
            lines.append(f"{names.actor(seat)}, over {turns} turns, {phrases}.")
        else:
            lines.append(f"{names.actor(seat)} played {turns} turns.")
    return lines


def earlier_moves(number: int) -> str:
    return f"`/log` has {count(number, 'earlier move')}."


def no_move(names: Names, seat: Seat) -> str:
    return f"{names.actor(seat)} made no move."


def _only(kind: type[E], events: Sequence[Event]) -> list[E]:
    return [event for event in events if isinstance(event, kind)]


def _line_key(numbered: tuple[int, Event]) -> object:
    number, event = numbered
    if isinstance(event, ev.Rolled):
        return event.source, event.target
    return (event.seat,) if isinstance(event, ev.Placed) else number


def _counted(number: int, noun: str, *, partial: bool) -> str:
    return f"{count(number, noun)} in sight" if partial else count(number, noun)


def _placements(names: Names, placed: Sequence[ev.Placed], most: int = 4, *, partial: bool) -> str:
    totals: Counter[str] = Counter()
    for event in placed:
        totals[event.territory] += event.armies
    if len(totals) > most:
        where = _counted(len(totals), "territory", partial=partial)
        return f"{count(totals.total(), 'army')} on {where}"
    return listing(f"{armies} on {names.territory(each)}" for each, armies in totals.items())


def _battle(names: Names, rolls: Sequence[ev.Rolled]) -> str:
    last = rolls[-1]
    source, target = names.territory(last.source), names.territory(last.target)
    attacker, defender = names.seat(last.seat), names.seat(last.defender)
    lost, killed = (sum(side) for side in zip(*(roll.losses for roll in rolls), strict=True))
    outcome = (
        f"took {target} from {defender}, out of {source}"
        if last.fell
        else f"attacked {target} from {source}, and it held"
    )
    faces = " against ".join(names.dice(each) for each in (last.attack, last.defence))
    dice = faces if len(rolls) == 1 else f"{len(rolls)} rolls, the last {faces}"
    return (
        f"{names.actor(last.seat)} {outcome}. 🎲 {dice}: "
        + listing(
            f"{who} lost {count(armies, 'army')}"
            for who, armies in ((attacker, lost), (defender, killed))
            if armies
        )
        + "."
    )


def _single(names: Names, event: Event) -> str | None:
    who = names.actor(event.seat)
    match event:
        case ev.Claimed():
            return f"{who} claimed {names.territory(event.territory)}."
        case ev.Capital():
            return f"{who} has a capital: {names.territory(event.territory)}."
        case ev.TurnBegan(armies=int(armies)):
            return f"{who} gets {count(armies, 'army')}."
        case ev.TurnBegan():
            return f"{who} begins a turn."
        case ev.Traded():
            return f"{who} {_traded(names, event)}."
        case ev.Occupied():
            return (
                f"{who} moved {count(event.armies, 'army')} into {names.territory(event.target)}."
            )
        case ev.Eliminated():
            spoils = f" and took {count(event.cards_taken, 'card')}" if event.cards_taken else ""
            return f"{names.actor(event.by)} knocked out {names.seat(event.seat)}{spoils}."
        case ev.Fortified():
            return f"{who} {_fortified(names, event)}."
        case ev.Drew():
            return f"{who} drew a card."
        case ev.Delegated():
            return f"{who} let the CPU finish their setup."
        case ev.Resigned():
            return f"{who} {'was removed' if event.removed else 'resigned'}."
        case ev.TimedOut():
            return f"{who} {_timed_out(event)}."
        case ev.Returned():
            return f"{who} is back."
        case ev.TookOver():
            return f"{who} took over from {names.text(event.replaces)}."
        case ev.Undone():
            taken, place = count(event.armies, "army"), names.territory(event.territory)
            return f"{who} took back {taken} from {place}."
        case ev.Won():
            return f"{who} won."
        case _:
            return None


def _traded(names: Names, event: ev.Traded) -> str:
    trade = f"traded {cards.cards(names, event.cards)} for {count(event.armies, 'army')}"
    bonus = names.options.preset.territory_bonus
    extras = listing(f"{bonus} more on {names.territory(each)}" for each in event.bonus)
    return f"{trade}, with {extras}" if extras else trade


def _fortified(names: Names, event: ev.Fortified) -> str:
    source, target = names.territory(event.source), names.territory(event.target)
    return f"moved {event.armies} from {source} to {target}"


def _timed_out(event: ev.TimedOut) -> str:
    if not event.missed:
        return "ran out of time"
    tally = f" of {MISSES_ALLOWED}" if event.missed <= MISSES_ALLOWED else ""
    return f"ran out of time (missed turn {event.missed}{tally})"


def _phrases(names: Names, events: Sequence[Event], *, partial: bool) -> Iterator[str]:
    yield from map(_timed_out, _only(ev.TimedOut, events)[-1:])
    if trades := _only(ev.Traded, events):
        sets = "a set" if len(trades) == 1 else count(len(trades), "set")
        yield f"traded {sets} for {sum(trade.armies for trade in trades)}"
    rolls = _only(ev.Rolled, events)
    if taken := [roll for roll in rolls if roll.fell]:
        yield f"took {_conquests(names, taken, partial=partial)}"
    elif rolls:
        targets = dict.fromkeys(names.territory(roll.target) for roll in rolls)
        yield f"failed to take {listing(targets, most=3, last='or')}"
    elif placed := _only(ev.Placed, events):
        yield f"placed {_placements(names, placed, most=2, partial=partial)}"
    if lost := sum(roll.losses[0] for roll in rolls):
        yield f"lost {_counted(lost, 'army', partial=partial)}"
    if beaten := _only(ev.Eliminated, events):
        yield f"knocked out {listing(names.seat(event.seat) for event in beaten)}"
    if len(moves := _only(ev.Fortified, events)) == 1:
        yield _fortified(names, moves[0])
    if drawn := len(_only(ev.Drew, events)):
        yield f"drew {'a card' if drawn == 1 else count(drawn, 'card')}"


def _conquests(names: Names, taken: Sequence[ev.Rolled], *, partial: bool) -> str:
    by_loser: dict[Seat | None, list[str]] = {}
    for roll in taken:
        by_loser.setdefault(roll.defender, []).append(names.territory(roll.target))
    if len(taken) > 5:
        shares = listing(f"{len(lost)} from {names.seat(seat)}" for seat, lost in by_loser.items())
        whose = f" ({shares})" if len(by_loser) > 1 else f" from {names.seat(taken[0].defender)}"
        return _counted(len(taken), "territory", partial=partial) + whose
    return ", ".join(
        f"{listing(dict.fromkeys(lost))} from {names.seat(seat)}" for seat, lost in by_loser.items()
    )
