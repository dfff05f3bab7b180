"""Matches typed names to territories, regions and maps, allowing abbreviations and typos."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial

from rapidfuzz.distance import OSA, Prefix

from bot.words import languages
from bot.words.input_reasons import InputReason
from engine.board import Board
from engine.refusal import Reason, Refusal
from maps.catalogue import builtin_names
from maps.translated import name_in

REGION_PREFIX = "region:"
SHORTEST_START = 2
"""A single letter is more likely a typo than a name."""
SHORTEST_LAST_WORD = 3
SHORTEST_WITH_A_TYPO = 4
SHORTEST_WITH_TWO_TYPOS = 9
SHORTEST_STEM, LONGEST_ENDING = 3, 3
SUGGESTION_LIKENESS = 0.5
BY_CODE = 2
"""The index of the last exact match among `readings`."""
_PLAIN_LETTERS = str.maketrans({"ł": "l", "ø": "o", "đ": "d", "ı": "i", "œ": "oe", "æ": "ae"})
"""Letters that Unicode does not split into a letter and an accent."""


@dataclass(frozen=True, slots=True)
class Entry:
    id: str
    name: str
    code: str = ""
    other_names: tuple[str, ...] = ()
    """In the other languages that are understood."""

    @property
    def names(self) -> tuple[str, ...]:
        return self.name, *self.other_names

    @property
    def label(self) -> str:
        return (
            f"{self.name} ({self.code})"
            if fold(self.code) not in ("", fold(self.name))
            else self.name
        )


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """Lower-case words, without accents or punctuation."""
    letters = unicodedata.normalize("NFKD", text.casefold()).translate(_PLAIN_LETTERS)
    bare = "".join(
        each for each in letters if not unicodedata.combining(each) and each not in "'’."
    )
    return " ".join(re.findall(r"[^\W_]+", bare))


@lru_cache(maxsize=4096)
def _without_spaces(name: str) -> str:
    return fold(name).replace(" ", "")


def readings(typed: str, entries: Sequence[Entry], shortest_start: int) -> Iterator[list[Entry]]:
    """Yields the entries that match under each rule, from the strictest rule to the loosest."""
    words = fold(typed)
    joined = words.replace(" ", "")
    typos = (len(joined) >= SHORTEST_WITH_A_TYPO) + (len(joined) >= SHORTEST_WITH_TWO_TYPOS)

    def where(test: Callable[[Entry], bool]) -> list[Entry]:
        return [entry for entry in entries if test(entry)]

    def named(test: Callable[[str], bool]) -> list[Entry]:
        return [entry for entry in entries if test(entry.name) or any(map(test, entry.other_names))]

    yield where(lambda entry: entry.id == typed)
    if not joined:
        return
    # Some clients send an autocomplete choice's label, not its value, when a command is re-used.
    head = _without_spaces(typed.partition(" · ")[0])
    yield where(lambda entry: head in map(_without_spaces, (entry.label, *entry.names)))
    yield where(lambda entry: joined in (_without_spaces(entry.code), _without_spaces(entry.id)))
    # Numbers must match exactly: 12 is neither a prefix nor a typo of 120.
    if joined.isdigit() or len(joined) < shortest_start:
        return
    yield named(lambda name: _without_spaces(name).startswith(joined))
    yield named(lambda name: f" {words}" in f" {fold(name)}")
    # Before typos: "W. Virginia" is only one letter from Virginia.
    yield named(lambda name: _abbreviates(joined, fold(name).split()))
    for allowed in range(1, typos + 1):
        yield named(partial(_has_typos, joined, allowed))
    if languages.understood() != (languages.DEFAULT,):
        yield named(partial(_is_declined, words.split()))


def _is_declined(typed: Sequence[str], name: str) -> bool:
    """Whether the words are the name's with other endings, as "Nowym Jorku" is for Nowy Jork."""
    own = fold(name).split()
    return len(typed) == len(own) and all(map(_shares_a_stem, typed, own))


def _shares_a_stem(typed: str, word: str) -> bool:
    stem = Prefix.similarity(typed, word)
    least = max(len(word) - 2, min(len(word) - 1, SHORTEST_STEM), SHORTEST_START)
    return typed == word or (word.isalpha() and least <= stem >= len(typed) - LONGEST_ENDING)


def _has_typos(letters: str, typos: int, name: str) -> bool:
    return OSA.distance(letters, _without_spaces(name)) == typos


