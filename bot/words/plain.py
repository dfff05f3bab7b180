"""Formats names, counts and lists, and escapes text that users supply."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from functools import lru_cache, reduce
from typing import Literal, Self

from babel.lists import format_list
from babel.numbers import format_percent

from bot.tables.model.personal import FORGOTTEN
from bot.words import languages
from bot.words.colours import style_in
from bot.words.constants import Translated
from engine.absence import misses_allowed
from engine.board import NEUTRAL, Board, Seat
from engine.events import Event, TookOver
from engine.options import Level
from engine.position import Position
from engine.translation import N_, NP_, _, ngettext
from engine.translation import number as number
from maps.translated import translated_board

NAME_LIMIT = 32
ZERO_WIDTH_SPACE = "\u200b"
ZERO_WIDTH_JOINER = "\u200d"
_MARKDOWN = re.compile(r"([\\*_~|`<>#\[\]]|^[-+])")
_LINK_OR_PING = re.compile(r"(@|:(?=\S)|(?<=discord)\.(?=gg|com))", re.IGNORECASE)

LEVELS = Translated(
    {
        # Translators: how well a CPU plays.
        Level.EASY: NP_("level", "easy"),
        Level.NORMAL: NP_("level", "normal"),
        Level.HARD: NP_("level", "hard"),
        Level.EXPERT: NP_("level", "expert"),
    }
)
_CPUS = Translated(
    {
        # Translators: these four stand alone, and as {cpu}, the subject of a sentence.
        Level.EASY: N_("easy CPU"),
        Level.NORMAL: N_("normal CPU"),
        Level.HARD: N_("hard CPU"),
        Level.EXPERT: N_("expert CPU"),
    }
)
_PLURALS = {"army": "armies", "territory": "territories", "die": "dice", "person": "people"}


def tidy(text: str, limit: int = NAME_LIMIT) -> str:
    """Makes one short line, without control characters such as right-to-left overrides."""
    visible = "".join(
        each
        for each in " ".join(text.split())
        if each == ZERO_WIDTH_JOINER or unicodedata.category(each) not in ("Cc", "Cf", "Cs")
    )
    return clip(visible.strip(), limit)


def display_name(text: str) -> str:
    return tidy(text) or "Player"


def person(name: str) -> str:
    """A stored name as it is shown. Only the one that `/forgetme` leaves behind is translated."""
    return _("Former player") if name == FORGOTTEN else name


def escape(text: str) -> str:
    """Escapes markdown, mentions, emoji codes and links. A name is shown as by `person`."""
    text = person(text)
    return _LINK_OR_PING.sub(rf"\1{ZERO_WIDTH_SPACE}", _MARKDOWN.sub(r"\\\1", text))


def quote(typed: str) -> str:
    # Translators: your language's quotation marks.
    return _("“{text}”").format(text=escape(tidy(typed, 40)))


def length(text: str) -> int:
    """In UTF-16 units, the strictest way in which Discord may count."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def clip(text: str, limit: int) -> str:
    # No character takes more than two units, so most texts need no counting.
    if 2 * len(text) <= limit or length(text) <= limit:
        return text
    text = text[: limit - 1]
    while length(text) >= limit:
        text = text[:-1]
    return text + "…"


def fit(lines: Sequence[str], limit: int) -> str:
    """Joins as many whole lines as fit the limit."""
    kept = list(lines)
    while len(kept) > 1 and length("\n".join(kept)) > limit - len("\n…"):
        kept.pop()
    return clip("\n".join([*kept, "…"] if len(kept) < len(lines) else kept), limit)


def count(number: int, noun: str) -> str:
    """English only, and kept because it was released. Sentences use `ngettext`."""
    return f"{number} {noun if number == 1 else _PLURALS.get(noun, noun + 's')}"


def joined(*sentences: str) -> str:
    """Whole sentences in a row, without the empty ones."""
    return " ".join(filter(None, sentences))


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def commas(items: Iterable[str]) -> str:
    return ", ".join(items)


def semicolons(items: Iterable[str]) -> str:
    # Translators: two parts of a list. Only the punctuation may differ.
    pair = _("{first}; {second}")
    first, *rest = list(items) or [""]
    return reduce(lambda so_far, each: pair.format(first=so_far, second=each), rest, first)


def labelled(label: str, text: str) -> str:
    # Translators: as in "Brass: easy CPU". Only the punctuation may differ.
    return _("{label}: {text}").format(label=label, text=text)


def listing(items: Iterable[str], *, most: int = 6, last: str = "and") -> str:
    """`last` is "and" or "or"."""
    shown = list(items)
    if len(shown) > most:
        shown[most - 1 :] = [more(len(shown) - most + 1)]
    if len(shown) < 2:
        return "".join(shown)
    return _list_pattern(len(shown), last, languages.current()).format(*shown)


def more(left_out: int) -> str:
    # Translators: ends a list that was cut short, as in "Ohio, Texas and 3 more".
    return ngettext("{count} more", "{count} more", left_out).format(count=left_out)


