"""What the page is told of time away, and of a vote against someone who has gone silent."""

from typing import Any

from bot.tables.model.table import Status
from bot.tables.rules import pauses, silence
from bot.tables.view import TableView


def holiday(game: TableView, now: float) -> dict[str, Any] | None:
    """None unless the viewer is away, or could go."""
    table, user_id = game.table, game.viewer
    if game.status is not Status.PLAYING or not table.allow_away:
        return None
    if user_id is None or user_id not in game.present() or not pauses.has_holidays(game):
        return None
    is_away = pauses.away_for(table, user_id, now) > 0
    return {
        "until": table.away_until[user_id] if is_away else None,
        "cpu": pauses.has_cpu(table, user_id, now),
        "seconds_left": int(pauses.away_left(table, user_id, now)),
    }


def vote_out(game: TableView) -> dict[str, Any] | None:
    """None unless the viewer has a vote."""
    wait = silence.open_vote(game)
    if wait is None or game.viewer == wait.user_id or game.viewer not in game.present():
        return None
    return {"seat": game.seat_of(wait.user_id), "has_voted": game.viewer in wait.votes_out}
