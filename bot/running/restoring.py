"""Updates a restored database with what happened after its backup, and tells the players."""

from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from time import time

from bot.cups.cups import Cups
from bot.tables.model.change import Change
from bot.tables.model.messages import BoardDue, News, NoticeDue
from bot.tables.rules.forgetting import forget
from bot.tables.storage.database import Database
from bot.tables.storage.restoring import Since, carry_over, compare, games_set_back
from bot.tables.storage.store import Unreadable
from bot.tables.tables import Tables


async def catch_up(
    path: Path, replaced: Path | None, now: Callable[[], float] = time
) -> Since | None:
    """Returns None if the old database is of no use. Every open game then counts as set back."""
    database = Database(path)
    await database.open()
    try:
        tables = Tables(database, lambda: datetime.fromtimestamp(now(), UTC))
        await tables.uptime.start_up()
        known = await database.reader.run(partial(compare, replaced)) if replaced else None
        since = known or Since()
        await database.write(partial(carry_over, since))
        for game_id in await games_set_back(database, since):
            with suppress(Unreadable):
                await tables.change(game_id, partial(_announce, had_ended=game_id in since.ended))
        for user_id in since.forgotten:
            await Cups(tables).forget(user_id)
            await forget(tables, database, user_id)
    finally:
        await database.close()
    return known


def _announce(change: Change, *, had_ended: bool) -> None:
    if change.game.has_started:
        change.owe(NoticeDue(news=News.REOPENED if had_ended else News.RESTORED, seat=0))
    change.owe(BoardDue(anew=True))
