"""Keeps a thread that the bot made, and its notice in the parent channel, in step with the game."""

from bot.tables.model.change import Change
from bot.tables.model.messages import Chore, ThreadDue
from bot.tables.model.table import OwnThread, Status
from engine.events import TookOver


def follow_game(change: Change) -> None:
    """Queues the thread's chores when the game starts, ends or gets a new player."""
    game, thread = change.game, change.game.table.thread
    if thread is None:
        return
    has_newcomer = any(isinstance(each, TookOver) for each in change.events)
    if game.status is change.status_before and not has_newcomer:
        return
    if thread.notice_id:
        change.owe(ThreadDue(chore=Chore.NOTICE))
    if not game.is_open:
        change.owe(ThreadDue(chore=Chore.ARCHIVE))
    elif not thread.keeps_name:
        change.owe(ThreadDue(chore=Chore.RENAME))


def set_notice(change: Change, message_id: int) -> None:
    if thread := change.game.table.thread:
        thread.notice_id = message_id
        if change.game.status is not Status.LOBBY:
            change.owe(ThreadDue(chore=Chore.NOTICE))


def for_next_game(thread: OwnThread | None) -> OwnThread | None:
    """A later game takes the thread over, and leaves the earlier game's notice as it is."""
    return thread and thread.model_copy(update={"notice_id": None})
