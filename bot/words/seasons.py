"""A server's seasons."""

from collections.abc import Sequence

from bot.tables.storage.ratings import STARTING_POINTS, Standing
from bot.tables.storage.seasons import Season
from bot.words.constants import translate_constants
from bot.words.ratings import standing_line
from engine.translation import N_, _

SEASON = N_("See this season's table or an earlier one. An admin can close the season")


def _day(moment: float) -> str:
    return f"<t:{int(moment)}:D>"


def name(season: Season) -> str:
    return _("Season {number}").format(number=season.number)


def pick() -> str:
    return _("See another season")


def close() -> str:
    return _("Close the season")


def keep() -> str:
    return _("Keep it running")


def table(season: Season, standings: Sequence[Standing]) -> list[str]:
    lines = [standing_line(each) for each in standings]
    if season.closed_at is not None:
        heading = _("### Season {number}: the final table\nIt was closed on {day}.")
        return [heading.format(number=season.number, day=_day(season.closed_at)), *lines]
    heading = _("### Season {number}, so far").format(number=season.number)
    began = [_("It began on {day}.").format(day=_day(season.began_at))] if season.began_at else []
    return [heading, *began, *(lines or [_("No rated game has been finished in it yet.")])]


def ratings_since(season: Season) -> list[str]:
    """Says since when ratings count, unless it is since the first game."""
    if season.began_at is None:
        return []
    said = _("-# Ratings count season {number}, since {day}. `/season` has the earlier tables.")
    return [said.format(number=season.number, day=_day(season.began_at))]


def confirm_close(number: int) -> str:
    return _(
        "### Close season {number}?\n"
        "Its table is kept as it stands, and everyone starts the next season at {points}. "
        "Games that are still being played count toward the next. That cannot be undone."
    ).format(number=number, points=STARTING_POINTS)


def has_begun(number: int) -> str:
    said = _("Season {number} has begun, and everyone starts again at {points}.")
    return said.format(number=number, points=STARTING_POINTS)


translate_constants(__name__)
