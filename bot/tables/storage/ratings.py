"""Each server's ratings and results, in SQL."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from openskill.models import PlackettLuce, PlackettLuceRating

from bot.tables.model.game import Game
from bot.tables.model.personal import NOBODY
from bot.tables.model.table import Status
from bot.tables.rules.results import Placing, all_placings
from bot.tables.storage.connection import Connection
from bot.tables.storage.database import Database
from engine.options import Level

MODEL = PlackettLuce()
STARTING_POINTS = 1000
POINTS_PER_SKILL = 40
"""Skill is three deviations below the mean, so that one lucky win tops no leaderboard."""


@dataclass(frozen=True, slots=True)
class Standing:
    user_id: int
    name: str
    points: int
    games: int
    wins: int
    place: int


@dataclass(frozen=True, slots=True)
class Tally:
    games: int
    wins: int


def points_of(rating: PlackettLuceRating) -> int:
    return round(STARTING_POINTS + POINTS_PER_SKILL * rating.ordinal())


async def count_result(connection: Connection, game: Game) -> None:
    """Stores a game's results and ratings, in the transaction that ends it."""
    if game.table.guided:
        return
    fair_play = game.started_state().fair_play
    if game.status is not Status.FINISHED and not fair_play:
        return
    placed = all_placings(game)
    changes = await _rate(connection, game, placed) if game.table.rated else {}
    await connection.executemany(
        "INSERT INTO results VALUES (?, ?, ?, ?, ?, ?)",
        [
            (game.guild_id, each.user_id, game.id, each.won, each.cpu, changes.get(each.user_id))
            for each in placed
            if _is_counted(each)
        ],
    )


def _is_counted(placing: Placing) -> bool:
    return placing.counted and placing.user_id != NOBODY


async def _rate(connection: Connection, game: Game, placed: Sequence[Placing]) -> dict[int, int]:
    guild_id, fair_play = game.guild_id, game.started_state().fair_play
    sides = [list(side) for _, side in groupby(placed, lambda each: each.team)]
    if len(sides) < 2:
        return {}
    before = [[await _rating(connection, guild_id, each) for each in side] for side in sides]
    # A side's strength is its members' sum, so every side is filled up with unknown players.
    size = max(len(side) + side[0].cpu_mates for side in sides)
    after = MODEL.rate(
        [side + [MODEL.rating() for _ in range(size - len(side))] for side in before],
        ranks=[side[0].side for side in sides],
    )
    changes = {}
    for side, olds, news in zip(sides, before, after, strict=True):
        for each, old, new in zip(side, olds, news, strict=False):
            # Under fair play the leaderboard counts a game even if it leaves the rating alone.
            if _is_counted(each) and (each.rated or fair_play):
                allowed = _allowed(each, old, new)
                changes[each.user_id] = points_of(allowed) - points_of(old)
                await _store(connection, guild_id, each, allowed)
    return changes


def _allowed(who: Placing, old: PlackettLuceRating, new: PlackettLuceRating) -> PlackettLuceRating:
    if not who.rated:
        return old
    # Even a loss can add points, by making the rating more certain.
    if not who.may_rise and (new.mu > old.mu or new.ordinal() > old.ordinal()):
        return MODEL.rating(min(old.mu, new.mu), old.sigma)
    return new


async def _store(
    connection: Connection, guild_id: int, who: Placing, rating: PlackettLuceRating
) -> None:
    await connection.execute(
        "INSERT INTO ratings VALUES (?1, ?2, ?3, ?4, ?5, ?6, 1, ?7)"
        " ON CONFLICT DO UPDATE SET name = ?3, mu = ?4, sigma = ?5, points = ?6,"
        " games = games + 1, wins = wins + ?7",
        (guild_id, who.user_id, who.name, rating.mu, rating.sigma, points_of(rating), who.won),
    )


async def _rating(connection: Connection, guild_id: int, who: Placing) -> PlackettLuceRating:
    rows = await connection.execute_fetchall(
        "SELECT mu, sigma FROM ratings WHERE guild_id = ? AND user_id = ?", (guild_id, who.user_id)
    )
    return next((MODEL.rating(mu, sigma) for mu, sigma in rows), MODEL.rating())


_STANDINGS = (
    "SELECT * FROM (SELECT user_id, name, points, games, wins,"
    " rank() OVER (ORDER BY points DESC) AS place FROM ratings WHERE guild_id = ?)"
)


class Ratings:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def leaders(self, guild_id: int, most: int) -> list[Standing]:
        return await self._standings(f"{_STANDINGS} ORDER BY place LIMIT ?", guild_id, most)

    async def standing(self, guild_id: int, user_id: int) -> Standing | None:
        found = await self._standings(f"{_STANDINGS} WHERE user_id = ?", guild_id, user_id)
        return next(iter(found), None)

    async def rename(self, guild_id: int, user_id: int, name: str) -> None:
        await self._database.execute(
            "UPDATE ratings SET name = ? WHERE guild_id = ? AND user_id = ?",
            (name, guild_id, user_id),
            synced=False,
        )

    async def tallies(self, guild_id: int, user_id: int) -> dict[Level | None, Tally]:
        """A person's games and wins, by the strongest CPU that they faced."""
        rows = await self._database.fetch(
            "SELECT cpu, count(*), sum(won) FROM results WHERE guild_id = ? AND user_id = ?"
            " GROUP BY cpu",
            (guild_id, user_id),
        )
        return {cpu and Level(cpu): Tally(games, wins) for cpu, games, wins in rows}

    async def changes_in(self, game_id: int) -> dict[int, int]:
        rows = await self._database.fetch(
            "SELECT user_id, rating_change FROM results"
            " WHERE game_id = ? AND rating_change NOT NULL",
            (game_id,),
        )
        return {row[0]: row[1] for row in rows}

    async def _standings(self, query: str, *values: int) -> list[Standing]:
        return [Standing(*row) for row in await self._database.fetch(query, values)]
