"""Closes lobbies and games that have been idle too long."""

from bot.tables.model import clock
from bot.tables.model.change import Change
from bot.tables.model.durations import DAY
from bot.tables.model.game_facts import GameFacts
from bot.tables.model.messages import BoardDue, News, NoticeDue
from bot.tables.model.table import Status
from bot.tables.rules.ending import close

LOBBY_LIFE = 7 * DAY
GAME_LIFE = 30 * DAY
WARNING = 3 * DAY


def warning_at(game: GameFacts) -> float | None:
    table = game.table
    if table.active_at is None or table.warned_at is not None or not _waits_on_people(game):
        return None
    return table.active_at + GAME_LIFE - WARNING


def expiry_at(game: GameFacts) -> float | None:
    table = game.table
    if game.status is Status.LOBBY and table.active_at is not None:
        return table.active_at + LOBBY_LIFE
    if table.warned_at is not None and _waits_on_people(game):
        # Never expire before the turn's deadline.
        return max(table.warned_at + WARNING, clock.deadline(table) or 0)
    return None


def to_warn(game: GameFacts) -> list[int]:
    return game.present() or game.people()


def warn(change: Change) -> None:
    change.game.table.warned_at = change.since
    change.owe(NoticeDue(news=News.EXPIRING, seat=change.game.started_state().seat))


def expire(change: Change) -> None:
    change.game.table.expired = True
    close(change)
    change.owe(BoardDue(anew=change.game.has_started))


def _waits_on_people(game: GameFacts) -> bool:
    """Whether any person is still in the game. A game of CPUs ends by itself."""
    return game.status is Status.PLAYING and bool(game.people())
