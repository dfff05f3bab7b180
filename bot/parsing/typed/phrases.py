"""Lists every way to parse a step's words, likeliest first: `in` is a keyword and also Indiana."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

from bot.parsing import lookup
from bot.parsing.typed.steps import Word
from bot.tables.model.pending import Amount
from bot.words import orders as words
from bot.words.commands import ALL_WORDS, HALF_WORDS
from engine.board import Board

READINGS_KEPT = 100
WORDS_IN_A_LOOSE_NAME = 3

# The cost of reading words as a name. The cheapest reading that fits wins.
FULL_NAME, CODE, LOOSELY, AMBIGUOUS, UNKNOWN = 1, 2, 20, 50, 200
EACH_UNKNOWN_WORD = 10
PASSED_OVER = 1


class Kind(StrEnum):
    """One letter each, so that a step's shape can be matched as text."""

    NAME = "N"
    COUNT = "C"
    TO = "T"
    FROM = "F"
    KEEP = "K"
    COMMA = ","


@dataclass(frozen=True, slots=True)
class Phrase:
    kind: Kind
    span: tuple[int, int]
    text: str = ""
    territory: str | None = None
    """None for a name that is unknown, or could be several."""
    amount: Amount = None


@dataclass(frozen=True, slots=True)
class Reading:
    cost: int
    phrases: tuple[Phrase, ...]

    @property
    def shape(self) -> str:
        return "".join(phrase.kind for phrase in self.phrases)


def readings(step: Sequence[Word], board: Board, towards: Sequence[str]) -> list[Reading]:
    """All readings, cheapest first. `towards` are the words that can precede the verb's target."""
    entries = lookup.territory_entries(board)
    reaching: list[list[Reading]] = [[Reading(0, ())], *([] for _ in step)]
    for at, word in enumerate(step):
        so_far = sorted(reaching[at], key=lambda each: each.cost)[:READINGS_KEPT]
        keyword = _keyword(word, towards)
        options = list(_names(step[at:], entries, exact_only=keyword is not None))
        if word.is_foreign and keyword is not None and _may_be_passed_over(step, at, entries):
            options.append((PASSED_OVER, (), 1))
            if keyword:
                options.append((0, keyword, 1))
        elif keyword is not None:
            # Skipping a filler that is also a name costs as much as reading the name.
            options.append((options[0][0] if options and not keyword else 0, keyword, 1))
        for cost, phrases, length in options:
            reaching[at + length] += (
                Reading(each.cost + cost, each.phrases + phrases) for each in so_far
            )
    return sorted(reaching[-1], key=lambda each: each.cost)


def _may_be_passed_over(step: Sequence[Word], at: int, entries: Sequence[lookup.Entry]) -> bool:
    """Whether another language's small word may mean nothing here."""
    word, before, after = step[at], step[:at], step[at + 1 :]
    if word.key not in (*words.ONTO, *words.FROM, *words.FILLERS):
        return False
    # "1 dé", "с 2 кубиками"
    if any(_amount(each) is not None for each in (*before[-1:], *after[:1])):
        return True
    codes = {lookup.fold(each.code) for each in entries}
    if word.key in words.FILLERS:
        # "la Pennsylvanie", but "la ms" is Louisiana and Mississippi.
        return bool(after) and not after[0].is_comma and lookup.fold(after[0].text) not in codes
    # "von Ohio aus", "ziehe nach"
    repeats = any(each.key == word.key and each.text != word.text for each in before)
    is_last = all(each.key in words.FILLERS for each in after)
    return lookup.fold(word.text) not in codes and (is_last or (repeats and word.key in words.FROM))


def _keyword(word: Word, towards: Sequence[str]) -> tuple[Phrase, ...] | None:
    """The phrase for a keyword, count or comma. Empty for a filler; None for part of a name."""
    key, span = word.key, (word.start, word.end)
    if word.is_name:
        return None
    if word.is_comma:
        return (Phrase(Kind.COMMA, span),)
    if (amount := _amount(word)) is not None:
        return (Phrase(Kind.COUNT, span, word.text, amount=amount),)
    for kind, keys in ((Kind.TO, towards), (Kind.FROM, words.FROM), (Kind.KEEP, words.KEEP)):
        if key in keys:
            return (Phrase(kind, span),)
    return () if not key or key in words.FILLERS else None


def _amount(word: Word) -> Amount:
    if number := re.fullmatch(r"[x×]?([+-]?\d{1,100})[x×.!]?", word.text.casefold()):
        return int(number[1])
    if word.key in (*ALL_WORDS, *words.REST):
        return "all"
    return "half" if word.key in HALF_WORDS else words.NUMBERS.get(word.key)


def _names(
    rest: Sequence[Word], entries: Sequence[lookup.Entry], *, exact_only: bool
) -> Iterator[tuple[int, tuple[Phrase, ...], int]]:
    """Yields the cost, phrase and word count of each name that `rest` could start with.

    `exact_only` is for a keyword, which is a name only if it spells one exactly.
    """
    for length, last in enumerate(rest[:WORDS_IN_A_LOOSE_NAME], start=1):
        if last.is_comma or (length > 1 and (exact_only or last.is_name or rest[0].is_name)):
            return
        # "Ohio 3" is not a typo for Ohio, nor "Texas to" for Texas.
        if length > 1 and _keyword(last, words.ONTO) is not None:
            return
        text = " ".join(word.text for word in rest[:length])
        looseness, found = lookup.plainest(text, entries)
        exact = bool(found) and looseness <= lookup.BY_CODE
        if exact_only and not exact:
            return
        if not found:
            cost = UNKNOWN + EACH_UNKNOWN_WORD * length
        elif len(found) > 1:
            cost = AMBIGUOUS
        elif exact:
            # Words that only add up to a name, as "ne va" does to "Neva", cost more.
            cost = LOOSELY if length > 1 else CODE if looseness == lookup.BY_CODE else FULL_NAME
        else:
            cost = LOOSELY + looseness
        territory = found[0].id if len(found) == 1 else None
        yield cost, (Phrase(Kind.NAME, (rest[0].start, last.end), text, territory),), length
