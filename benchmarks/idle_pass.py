"""What a pass of `run_due()` costs when nothing is due, with few stored games and with many.

    python benchmarks/idle_pass.py [--json]

Every stored game is open, with a deadline ahead: the worst case for the search.
"""

import argparse
import asyncio
import json
import sqlite3
from contextlib import AsyncExitStack, closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from bot.app import create_bot
from bot.chat.client import Marchlands
from bot.settings import Settings
from bot.tables.model.table import Caller
from bot.tables.rules import lobby
from engine.options import Options
from maps import load_builtin

FEW, MANY = 1_000, 100_000
PASSES = 2_000
LIMIT = 2.0


async def bot_with(games: int, path: Path) -> Marchlands:
    bot = create_bot(Settings.model_construct(database=path))
    await bot.database.open()
    host, guest = Caller(1, "Ada", 1), Caller(2, "Bob", 2)
    game = await bot.tables.open(
        host, guild_id=1, channel_id=0, game_map=load_builtin("world"), options=Options()
    )
    await bot.tables.request(game.id, guest, lobby.join)
    await bot.tables.request(game.id, host, lobby.start)
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("DELETE FROM owed")
        connection.execute(
            "WITH RECURSIVE copies (n) AS (VALUES (1) UNION ALL SELECT n + 1 FROM copies LIMIT ?)"
            " INSERT INTO games (guild_id, channel_id, status, map_digest, table_json, state_json,"
            " created_at, updated_at, wake_at)"
            " SELECT n / 3, n, status, map_digest, table_json, state_json, created_at, updated_at,"
            " wake_at + n FROM copies, games WHERE id = ?",
            (games - 1, game.id),
        )
        [(stored,)] = connection.execute("SELECT count(wake_at) FROM games")
    assert stored == games
    return bot


async def measure() -> dict[str, float]:
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        bots = {games: await bot_with(games, folder / f"{games}.db") for games in (FEW, MANY)}
        seconds: dict[int, list[float]] = {games: [] for games in bots}
        for bot in bots.values():
            stack.push_async_callback(bot.database.close)
        # In turns, so that a busy spell of the machine falls on both alike.
        for _ in range(PASSES):
            for games, bot in bots.items():
                began = perf_counter()
                served = await bot.run_due()
                seconds[games].append(perf_counter() - began)
                assert served == 0
    few, many = (median(each) * 1000 for each in seconds.values())
    return {"few_ms": round(few, 3), "many_ms": round(many, 3), "ratio": round(many / few, 2)}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--json", action="store_true")
    as_json, result = parser.parse_args().json, asyncio.run(measure())
    print(
        json.dumps(result)
        if as_json
        else f"{FEW:,} games: {result['few_ms']} ms a pass. {MANY:,} games: {result['many_ms']} ms."
        f" Ratio {result['ratio']} (at most {LIMIT})."
    )
    return int(result["ratio"] > LIMIT)


if __name__ == "__main__":
    raise SystemExit(main())
