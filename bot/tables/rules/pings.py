"""The two pings of a turn: one as it starts, and one before it runs out."""

from bot.tables.model import clock
from bot.tables.model.change import Change
from bot.tables.model.durations import DAY, MINUTE
from bot.tables.model.messages import BoardDue, CallDue, News, NoticeDue
from bot.tables.model.preferences import Notify, Preferences
from bot.tables.model.table import Table

STILL_WATCHING_SECONDS = 2 * MINUTE
"""Someone who moved this recently is looking at the channel, and needs no ping."""
REMINDER_SHARE = 0.25
"""The share of the turn that is left at the reminder, capped at LONGEST_NOTICE."""
LONGEST_NOTICE = DAY
AHEAD_OF_QUIET = 15 * MINUTE


def is_watching(table: Table, user_id: int, now: float) -> bool:
    moved_at = table.moved_at.get(user_id)
    return moved_at is not None and now - moved_at < STILL_WATCHING_SECONDS


def notice(table: Table) -> float:
    """How many seconds before the deadline the reminder comes."""
    return min(LONGEST_NOTICE, REMINDER_SHARE * (table.turn_seconds or 0))


def call_at(table: Table, person: Preferences) -> float | None:
    """When to send the turn's ping: after quiet hours, unless the turn would be over by then."""
    wait, end = table.wait, clock.deadline(table)
    if wait is None or wait.called:
        return None
    quiet = person.quiet_around(wait.began_at)
    return quiet.end if quiet and (end is None or quiet.end < end) else wait.began_at


def reminder_at(table: Table, person: Preferences) -> float | None:
    wait, end = table.wait, clock.deadline(table)
    if wait is None or end is None or wait.reminded:
        return None
    usual = max(end - notice(table), table.away_until.get(wait.user_id, 0))
    quiet = person.quiet_around(usual)
    if quiet is None:
        return usual
    if wait.began_at < quiet.start:
        return max(quiet.start - AHEAD_OF_QUIET, (wait.began_at + quiet.start) / 2)
    return (quiet.end + end) / 2 if quiet.end < end else usual


def call(change: Change, person: Preferences) -> None:
    if wait := change.game.table.wait:
        wait.called = True
        _queue_ping(change, person, reminder=False)


def remind(change: Change, person: Preferences) -> None:
    if wait := change.game.table.wait:
        wait.reminded = True
        _queue_ping(change, person, reminder=True)


def ping_in_channel(change: Change, turn: int, *, reminder: bool) -> None:
    """Queues a turn's ping or reminder in the channel, unless that turn has passed."""
    game = change.game
    wait = game.table.wait
    if wait is None or wait.turn != turn:
        return
    if not reminder:
        wait.ping_in_channel = True
        change.owe(BoardDue(anew=True, ping_turn=turn))
        return
    change.owe(NoticeDue(news=News.REMINDER, seat=game.started_state().seat, turn=turn))
    # Repost the board, which may have scrolled away, unless the player is using it.
    if not is_watching(game.table, wait.user_id, change.now):
        change.owe(BoardDue(anew=True))


def _queue_ping(change: Change, person: Preferences, *, reminder: bool) -> None:
    wait = change.game.table.wait
    if wait and person.in_channel:
        ping_in_channel(change, wait.turn, reminder=reminder)
    if wait and person.by_dm:
        alone = person.notify is Notify.DM
        change.owe(CallDue(user_id=wait.user_id, turn=wait.turn, reminder=reminder, alone=alone))
