"""Parses typed durations, hours of the day and time zones."""

import re
from datetime import time
from functools import cache
from zoneinfo import available_timezones

from bot.parsing import lookup
from bot.tables.model.durations import LONGEST_TURN, SHORTEST_TURN
from bot.words import languages
from bot.words.input_reasons import InputReason
from bot.words.keywords import KEYWORDS
from bot.words.times import OFF, OFF_WORDS, UNIT_WORDS, ZONE_NICKNAMES, unit_words
from engine.refusal import Refusal

_PART = re.compile(r"\s*(\d{1,9}(?:[.,]\d{1,3})?)\s*([^\W\d_]+)[\s,.]*")
_HOUR = r"(\d{1,2})(?:[:.h]?(\d\d))?\s*(?:([ap])\.?m?\.?|h)?"
_HOURS = re.compile(rf"(?:from\s*)?{_HOUR}\s*(?:[-–—]|to|until|till)\s*{_HOUR}")
_OFFSET = re.compile(r"(?:utc|gmt)?\s*([+\-−])\s*(\d{1,2})(?::?([0-5]\d))?")
FURTHEST_OFFSET_HOURS = 14
LONGEST_QUIET_HOURS = 18
"""A longer span is nearly always a mistake, such as "11-7" meant as a night."""


def is_off(typed: str) -> bool:
    # Apart from the words of a turn, where German "aus" means "from".
    said = languages.in_each_understood(lambda: KEYWORDS[OFF])
    return typed.strip().casefold() in OFF_WORDS or any(
        lookup.fold(typed) in map(lookup.fold, each.split(",")) for each in said
    )


def duration(typed: str) -> int | None:
    """In seconds; None if it is not a length of time."""
    text = typed.casefold()
    parts = [(number, lookup.fold(unit)) for number, unit in _PART.findall(text)]
    units = _units(languages.understood())
    if not parts or _PART.sub("", text) or any(unit not in units for _, unit in parts):
        return None
    return round(sum(float(n.replace(",", ".")) * units[unit] for n, unit in parts))


@cache
def _units(understood: tuple[str, ...]) -> dict[str, int]:
    said = {lookup.fold(word): size for each in understood for word, size in unit_words(each)}
    return said | UNIT_WORDS


def turn_time(typed: str) -> int | None:
    """A turn's length in seconds, or None for no clock."""
    if is_off(typed):
        return None
    seconds = duration(typed)
    if seconds is None or not SHORTEST_TURN <= seconds <= LONGEST_TURN:
        raise Refusal(InputReason.NOT_A_TURN_TIME, typed=typed)
    return seconds


def quiet_hours(typed: str) -> tuple[time, time] | None:
    if is_off(typed) or not typed.strip():
        return None
    if match := _HOURS.fullmatch(typed.strip().casefold()):
        first, second = match.group(1, 2, 3), match.group(4, 5, 6)
        # In "11-7am" the other hour is am or pm too: whichever makes the shorter night.
        twelve_hour = bool(first[2] or second[2])
        starts, ends = (_times_meant(*each, twelve_hour=twelve_hour) for each in (first, second))
        spans = [(start, end) for start in starts for end in ends if start != end]
        if spans and _hours_in(span := min(spans, key=_hours_in)) <= LONGEST_QUIET_HOURS:
            return span
    raise Refusal(InputReason.NOT_QUIET_HOURS, typed=typed)


def _times_meant(
    hours: str, minutes: str | None, half: str | None, *, twelve_hour: bool
) -> list[time]:
    halves = "ap" if twelve_hour and not half and 0 < int(hours) <= 12 else [half]
    return [meant for each in halves if (meant := _time_of_day(hours, minutes, each))]


def _hours_in(span: tuple[time, time]) -> float:
    start, end = (each.hour + each.minute / 60 for each in span)
    return (end - start) % 24


def _time_of_day(hours: str, minutes: str | None, half: str | None) -> time | None:
    hour, minute = int(hours), int(minutes or 0)
    if minute > 59 or hour > (12 if half else 24):
        return None
    return time(hour % 12 + (12 if half == "p" else 0) if half else hour % 24, minute)


@cache
def zone_entries() -> list[lookup.Entry]:
    """Time zones, named by city. Skips the old aliases, some of which have inverted signs."""
    areas = "Africa America Asia Atlantic Australia Europe Indian Pacific"
    keys = sorted(key for key in available_timezones() if key.split("/")[0] in areas.split())
    return [lookup.Entry(key, key.split("/")[-1].replace("_", " ")) for key in keys]


def zone(typed: str) -> str:
    text = typed.partition(" · ")[0].strip()
    if nicknamed := ZONE_NICKNAMES.get(lookup.fold(text).replace(" ", "")):
        return nicknamed
    offset = _OFFSET.fullmatch(text.casefold())
    if offset and int(offset[2]) <= FURTHEST_OFFSET_HOURS:
        return f"UTC{'+' if offset[1] == '+' else '-'}{int(offset[2]):02}:{offset[3] or '00'}"
    _, found = lookup.plainest(text, zone_entries())
    # One city can be listed under two names, as Asia/Istanbul and Europe/Istanbul are.
    if len({entry.name for entry in found}) != 1:
        raise Refusal(InputReason.UNKNOWN_ZONE, typed=typed)
    return found[0].id
