"""The current turn's clock: when it runs out, and what stops it."""

from bot.tables.model.durations import MINUTE
from bot.tables.model.objections import Objection
from bot.tables.model.pending import Wait
from bot.tables.model.table import Table
from engine.refusal import Refusal

LONGEST_GRACE = 2 * MINUTE
GRACE_SHARE = 0.25
"""After a last-moment move, the player gets this share of the turn's length to finish, once."""


def is_stopped(table: Table) -> bool:
    return table.paused is not None or table.shut_out_at is not None


def runs_from(table: Table, wait: Wait) -> float:
    return max(wait.counted_at, table.away_until.get(wait.user_id, 0))


def idle_since(table: Table, wait: Wait) -> float:
    """Since when the awaited person has neither moved nor been away."""
    user_id = wait.user_id
    return max(wait.began_at, table.moved_at.get(user_id, 0), table.away_until.get(user_id, 0))


def deadline(table: Table) -> float | None:
    wait = table.wait
    if wait is None or wait.left is None or is_stopped(table):
        return None
    return runs_from(table, wait) + wait.left


def deadline_to_show(table: Table, now: float) -> float | None:
    """The deadline to print. A delivered message proves access, so lost access is ignored."""
    wait = table.wait
    if wait and wait.left is not None and table.shut_out_at is not None and not table.paused:
        return max(now, runs_from(table, wait)) + wait.left
    return deadline(table)


def take_stock(table: Table, now: float) -> None:
    """Deducts the time used so far. Call it before stopping or starting the clock."""
    wait = table.wait
    if wait is None or wait.left is None:
        return
    if not is_stopped(table):
        wait.left = max(0.0, wait.left - max(0.0, now - runs_from(table, wait)))
    wait.counted_at = now


def admit_move(table: Table, now: float) -> None:
    """Refuses a move after the grace period, or starts that period for a last-moment move.

    Of a late move and the timeout, only the first takes effect.
    """
    wait, end = table.wait, deadline(table)
    if wait is None or end is None:
        return
    grace = min(LONGEST_GRACE, GRACE_SHARE * (table.turn_seconds or 0))
    if wait.graced and now >= end:
        raise Refusal(Objection.TIME_UP)
    if not wait.graced and end - now < grace:
        wait.graced, wait.left, wait.counted_at = True, grace, now


def give_back(table: Table, down_seconds: float) -> float:
    """Extends the game's timers by the downtime not yet counted, and returns that amount."""
    lost, table.down_seconds = down_seconds - table.down_seconds, down_seconds
    if table.wait and table.wait.left is not None and not is_stopped(table):
        table.wait.left += lost
    if (wait := table.wait) and wait.warned_at and wait.warned_at > idle_since(table, wait):
        wait.warned_at += lost
    if table.active_at is not None:
        table.active_at += lost
    if table.warned_at is not None:
        table.warned_at += lost
    return lost