@lru_cache(maxsize=1024)
def _list_pattern(items: int, last: str, language: str) -> str:
    style: Literal["or", "standard"] = "or" if last == "or" else "standard"
    return format_list(["{}"] * items, style, languages.locale_of(language))


def percentage(share: float, decimals: int = 0) -> str:
    return _percentage(share, decimals, languages.current())


@lru_cache(maxsize=2048)
def _percentage(share: float, decimals: int, language: str) -> str:
    locale = languages.locale_of(language)
    pattern = locale.percent_formats[None].pattern
    return format_percent(share, pattern.replace("0", f"0.{'0' * decimals}".rstrip(".")), locale)


def percent(chance: float) -> str:
    """Formats a chance, never as 0% or 100%."""
    whole = round(chance * 100)
    if 1 <= whole <= 99:
        return _percentage(whole / 100, 0, languages.current())
    return f">{percentage(0.99)}" if whole > 99 else f"<{percentage(0.01)}"


def cpu(level: Level) -> str:
    return _CPUS[level]


def armies_figure(armies: int) -> str:
    """This and the next two stand alone, as in a list of figures. They never go in a sentence."""
    return ngettext("{count} army", "{count} armies", armies).format(count=armies)


def territories_figure(held: int) -> str:
    return ngettext("{count} territory", "{count} territories", held).format(count=held)


def cards_figure(cards: int) -> str:
    return ngettext("{count} card", "{count} cards", cards).format(count=cards)


@lru_cache(maxsize=4096)
def _shown(name: str, markdown: bool) -> str:
    return escape(name) if markdown else name


@dataclass(frozen=True, slots=True)
class _Places:
    """What the places of one map are called, by id."""

    territories: Mapping[str, str]
    coded: Mapping[str, str]
    codes: Mapping[str, str]
    regions: Mapping[str, str]


@lru_cache(maxsize=256)
def _places_of(board: Board, markdown: bool) -> _Places:
    """Cached, since the menus of one board name a hundred places."""
    name_counts = Counter(each.name for each in board.territories.values())
    territories, coded, codes = {}, {}, {}
    for place, each in board.territories.items():
        name, code = _shown(tidy(each.name), markdown), _shown(each.code, markdown)
        codes[place] = code
        coded[place] = name if code.casefold() == name.casefold() else f"{name} ({code})"
        territories[place] = coded[place] if name_counts[each.name] > 1 else name
    regions = {each.id: _shown(tidy(each.name), markdown) for each in board.regions.values()}
    return _Places(territories, coded, codes, regions)


def _takeovers(events: Sequence[Event]) -> list[TookOver]:
    return [event for event in events if isinstance(event, TookOver)]


class Names:
    """What a game's seats and places are called: as markdown, or bare for labels and alt text."""

    def __init__(self, position: Position, *, markdown: bool = True) -> None:
        self._position = position
        self.options = position.options
        self.misses_allowed = misses_allowed(position)
        self._markdown = markdown
        self._places = _places_of(translated_board(position.board), markdown)
        self._other_names: Mapping[Seat, str] = {}

    def before(self, events: Sequence[Event]) -> Self:
        """A copy with the seats' names from before any takeover in these events."""
        return self._renamed({each.seat: each.replaces for each in _takeovers(events)[::-1]})

    def after(self, events: Sequence[Event]) -> Self:
        return self._renamed({each.seat: each.name for each in _takeovers(events)})

    def _renamed(self, names: Mapping[Seat, str]) -> Self:
        if not names:
            return self
        renamed = copy(self)
        renamed._other_names = {**self._other_names, **names}
        return renamed

    def text(self, name: str) -> str:
        return _shown(person(name), self._markdown)

    def aside(self, line: str) -> str:
        return f"-# {line}" if self._markdown else line.replace("`", "")

    def seat(self, seat: Seat | None) -> str:
        if seat is None:
            return _("nobody")
        if seat == NEUTRAL:
            # Translators: a label for land that belongs to nobody, where its owner would be named.
            return _("Neutral")
        return self.text(self._other_names.get(seat, self._position.seats[seat].name))

    def actor(self, seat: Seat) -> str:
        """A seat's name with its colour, for the start of a line."""
        name = self.seat(seat)
        return f"{style_in(self._position, seat).emoji} **{name}**" if self._markdown else name

    def territory(self, territory: str) -> str:
        return self._places.territories[territory]

    def coded(self, territory: str) -> str:
        """A territory's name with the code that the picture shows."""
        return self._places.coded[territory]

    def code(self, territory: str) -> str:
        return self._places.codes[territory]

    def battle(self, source: str, target: str) -> str:
        return f"{self.garrisoned(source)} → {self.garrisoned(target)}"

    def garrisoned(self, territory: str) -> str:
        name, armies = self.territory(territory), self._position.armies[territory]
        # After a name that ends in a number, a bare number would run into it.
        return f"{name} ({armies_figure(armies)})" if name[-1:].isdigit() else f"{name} {armies}"

    def dice(self, faces: Sequence[int]) -> str:
        """Formats dice as inline code, so that each has a small box."""
        return " ".join(f"`{face}`" if self._markdown else str(face) for face in faces)

    def region(self, region: str) -> str:
        return self._places.regions[region]
