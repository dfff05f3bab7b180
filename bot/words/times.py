"""Lengths of time and moments."""

from datetime import datetime, time

from bot.tables.model.durations import DAY, HOUR, MINUTE
from bot.tables.model.preferences import zone_of
from bot.words.plain import count

OFF = "off"
OFF_WORDS = (OFF, "none", "no", "never", "0")
UNIT_WORDS = {
    **dict.fromkeys(("s", "sec", "secs", "second", "seconds"), 1),
    **dict.fromkeys(("m", "min", "mins", "minute", "minutes"), MINUTE),
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours"), HOUR),
    **dict.fromkeys(("d", "day", "days"), DAY),
    **dict.fromkeys(("w", "week", "weeks"), 7 * DAY),
}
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
    rest, parts = int(seconds), []
    for unit, size in (("day", DAY), ("hour", HOUR), ("minute", MINUTE), ("second", 1)):
        if size == DAY and rest < 2 * DAY:
            continue
        number, rest = divmod(rest, size)
        if number:
            parts.append(count(number, unit))
    return " ".join(parts[:2]) or count(0, "minute")


def turn_length(seconds: int | None) -> str:
    return "No clock" if seconds is None else f"{length(seconds)} a turn"


def countdown(moment: float) -> str:
    """A timestamp that Discord shows as a countdown, such as "in 3 hours"."""
    return f"<t:{int(moment)}:R>"


def date(moment: float) -> str:
    """A timestamp that Discord shows in each reader's time zone."""
    return f"<t:{int(moment)}:f>"


def hours(quiet: tuple[time, time]) -> str:
    return "-".join(f"{each:%H:%M}" for each in quiet)


def zone_now(zone: str, now: float) -> str:
    return f"{zone.replace('_', ' ')} · {datetime.fromtimestamp(now, zone_of(zone)):%H:%M} now"
