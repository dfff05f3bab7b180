"""A person's statistics, and a server's leaderboard."""

from collections.abc import Mapping, Sequence

from bot.tables.storage.ratings import STARTING_POINTS, Standing, Tally
from bot.words.plain import count, cpu, escape
from engine.options import Level

WHAT_IS_RATED = (
    f"-# A game is rated when people play each other with hints off. Everyone starts at "
    f"{STARTING_POINTS}, and rises by finishing ahead of others."
)
MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def _entry(each: Standing) -> str:
    place = MEDALS.get(each.place, f"`{each.place}.`")
    return f"{place} **{escape(each.name)}** · {each.points} · won {each.wins} of {each.games}"


def leaderboard(leaders: Sequence[Standing], own: Standing | None) -> list[str]:
    lines = [_entry(each) for each in leaders] or ["No rated game has been finished here yet."]
    below = ["…", _entry(own)] if own and own not in leaders else []
    return ["### Leaderboard", *lines, *below, WHAT_IS_RATED]


def stats(name: str, standing: Standing | None, tallies: Mapping[Level | None, Tally]) -> list[str]:
    heading = f"### {escape(name)}, on this server"
    if not tallies:
        return [heading, "No finished game yet.", WHAT_IS_RATED]
    rating = (
        f"**Rating {standing.points}**, in place {standing.place}. "
        f"Won {standing.wins} of {count(standing.games, 'rated game')}."
        if standing
        else "No rated game yet."
    )
    against = [
        f"- {cpu(level)}: won {tallies[level].wins} of {tallies[level].games}"
        for level in Level
        if level in tallies
    ]
    games, wins = (
        sum(getattr(each, key) for each in tallies.values()) for key in ("games", "wins")
    )
    return [
        heading,
        rating,
        f"In all, won {wins} of {count(games, 'finished game')}.",
        *(["**Against CPUs**, by the strongest at the table", *against] if against else []),
        WHAT_IS_RATED,
    ]
