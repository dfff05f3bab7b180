"""Splits a line into steps, each a verb and its words."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise

from rapidfuzz.distance import OSA

from bot.parsing import keywords
from bot.parsing.lookup import SHORTEST_WITH_A_TYPO, fold, territory_entries
from bot.tables.model.pending import OrderKind
from bot.words import orders as words
from engine.board import Board

LONGEST_LINE = 1000
LONGEST_NAME = 8
"""In words."""
BREAKS = ";；\n"
COMMAS = ",，、&"
ARROW = ">"
_WORD = re.compile(
    rf'["“”„«][^"“”„«»\n]+["“”»]|[{BREAKS}{COMMAS}]|[-=]*[>→]|(?:(?![-=]+>)[^\s{BREAKS}{COMMAS}>→])+'
)


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    start: int
    end: int
    is_name: bool = False
    """True if quoted, or a territory's full name of several words. It is then never a keyword."""

    @property
    def key(self) -> str:
        """The form in which it is looked up among verbs and keywords."""
        if self.is_name:
            return ""
        return ARROW if self.text[-1] in ">→" else keywords.english(self.text)

    @property
    def is_foreign(self) -> bool:
        """Whether it is a keyword of another language than English."""
        return not self.is_name and fold(self.text) in keywords.foreign()

    @property
    def ends_a_step(self) -> bool:
        return self.text in BREAKS or self.key in words.THEN

    @property
    def is_comma(self) -> bool:
        return self.text in COMMAS or self.key in words.AND


@dataclass(slots=True)
class Step:
    verb: str | None
    """One of `words.VERBS`, or None if the step starts with something else."""
    start: int
    end: int
    words: list[Word] = field(default_factory=list)


def clean(typed: str) -> str:
    """Removes characters that could break the code block in which the line is shown."""
    kept = (
        each
        for each in typed.replace("`", "'").replace("\r", "\n").replace("\t", " ")
        if each == "\n" or (unicodedata.category(each)[0] != "C" and each not in words.POINTERS)
    )
    return re.sub(r"\n\s*", "\n", "".join(kept)).strip()


def steps_of(line: str, board: Board) -> list[Step]:
    """A verb starts a step even with no break before it: Discord turns new lines into spaces.

    Outside English a verb may also follow its words, as in "Indiana angreifen".
    """
    names = {fold(each) for one in territory_entries(board) for each in (*one.names, one.code)}
    steps: list[Step] = []
    is_open, comma, verb_came_last = False, None, False
    for word, following in pairwise([*_joined(line, board), Word(BREAKS[0], 0, 0)]):
        is_a_name = not word.is_name and fold(word.text) in names
        if is_a_name and _stands_for_a_code(word, line):
            word = replace(word, is_name=True)
        if word.ends_a_step or (verb_came_last and word.is_comma):
            is_open = verb_came_last = False
        elif not is_open and _is_preamble(word, first=not steps):
            continue
        elif verb := _verb(word, first=not is_open, is_a_name=is_a_name):
            ends_a_clause = following.is_comma or following.ends_a_step
            if is_open and word.is_foreign and ends_a_clause and not comma:
                steps[-1:] = _parted_for(verb, steps[-1])
            verb_came_last = is_open and steps[-1].verb is None and word.is_foreign
            if verb_came_last:
                steps[-1].verb, steps[-1].end = verb, word.end
            else:
                steps.append(Step(verb, word.start, word.end))
            is_open = True
        else:
            if not is_open:
                steps.append(Step(None, word.start, word.end))
                is_open = True
            if not word.is_comma:
                # A comma counts only between words, and once.
                steps[-1].words += [comma, word] if comma and steps[-1].words else [word]
                steps[-1].end = word.end
        comma = word if word.is_comma else None
    return steps


def _parted_for(verb: str, step: Step) -> list[Step]:
    """In "setze 3 Ohio, Indiana angreifen", what follows the comma belongs to the last verb."""
    commas = [at for at, each in enumerate(step.words) if each.is_comma]
    if step.verb is None or not commas:
        return [step]
    kept, rest = step.words[: commas[-1]], step.words[commas[-1] + 1 :]
    may_stand_alone = words.VERBS[verb][0] in (OrderKind.TRADE, OrderKind.OCCUPY, OrderKind.DONE)
    if may_stand_alone and not all(each.is_foreign or each.text.isdigit() for each in rest):
        return [step]
    return [replace(step, end=kept[-1].end, words=kept), Step(None, rest[0].start, step.end, rest)]


def _stands_for_a_code(word: Word, line: str) -> bool:
    """A code must work in every language, though French "et" is Ethiopia and "de" Delaware."""
    is_in_capitals = word.text.isupper() and not line.isupper()
    return word.is_foreign and (is_in_capitals or word.key in (*words.AND, *words.THEN))


def _is_preamble(word: Word, *, first: bool) -> bool:
    is_bullet = re.fullmatch(r"\d\d?[.)]|[-*•]", word.text)
    return bool(word.is_comma or is_bullet or (first and word.key in words.PREAMBLE))


def _verb(word: Word, *, first: bool, is_a_name: bool) -> str | None:
    key = word.key
    if key in words.VERBS and (first or not is_a_name):
        return key
    if not first or is_a_name or len(key) < SHORTEST_WITH_A_TYPO:
        return None
    # Not the short verbs: "none" is not a typo for "done".
    spellings = {verb: verb for verb in words.VERBS} | dict(keywords.foreign())
    for spelling, verb in spellings.items():
        is_long_verb = verb in words.VERBS and len(spelling) > SHORTEST_WITH_A_TYPO
        if is_long_verb and OSA.distance(key, spelling) == 1:
            return verb
    return None


def _joined(line: str, board: Board) -> Iterator[Word]:
    """The words, with each full name as one: "Bosnia and Herzegovina" is not a list."""
    names = {(fold(name), "," in name) for each in territory_entries(board) for name in each.names}
    names |= {(name, False) for name, _ in names}
    found = list(_WORD.finditer(line))
    at = 0
    while at < len(found):
        start, last = found[at].start(), at
        for far in range(at + 1, min(len(found), at + LONGEST_NAME)):
            text = line[start : found[far].end()]
            if found[far][0] in BREAKS or not fold(found[at][0]):
                break
            if fold(found[far][0]) and (fold(text), "," in text) in names:
                last = far
        text = line[start : found[last].end()]
        quoted = len(text) > 2 and text[0] in '"“”„«' and text[-1] in '"“”»'
        yield Word(text[1:-1] if quoted else text, start, found[last].end(), quoted or last > at)
        at = last + 1
