"""Events as sentences: move by move for the board and the log, in brief for summaries."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from itertools import groupby
from typing import TypeVar

from bot.words import cards, variants
from bot.words.constants import translate_constants
from bot.words.plain import Names, commas, listing
from engine import events as ev
from engine.board import NEUTRAL, Seat
from engine.events import Event
from engine.translation import N_, NN_, _, ngettext, pgettext

E = TypeVar("E", bound=Event)

LOG_HEADING = N_("### What has happened")
LOG_EMPTY = N_("Nothing yet.")
LOG_IN_FOG = N_("-# Moves that the fog hid from you are left out until the game ends.")
SHORTENED = N_("In brief. `/log` has every move.")
_MANY_TAKEN = {
    # Translators: these four are deeds.
    (False, False): NN_(
        "took {count} territory from {loser}", "took {count} territories from {loser}"
    ),
    (False, True): NN_(
        "took {count} territory in sight from {loser}",
        "took {count} territories in sight from {loser}",
    ),
    (True, False): NN_(
        "took {count} territory ({conquests})", "took {count} territories ({conquests})"
    ),
    (True, True): NN_(
        "took {count} territory in sight ({conquests})",
        "took {count} territories in sight ({conquests})",
    ),
}
"""By whether the losers are listed, and whether fog may hide more."""
_IN_A_TURN = (
    ev.TimedOut
    | ev.Covered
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
    for _key, group in groupby(enumerate(events), key=_line_key):
        run = [event for _at, event in group]
        names = names.after(run)
        if rolls := _only(ev.Rolled, run):
            lines.append(_battle(names, rolls))
        elif placed := _only(ev.Placed, run):
            seat = placed[0].seat
            deed = _placed(names, placed, partial=seat in fogged)
            lines.append(_did(names.actor(seat), deed))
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
    lines = [_("The territories were dealt at random.")] if dealt else []
    if neutral := [names.territory(each.territory) for each in _only(ev.Neutral, events)]:
        lines.append(_("Neutral at the start: {territories}.").format(territories=listing(neutral)))
    names = names.before(events)
    for number, played in rounds.items():
        if number:
            lines.append(_("**Round {round}**").format(round=number))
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
            lines.append(_did(names.actor(seat), phrases or pgettext("deed", "ended the turn")))
            continue
        said = (
            ngettext(
                "{name}, over {count} turn, {deeds}.", "{name}, over {count} turns, {deeds}.", turns
            )
            if phrases
            else ngettext("{name} played {count} turn.", "{name} played {count} turns.", turns)
        )
        lines.append(said.format(name=names.actor(seat), count=turns, deeds=phrases))
    return lines


def earlier_moves(number: int) -> str:
    return ngettext(
        "`/log` has {count} earlier move.", "`/log` has {count} earlier moves.", number
    ).format(count=number)


def no_move(names: Names, seat: Seat) -> str:
    return _("{name} made no move.").format(name=names.actor(seat))


def _did(name: str, deeds: str) -> str:
    # Translators: {deeds} lists what a player did, such as "took Ohio from Bob, drew a card".
    # Each deed is a whole clause. The player's gender is unknown: the present tense may help.
    return _("{name} {deeds}.").format(name=name, deeds=deeds)


def _placed(names: Names, placed: Sequence[ev.Placed], most: int = 4, *, partial: bool) -> str:
    totals: Counter[str] = Counter()
    for event in placed:
        totals[event.territory] += event.armies
    if len(totals) <= most:
        # Translators: one item of {placements}.
        one = _("{armies} on {territory}")
        where = listing(
            one.format(armies=armies, territory=names.territory(each))
            for each, armies in totals.items()
        )
        return pgettext("deed", "placed {placements}").format(placements=where)
    where = (
        ngettext("on {count} territory in sight", "on {count} territories in sight", len(totals))
        if partial
        else ngettext("on {count} territory", "on {count} territories", len(totals))
    ).format(count=len(totals))
    # Translators: a deed. {where} is "on {count} territories".
    return ngettext(
        "placed {count} army {where}", "placed {count} armies {where}", totals.total()
    ).format(count=totals.total(), where=where)


def _only(kind: type[E], events: Sequence[Event]) -> list[E]:
    return [event for event in events if isinstance(event, kind)]


def _line_key(numbered: tuple[int, Event]) -> object:
    number, event = numbered
    if isinstance(event, ev.Rolled):
        return event.source, event.target
    return (event.seat,) if isinstance(event, ev.Placed) else number


def _battle(names: Names, rolls: Sequence[ev.Rolled]) -> str:
    last = rolls[-1]
    lost, killed = (sum(side) for side in zip(*(roll.losses for roll in rolls), strict=True))
    if not last.fell:
        said = _("{name} attacked {target} from {source}, and it held.")
    elif last.defender == NEUTRAL:
        # Translators: here and below, the neutrals are the armies that belong to nobody.
        said = _("{name} took {target} from the neutrals, out of {source}.")
    else:
        said = _("{name} took {target} from {defender}, out of {source}.")
    outcome = said.format(
        name=names.actor(last.seat),
        target=names.territory(last.target),
        source=names.territory(last.source),
        defender=names.seat(last.defender),
    )
    losses = listing(
        _lost(names, seat, armies)
        for seat, armies in ((last.seat, lost), (last.defender, killed))
        if armies
    )
    dice = (
        # Translators: {attack} and {defence} are the dice, such as "6 4 1".
        _("🎲 {attack} against {defence}: {losses}.")
        if len(rolls) == 1
        else ngettext(
            "🎲 {count} roll, the last {attack} against {defence}: {losses}.",
            "🎲 {count} rolls, the last {attack} against {defence}: {losses}.",
            len(rolls),
        )
    ).format(
        count=len(rolls),
        attack=names.dice(last.attack),
        defence=names.dice(last.defence),
        losses=losses,
    )
    return f"{outcome} {dice}"


def _lost(names: Names, seat: Seat | None, armies: int) -> str:
    said = (
        # Translators: one item of {losses} after a roll.
        ngettext("the neutrals lost {count} army", "the neutrals lost {count} armies", armies)
        if seat == NEUTRAL
        # Translators: one item of {losses} after a roll.
        else ngettext("{name} lost {count} army", "{name} lost {count} armies", armies)
    )
    return said.format(name=names.seat(seat), count=armies)


def _single(names: Names, event: Event) -> str | None:
    who = names.actor(event.seat)
    match event:
        case ev.Claimed():
            return _("{name} claimed {territory}.").format(
                name=who, territory=names.territory(event.territory)
            )
        case ev.Capital():
            return _("{name} has a capital: {territory}.").format(
                name=who, territory=names.territory(event.territory)
            )
        case ev.TurnBegan(armies=int(armies)):
            return ngettext(
                "{name} gets {count} army.", "{name} gets {count} armies.", armies
            ).format(name=who, count=armies)
        case ev.TurnBegan():
            return _("{name} begins a turn.").format(name=who)
        case ev.Traded():
            return _traded(names, event)
        case ev.Occupied():
            return ngettext(
                "{name} moved {count} army into {target}.",
                "{name} moved {count} armies into {target}.",
                event.armies,
            ).format(name=who, count=event.armies, target=names.territory(event.target))
        case ev.Eliminated():
            taken = event.cards_taken
            said = (
                ngettext(
                    "{name} knocked out {loser} and took {count} card.",
                    "{name} knocked out {loser} and took {count} cards.",
                    taken,
                )
                if taken
                else _("{name} knocked out {loser}.")
            )
            return said.format(
                name=names.actor(event.by), loser=names.seat(event.seat), count=taken
            )
        case ev.Fortified():
            return _did(who, _fortified(names, event))
        case ev.Drew():
            return _("{name} drew a card.").format(name=who)
        case ev.Delegated():
            return _("{name} let the CPU finish their setup.").format(name=who)
        case ev.Covered():
            return _("{name} is away, so a CPU plays this turn.").format(name=who)
        case ev.Resigned():
            said = _("{name} was removed.") if event.removed else _("{name} resigned.")
            return said.format(name=who)
        case ev.TimedOut():
            return _did(who, _timed_out(names, event))
        case ev.Returned():
            return _("{name} is back.").format(name=who)
        case ev.TookOver():
            return _("{name} took over from {owner}.").format(
                name=who, owner=names.text(event.replaces)
            )
        case ev.Undone():
            return ngettext(
                "{name} took back {count} army from {territory}.",
                "{name} took back {count} armies from {territory}.",
                event.armies,
            ).format(name=who, count=event.armies, territory=names.territory(event.territory))
        case ev.NobodyWon():
            return _("Nobody won.")
        case ev.Won() if names.options.teams:
            # Translators: {team} is such as "Team A".
            return _("{team} won.").format(team=variants.team(names.options, event.seat))
        case ev.Won():
            return _("{name} won.").format(name=who)
        case _:
            return None


def _traded(names: Names, event: ev.Traded) -> str:
    bonus = names.options.preset.territory_bonus
    extras = listing(
        _("{armies} more on {territory}").format(armies=bonus, territory=names.territory(each))
        for each in event.bonus
    )
    said = (
        # Translators: {extras} is such as "2 more on Ohio".
        ngettext(
            "{name} traded {cards} for {count} army, with {extras}.",
            "{name} traded {cards} for {count} armies, with {extras}.",
            event.armies,
        )
        if extras
        else ngettext(
            "{name} traded {cards} for {count} army.",
            "{name} traded {cards} for {count} armies.",
            event.armies,
        )
    )
    return said.format(
        name=names.actor(event.seat),
        cards=cards.cards(names, event.cards),
        count=event.armies,
        extras=extras,
    )


def _fortified(names: Names, event: ev.Fortified) -> str:
    return pgettext("deed", "moved {armies} from {source} to {target}").format(
        armies=event.armies,
        source=names.territory(event.source),
        target=names.territory(event.target),
    )


def _timed_out(names: Names, event: ev.TimedOut) -> str:
    if not event.missed:
        return pgettext("deed", "ran out of time")
    said = (
        pgettext("deed", "ran out of time (missed turn {number} of {misses})")
        if event.missed <= names.misses_allowed
        else pgettext("deed", "ran out of time (missed turn {number})")
    )
    return said.format(number=event.missed, misses=names.misses_allowed)


def _phrases(names: Names, events: Sequence[Event], *, partial: bool) -> Iterator[str]:
    yield from (_timed_out(names, each) for each in _only(ev.TimedOut, events)[-1:])
    if _only(ev.Covered, events):
        yield pgettext("deed", "let a CPU play while away")
    if trades := _only(ev.Traded, events):
        # Translators: a deed.
        said = ngettext(
            "traded a set for {armies}", "traded {count} sets for {armies}", len(trades)
        )
        yield said.format(count=len(trades), armies=sum(trade.armies for trade in trades))
    rolls = _only(ev.Rolled, events)
    if taken := [roll for roll in rolls if roll.fell]:
        yield _conquests(names, taken, partial=partial)
    elif rolls:
        targets = dict.fromkeys(names.territory(roll.target) for roll in rolls)
        yield pgettext("deed", "failed to take {territories}").format(
            territories=listing(targets, most=3, last="or")
        )
    elif placed := _only(ev.Placed, events):
        yield _placed(names, placed, most=2, partial=partial)
    if lost := sum(roll.losses[0] for roll in rolls):
        yield (
            # Translators: a deed.
            ngettext("lost {count} army in sight", "lost {count} armies in sight", lost)
            if partial
            # Translators: a deed.
            else ngettext("lost {count} army", "lost {count} armies", lost)
        ).format(count=lost)
    if beaten := _only(ev.Eliminated, events):
        yield pgettext("deed", "knocked out {names}").format(
            names=listing(names.seat(event.seat) for event in beaten)
        )
    if len(moves := _only(ev.Fortified, events)) == 1:
        yield _fortified(names, moves[0])
    if drawn := len(_only(ev.Drew, events)):
        # Translators: a deed.
        yield ngettext("drew a card", "drew {count} cards", drawn).format(count=drawn)


def _conquests(names: Names, taken: Sequence[ev.Rolled], *, partial: bool) -> str:
    by_loser: dict[Seat | None, list[str]] = {}
    for roll in taken:
        by_loser.setdefault(roll.defender, []).append(names.territory(roll.target))
    total = len(taken)
    if total <= 5:
        # A clause for each loser, so that it is plain whose land was whose.
        return commas(
            (
                pgettext("deed", "took {territories} from the neutrals")
                if seat == NEUTRAL
                else pgettext("deed", "took {territories} from {loser}")
            ).format(territories=listing(dict.fromkeys(lost)), loser=names.seat(seat))
            for seat, lost in by_loser.items()
        )
    shares = listing(
        # Translators: one item of {conquests}. {taken} is a number of territories.
        (_("{taken} from the neutrals") if seat == NEUTRAL else _("{taken} from {loser}")).format(
            taken=len(lost), loser=names.seat(seat)
        )
        for seat, lost in by_loser.items()
    )
    said = _MANY_TAKEN[len(by_loser) > 1 or NEUTRAL in by_loser, partial]
    return said.format(count=total, conquests=shares, loser=names.seat(taken[0].defender))


translate_constants(__name__)
