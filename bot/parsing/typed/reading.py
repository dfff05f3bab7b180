"""Parses a line into orders. The whole line is parsed before any of it is played."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby

from bot.parsing import lookup, move_arguments
from bot.parsing.typed.phrases import Kind, Phrase, Reading, readings
from bot.parsing.typed.steps import LONGEST_LINE, Step, Word, steps_of
from bot.tables.model.pending import Amount, Order, OrderKind
from bot.tables.rules.order_runner import ATTACKS, ENDINGS, number_for
from bot.tables.rules.queued_orders import Mistake
from bot.words import orders as words
from bot.words.input_reasons import InputReason
from engine.refusal import Reason, Refusal
from engine.view import View

_PLACEMENTS = r"(?:(?:CT?N)+N?|T?(?:NC)+N?|TN|N+)"
SHAPES: Mapping[OrderKind, str] = {
    OrderKind.PLACE: rf"{_PLACEMENTS}(?:,{_PLACEMENTS})*",
    OrderKind.ATTACK: r"(?:,?(?:T?N|FN|C))+",
    OrderKind.BLITZ: r"(?:,?(?:T?N|FN|KC))+",
    OrderKind.OCCUPY: r"T?C?(?:T?N)?|T?NC",
    OrderKind.FORTIFY: r"(?:,?(?:[TF]?N|K?C))+",
    OrderKind.DONE: "",
}

Build = Callable[[OrderKind, Reading, View, Sequence[Order]], list[Order] | None]
"""Builds orders from a reading and the earlier orders. None if it does not fit that kind."""


def read_orders(line: str, view: View) -> list[Order]:
    """Parses a line that has been through `clean`. Raises a Mistake that locates any error."""
    if len(line) > LONGEST_LINE:
        raise Refusal(InputReason.LINE_TOO_LONG, limit=LONGEST_LINE)
    read: list[Order] = []
    for step in steps_of(line, view.board):
        found = _read_step(line, step, view, read)
        if not read or read[-1].deed not in ENDINGS:
            read += found
        elif found[0].deed is not OrderKind.DONE:
            raise Mistake((step.start, step.end), Refusal(InputReason.AFTER_THE_END))
    if not read:
        raise Mistake((0, len(line)), Refusal(InputReason.NO_ORDERS))
    return read


def read_picks(line: str, view: View) -> list[str]:
    """Parses a setup line: a list of territories, with one army each unless a count is given."""
    in_hand = view.reserve[view.viewer or 0]
    picks: list[str] = []
    for order in read_orders(line, view):
        territory = order.target or ""
        if order.deed is not OrderKind.PLACE:
            raise Mistake(order.span, Refusal(InputReason.ONLY_PICKS))
        if (owner := view.owner[territory]) not in (None, view.viewer):
            raise Mistake(order.span, Refusal(Reason.NOT_YOURS, territory=territory, owner=owner))
        armies = number_for(order.amount, half=(in_hand + 1) // 2, everything=in_hand)
        if armies is not None and not 1 <= armies <= in_hand:
            raise Mistake(order.span, Refusal(Reason.PLACE_RANGE, least=1, most=in_hand))
        picks += [territory] * (armies or 1)
    return picks


def _read_step(line: str, step: Step, view: View, before: Sequence[Order]) -> list[Order]:
    span = (step.start, step.end)
    if step.verb is None and not view.in_setup:
        first = step.words[0]
        raise Mistake(
            (first.start, first.end), Refusal(InputReason.UNKNOWN_ORDER, typed=first.text)
        )
    kinds = words.VERBS[step.verb] if step.verb else (OrderKind.PLACE,)
    if kinds[0] is OrderKind.TRADE:
        return [_trade(line, step, view)]
    towards = words.AT if kinds[0] in ATTACKS else words.ONTO
    for _, alike in groupby(readings(step.words, view.board, towards), lambda each: each.cost):
        candidates = list(_interpretations(list(alike), kinds, view, before))
        if not candidates:
            continue
        reading, found = candidates[0]
        _require_names(reading, view)
        if any(_meaning(other) != _meaning(found) for _, other in candidates):
            raise Mistake(span, Refusal(InputReason.TWO_READINGS))
        return [found[0].model_copy(update={"span": span})] if len(found) == 1 else found
    raise Mistake(span, Refusal(InputReason.ORDER_SHAPE, deed=kinds[-1]))


def _interpretations(
    alike: Sequence[Reading], kinds: Sequence[OrderKind], view: View, before: Sequence[Order]
) -> Iterator[tuple[Reading, list[Order]]]:
    for reading in alike:
        for kind in kinds:
            fits = re.fullmatch(SHAPES[kind], reading.shape)
            if fits and (found := BUILDERS[kind](kind, reading, view, before)):
                yield reading, found


def _meaning(found: Sequence[Order]) -> list[object]:
    return [(each.deed, each.source, each.target, each.amount) for each in found]


def _require_names(reading: Reading, view: View) -> None:
    for name in _all(Kind.NAME, reading):
        if name.territory is None:
            if re.fullmatch(r"[+-]?\d[\d.^e/]*", name.text):
                raise Mistake(name.span, Refusal(InputReason.NOT_A_COUNT, typed=name.text))
            try:
                lookup.territory(view.board, name.text)
            except Refusal as refusal:
                raise Mistake(name.span, refusal) from None


def _all(kind: Kind, reading: Reading) -> list[Phrase]:
    return [phrase for phrase in reading.phrases if phrase.kind is kind]


def _after(kind: Kind, reading: Reading) -> list[Phrase]:
    phrases = reading.phrases
    return [phrases[at + 1] for at, each in enumerate(phrases[:-1]) if each.kind is kind]


def _only_count(reading: Reading) -> Amount:
    return next((each.amount for each in _all(Kind.COUNT, reading)), None)


def _is_filler(word: Word) -> bool:
    """The "a" of "trade a set" is one, even where it is also Spanish for "to"."""
    return not word.is_name and any(
        each in words.FILLERS for each in (word.key, lookup.fold(word.text))
    )


def _trade(line: str, step: Step, view: View) -> Order:
    span = (step.start, step.end)
    named = [each for each in step.words if not each.is_comma and not _is_filler(each)]
    try:
        cards = (
            move_arguments.cards_named(view, line[named[0].start : named[-1].end])
            if named
            else None
        )
    except Refusal as refusal:
        raise Mistake(span, refusal) from None
    return Order(deed=OrderKind.TRADE, cards=cards, span=span)


def _place(kind: OrderKind, reading: Reading, view: View, _: object) -> list[Order] | None:
    # In a list of picks, "in ky" is Indiana and Kentucky.
    if view.in_setup and re.search("(?<!C)T", reading.shape):
        return None
    placements = []
    for _comma, part in groupby(reading.phrases, lambda each: each.kind is Kind.COMMA):
        between = Reading(0, tuple(part))
        counts = iter(_all(Kind.COUNT, between))
        for name in _all(Kind.NAME, between):
            count = next(counts, None)
            ends = (*name.span, *(count.span if count else ()))
            amount, span = count.amount if count else None, (min(ends), max(ends))
            placements.append(Order(deed=kind, target=name.territory, amount=amount, span=span))
    if [each.amount for each in placements] == ["half", "half"] and not view.in_setup:
        placements[-1].amount = "all"
    return placements


def _chain(
    kind: OrderKind, reading: Reading, view: View, before: Sequence[Order]
) -> list[Order] | None:
    sources = _after(Kind.FROM, reading)
    targets = [each for each in _all(Kind.NAME, reading) if each not in sources]
    counts = _all(Kind.COUNT, reading)
    if len(sources) > 1 or not targets:
        return None
    if kind is OrderKind.ATTACK and (len(counts) > 1 or _only_count(reading) == "half"):
        return None
    if not sources and len(targets) > 1 and _is_source(targets[0], reading, view, before):
        sources.append(targets.pop(0))
    source, chain = sources[0].territory if sources else None, []
    for target in targets:
        # A count holds for the targets before it, and the last one for any after it too.
        count = next((each for each in counts if each.span > target.span), None)
        amount = count.amount if count else counts[-1].amount if counts else None
        chain.append(
            Order(
                deed=kind, source=source, target=target.territory, amount=amount, span=target.span
            )
        )
        source = target.territory
    return chain


def _is_source(first: Phrase, reading: Reading, view: View, before: Sequence[Order]) -> bool:
    """Whether the first name is the source: owned, or attacked earlier and not starting a list."""
    if first.territory is not None and view.owner[first.territory] == view.viewer:
        return True
    following = reading.phrases[reading.phrases.index(first) + 1]
    attacked = [each.target for each in before if each.deed in ATTACKS]
    return first.territory in attacked and following.kind is not Kind.COMMA


def _occupy(
    kind: OrderKind, reading: Reading, view: View, before: Sequence[Order]
) -> list[Order] | None:
    fallen = before[-1].target if before else view.move_in and view.move_in.target
    if any(each.territory != fallen for each in _all(Kind.NAME, reading)):
        return None
    return [Order(deed=kind, amount=_only_count(reading))]


def _fortify(kind: OrderKind, reading: Reading, *_: object) -> list[Order] | None:
    names, sources, targets = (
        _all(Kind.NAME, reading),
        _after(Kind.FROM, reading),
        _after(Kind.TO, reading),
    )
    if len(names) != 2 or max(map(len, (sources, targets, _all(Kind.COUNT, reading)))) > 1:
        return None
    source, target = reversed(names) if names[1] in sources or names[0] in targets else names
    order = Order(deed=kind, source=source.territory, target=target.territory)
    amount = _only_count(reading)
    if Kind.KEEP not in reading.shape or amount == "half":
        order.amount = amount
    elif isinstance(amount, int) and amount > 0:
        order.keep = amount
    else:
        return None
    return [order]


BUILDERS: Mapping[OrderKind, Build] = {
    OrderKind.PLACE: _place,
    OrderKind.ATTACK: _chain,
    OrderKind.BLITZ: _chain,
    OrderKind.OCCUPY: _occupy,
    OrderKind.FORTIFY: _fortify,
    OrderKind.DONE: lambda kind, *_: [Order(deed=kind)],
}
