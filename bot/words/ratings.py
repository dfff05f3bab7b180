"""A person's statistics, and a server's leaderboard."""

from collections.abc import Mapping, Sequence

from bot.tables.storage.ratings import STARTING_POINTS, Standing, Tally
from bot.words.constants import translate_constants
from bot.words.plain import cpu, escape, labelled
from engine.options import Level
from engine.translation import Message, _, ngettext

WHAT_IS_RATED: str = Message(
    lambda: _(
        "-# A game is rated when people play each other with hints off, unless it is a friendly. "
        "Everyone starts at {points}, and rises by finishing ahead of others."
    ).format(points=STARTING_POINTS)
)


def _won(wins: int, games: int) -> str:
    return _("won {wins} of {games}").format(wins=wins, games=games)


MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def standing_line(each: Standing) -> str:
    place = MEDALS.get(each.place, f"`{each.place}.`")
    return f"{place} **{escape(each.name)}** · {each.points} · {_won(each.wins, each.games)}"


def leaderboard(leaders: Sequence[Standing], own: Standing | None) -> list[str]:
    lines = [standing_line(each) for each in leaders] or [
        _("No rated game has been finished this season.")
    ]
    below = ["…", standing_line(own)] if own and own not in leaders else []
    return [_("### Leaderboard"), *lines, *below, str(WHAT_IS_RATED)]


def stats(name: str, standing: Standing | None, tallies: Mapping[Level | None, Tally]) -> list[str]:
    heading = _("### {name}, on this server").format(name=escape(name))
    if not tallies:
        return [heading, _("No finished game yet."), str(WHAT_IS_RATED)]
    rating = (
        ngettext(
            "**Rating {points}**, in place {place}. Won {wins} of {count} rated game.",
            "**Rating {points}**, in place {place}. Won {wins} of {count} rated games.",
            standing.games,
        ).format(
            points=standing.points, place=standing.place, wins=standing.wins, count=standing.games
        )
        if standing
        else _("No rated game this season.")
    )
    against = [
        labelled(f"- {cpu(level)}", _won(tallies[level].wins, tallies[level].games))
        for level in Level
        if level in tallies
    ]
    games, wins = (
        sum(getattr(each, key) for each in tallies.values()) for key in ("games", "wins")
    )
    return [
        heading,
        rating,
        ngettext(
            "In all, won {wins} of {count} finished game.",
            "In all, won {wins} of {count} finished games.",
            games,
        ).format(wins=wins, count=games),
        *([_("**Against CPUs**, by the strongest at the table"), *against] if against else []),
        str(WHAT_IS_RATED),
    ]


translate_constants(__name__)
