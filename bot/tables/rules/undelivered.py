"""Falls back to the channel when a DM cannot be delivered."""

from bot.tables.model.change import Change
from bot.tables.model.messages import AlertDue, CallDue, News, NoticeDue, Owed, TalkDue
from bot.tables.model.preferences import Preferences
from bot.tables.rules import alerts, pings, talk


def ping_in_channel(change: Change, rows: list[Owed], person: Preferences) -> None:
    """Queues the failed DMs as channel pings, unless the person gets those anyway."""
    for due in (row.message for row in rows):
        if isinstance(due, CallDue) and due.alone:
            pings.ping_in_channel(change, due.turn, reminder=due.reminder)
        elif isinstance(due, TalkDue):
            talk.ping_in_channel(change, due.user_id)
        elif isinstance(due, AlertDue):
            notice = alerts.for_one(change.game, due.notice, due.user_id)
            if notice and not person.in_channel:
                change.owe(notice)


def note_dms_closed(
    change: Change, user_id: int, rows: list[Owed], person: Preferences, *, is_told: bool
) -> None:
    """Handles closed DMs. Tells the player once, in the channel unless `is_told`."""
    game, seat = change.game, change.game.seat_of(user_id)
    change.settled = rows
    plays = game.has_started and game.is_open and user_id in game.people()
    if plays and user_id not in game.table.told_dms_closed:
        game.table.told_dms_closed.append(user_id)
        if not is_told and seat is not None:
            change.owe(NoticeDue(news=News.DMS_CLOSED, seat=seat))
    ping_in_channel(change, rows, person)
