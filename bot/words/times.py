"""Lengths of time and moments."""

from collections.abc import Iterator
from datetime import datetime, time
from functools import lru_cache
from itertools import product
from typing import Literal

from babel.units import format_unit

from bot.tables.model.durations import DAY, HOUR, MINUTE
from bot.tables.model.preferences import zone_of
from bot.words import languages
from engine.translation import _

OFF = "off"
OFF_WORDS = (OFF, "none", "no", "never", "0")
UNIT_WORDS = {
    **dict.fromkeys(("s", "sec", "secs", "second", "seconds"), 1),
    **dict.fromkeys(("m", "min", "mins", "minute", "minutes"), MINUTE),
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours"), HOUR),
    **dict.fromkeys(("d", "day", "days"), DAY),
    **dict.fromkeys(("w", "week", "weeks"), 7 * DAY),
}
_WIDTHS: tuple[Literal["narrow", "short", "long"], ...] = ("narrow", "short", "long")
ZONE_NICKNAMES = {
    nickname: zone
    for zone, nicknames in {
        "UTC": "utc gmt",
        "America/Los_Angeles": "pt pst pdt pacific california sanfrancisco seattle portland",
        "America/Denver": "mt mst mdt mountain",
        "America/Chicago": "ct cst cdt central dallas houston austin minneapolis",
        "America/New_York": "et est edt eastern boston washington philadelphia atlanta miami",
        "Europe/London": "uk bst manchester edinburgh",
        "Europe/Berlin": "cet cest germany munich hamburg milan barcelona",
        "Europe/Athens": "eet eest",
        "Asia/Kolkata": "ist india delhi mumbai bangalore",
        "Asia/Shanghai": "china beijing",
        "Asia/Tokyo": "jst japan",
        "Australia/Sydney": "aest aedt",
    }.items()
    for nickname in nicknames.split()
}


def length(seconds: float) -> str:
    """A duration in its two largest units. Under two days, it is given in hours."""
    rest, parts, language = int(seconds), [], languages.current()
    for unit, size in (("day", DAY), ("hour", HOUR), ("minute", MINUTE), ("second", 1)):
        if size == DAY and rest < 2 * DAY:
            continue
        number, rest = divmod(rest, size)
        if number:
            parts.append(_in_units(number, unit, language))
    return " ".join(parts[:2]) or _in_units(0, "minute", language)


@lru_cache(maxsize=1024)
def _in_units(number: int, unit: str, language: str) -> str:
    return format_unit(number, f"duration-{unit}", locale=languages.locale_of(language))


def unit_words(language: str) -> Iterator[tuple[str, int]]:
    """How the language writes each unit, in full and in short, with its length in seconds."""
    locale = languages.locale_of(language)
    for unit in ("week", "day", "hour", "minute", "second"):
        for width, number in product(_WIDTHS, (1, 2, 5)):
            said = format_unit(number, f"duration-{unit}", width, locale=locale)
            yield said.replace(str(number), ""), UNIT_WORDS[unit]


def turn_length(seconds: int | None) -> str:
    return _("No clock") if seconds is None else _("{length} a turn").format(length=length(seconds))


def countdown(moment: float) -> str:
    """A timestamp that Discord shows as a countdown, such as "in 3 hours"."""
    return f"<t:{int(moment)}:R>"


def date(moment: float) -> str:
    """A timestamp that Discord shows in each reader's time zone."""
    return f"<t:{int(moment)}:f>"


def hours(quiet: tuple[time, time]) -> str:
    return "-".join(f"{each:%H:%M}" for each in quiet)


def zone_now(zone: str, now: float) -> str:
    there = datetime.fromtimestamp(now, zone_of(zone))
    return _("{zone} · {time} now").format(zone=zone.replace("_", " "), time=f"{there:%H:%M}")