def _abbreviates(letters: str, words: Sequence[str]) -> bool:
    """Whether the letters are the start of each word in turn."""
    if len(words) <= 1:
        return len(letters) >= SHORTEST_LAST_WORD and "".join(words).startswith(letters)
    return any(
        words[0].startswith(letters[:cut]) and _abbreviates(letters[cut:], words[1:])
        for cut in range(1, len(words[0]) + 1)
    )


def matching(typed: str, entries: Sequence[Entry]) -> list[Entry]:
    """For autocomplete: everything that the text could mean, or all for no text."""
    if not typed.strip():
        return list(entries)
    found = readings(typed, entries, shortest_start=1)
    return list(dict.fromkeys(entry for reading in found for entry in reading))


def plainest(typed: str, entries: Sequence[Entry]) -> tuple[int, list[Entry]]:
    """The index and the entries of the first of the `readings` that matches anything."""
    numbered = enumerate(readings(typed, entries, SHORTEST_START))
    return next(((number, found) for number, found in numbered if found), (0, []))


def find(typed: str, entries: Sequence[Entry]) -> Entry | None:
    _, found = plainest(typed, entries)
    if len(found) > 1:
        raise Refusal(
            InputReason.AMBIGUOUS, typed=typed, candidates=sorted(map(_unambiguous_label, found))
        )
    return found[0] if found else None


def _unambiguous_label(entry: Entry) -> str:
    return f"{REGION_PREFIX}{entry.name}" if entry.id.startswith(REGION_PREFIX) else entry.label


def territory_entries(board: Board) -> list[Entry]:
    return list(_territory_entries(board, languages.understood()))


@lru_cache(maxsize=256)
def _territory_entries(board: Board, understood: tuple[str, ...]) -> tuple[Entry, ...]:
    return tuple(
        _entry(board.id, each.id, each.name, each.code, understood)
        for each in board.territories.values()
    )


def _entry(map_id: str, key: str, name: str, code: str, understood: Sequence[str]) -> Entry:
    said = (name_in(languages.catalogue_of(each), map_id, name) for each in understood)
    shown, *others = dict.fromkeys(said)
    return Entry(key, shown, code, tuple(others))


def region_entries(board: Board) -> list[Entry]:
    understood = languages.understood()
    return [
        _entry(board.id, REGION_PREFIX + each.id, each.name, "", understood)
        for each in board.regions.values()
    ]


def map_entries() -> list[Entry]:
    understood = languages.understood()
    return [_entry(key, key, name, "", understood) for key, name in builtin_names().items()]


def territory(board: Board, typed: str) -> str:
    """Searches the whole map, not just the legal choices, so that a typo cannot become a move."""
    entries = territory_entries(board)
    if found := find(typed, entries):
        return found.id
    for region in region_entries(board):
        if fold(typed) in map(fold, region.names):
            names = {each.id: each.name for each in entries}
            members = [names[each] for each in board.members[region.id.removeprefix(REGION_PREFIX)]]
            raise Refusal(InputReason.A_REGION, typed=typed, candidates=members)
    raise Refusal(Reason.UNKNOWN_TERRITORY, typed=typed, suggestions=_nearest(typed, entries))


def place(board: Board, typed: str) -> str:
    """A territory's id, or a region's after REGION_PREFIX."""
    entries = region_entries(board) + territory_entries(board)
    if typed.startswith(REGION_PREFIX) and all(each.id != typed for each in entries):
        typed, entries = typed.removeprefix(REGION_PREFIX), region_entries(board)
    if found := find(typed, entries):
        return found.id
    raise Refusal(InputReason.UNKNOWN_PLACE, typed=typed, suggestions=_nearest(typed, entries))


def map_id(typed: str, entries: Sequence[Entry] = ()) -> str:
    """The id of the named map, among `entries` or else the built-in maps."""
    entries = entries or map_entries()
    if found := find(typed, entries):
        return found.id
    raise Refusal(InputReason.UNKNOWN_MAP, typed=typed, candidates=[entry.id for entry in entries])


def _nearest(typed: str, entries: Sequence[Entry]) -> list[str]:
    likeness = {
        each.name: max(OSA.normalized_similarity(fold(typed), fold(name)) for name in each.names)
        for each in entries
    }
    close = [name for name, alike in likeness.items() if alike >= SUGGESTION_LIKENESS]
    return sorted(close, key=lambda name: -likeness[name])[:2]
