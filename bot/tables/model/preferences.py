"""How a person wants to be pinged, and in which language, in all of their games."""

import re
from datetime import datetime, time, timedelta, timezone, tzinfo
from enum import StrEnum
from typing import NamedTuple
from zoneinfo import ZoneInfo

from pydantic import BaseModel

_OFFSET = re.compile(r"UTC([+-])(\d\d):(\d\d)")


class Notify(StrEnum):
    CHANNEL = "channel"
    DM = "dm"
    BOTH = "both"
    NONE = "none"


class Span(NamedTuple):
    start: float
    end: float


def zone_of(name: str) -> tzinfo:
    """The time zone for a name such as `Europe/Berlin`, or an offset such as `UTC+05:30`."""
    if offset := _OFFSET.fullmatch(name):
        ahead = timedelta(hours=int(offset[2]), minutes=int(offset[3]))
        return timezone(ahead if offset[1] == "+" else -ahead)
    return ZoneInfo(name)


class Preferences(BaseModel):
    """Stored as JSON. A new field needs a default."""

    notify: Notify = Notify.CHANNEL
    quiet: tuple[time, time] | None = None
    """Start and end of the quiet hours, in the person's time zone."""
    zone: str | None = None
    hands_by_dm: bool = True
    language: str | None = None
    """The one that they chose, over that of their Discord."""
    discord_language: str | None = None
    """As last seen, for DMs and the touch board. `PeopleLanguages` writes it."""

    @property
    def wants_hands(self) -> bool:
        return self.hands_by_dm and self.notify is not Notify.NONE

    @property
    def in_channel(self) -> bool:
        return self.notify in (Notify.CHANNEL, Notify.BOTH)

    @property
    def by_dm(self) -> bool:
        return self.notify in (Notify.DM, Notify.BOTH)

    def quiet_around(self, moment: float) -> Span | None:
        """The quiet hours in which the moment falls, if it does."""
        if self.quiet is None or self.zone is None:
            return None
        (start, end), zone = self.quiet, zone_of(self.zone)
        today = datetime.fromtimestamp(moment, zone).date()
        for day in (today - timedelta(days=1), today):
            last_day = day if start < end else day + timedelta(days=1)
            span = Span(
                datetime.combine(day, start, zone).timestamp(),
                datetime.combine(last_day, end, zone).timestamp(),
            )
            if span.start <= moment < span.end:
                return span
        return None
