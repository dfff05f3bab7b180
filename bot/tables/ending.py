"""Ending a game that nobody has won."""

from bot.tables.change import Change
from bot.tables.game import Caller, Game, Status
from bot.tables.lobby import require_host
from bot.tables.objections import Objection
from bot.tables.owed import BoardDue, News, NoticeDue
from engine.refusal import Refusal


def missing_votes(game: Game) -> list[int]:
    """The people who have not agreed to end the game.

    A vote lasts to the end of the next round: everyone gets a turn in which to see it, and one
    from last week does not count.
    """
    oldest = game.started_state().round - 1
    votes = game.table.end_votes
    return [user for user in game.people() if user not in votes or votes[user] < oldest]


def ends_at_once(game: Game, caller: Caller) -> bool:
    """Whether the caller's word ends the game, or is one vote. Refuses anyone with no say."""
    if game.status is not Status.PLAYING:
        require_host(game, caller)
        return True
    people = game.people()
    if caller.moderator:
        return True
    if not people and game.hosted_or_sat(caller.user_id):
        return True
    if caller.user_id not in people:
        raise Refusal(Objection.PLAYERS_END_GAME)
    waiting_for = missing_votes(game)
    if waiting_for and caller.user_id not in waiting_for:
        raise Refusal(Objection.ALREADY_VOTED, waiting=len(waiting_for))
    return len(waiting_for) <= 1


def abandon(change: Change, caller: Caller) -> None:
    game = change.game
    seat = game.seat_of(caller.user_id)
    if ends_at_once(game, caller):
        close(change)
        change.owe(BoardDue(anew=game.has_started))
    elif seat is not None:
        game.table.end_votes[caller.user_id] = game.started_state().round
        change.owe(NoticeDue(news=News.END_VOTE, seat=seat))


def close(change: Change) -> None:
    """Ends the game without a word, as when its channel is gone."""
    game = change.game
    if game.is_open:
        game.status = Status.ABANDONED
        game.cpu_due_at = None
        game.table.revision += 1
