"""Ending a game that nobody has won."""

from bot.tables.model import clock
from bot.tables.model.change import Change
from bot.tables.model.durations import DAY
from bot.tables.model.game_facts import GameFacts
from bot.tables.model.messages import BoardDue, News, NoticeDue
from bot.tables.model.objections import Objection
from bot.tables.model.table import Caller, Status
from bot.tables.rules.lobby import require_say_in_start
from bot.tables.rules.moves import seat_with_a_say
from engine.refusal import Refusal

STALLED_AFTER = DAY
"""With no clock, a player who stalls this long loses their vote on ending the game."""


def stalled_at(game: GameFacts) -> float | None:
    table, wait = game.table, game.table.wait
    if wait is None or table.turn_seconds is not None or game.has_ratings_at_stake:
        return None
    return clock.idle_since(table, wait) + STALLED_AFTER


def missing_votes(game: GameFacts, now: float = 0) -> list[int]:
    """The people who have yet to agree to end the game.

    A vote lasts to the end of the next round: everyone gets a turn in which to see it, and one
    from last week does not count.
    """
    oldest = game.position().round - 1
    votes, stalled = game.table.end_votes, stalled_at(game)
    excused = game.awaited() if stalled is not None and now >= stalled else None
    people = [user for user in game.present() if user != excused]
    return [user for user in people if user not in votes or votes[user] < oldest]


def ends_at_once(game: GameFacts, caller: Caller, now: float = 0) -> bool:
    """Whether the caller ends the game alone or only casts a vote. Refuses anyone else."""
    if game.status is not Status.PLAYING:
        require_say_in_start(game, caller)
        return True
    # A moderator who has forfeited may still clear away a game that no person is playing.
    if game.has_forfeited(caller.user_id) and (game.present() or not caller.moderator):
        raise Refusal(Objection.NO_SAY_AFTER_FORFEIT)
    if caller.moderator and not (game.has_ratings_at_stake and caller.user_id in game.present()):
        return True
    if not game.present() and game.hosted_or_sat(caller.user_id):
        return True
    if caller.user_id not in game.people():
        raise Refusal(Objection.PLAYERS_END_GAME)
    seat_with_a_say(game, caller.user_id)
    others = [user for user in missing_votes(game, now) if user != caller.user_id]
    if others and caller.user_id not in missing_votes(game):
        raise Refusal(Objection.ALREADY_VOTED, waiting=len(others))
    return not others


def abandon(change: Change, caller: Caller) -> None:
    game = change.game
    seat = game.seat_of(caller.user_id)
    if ends_at_once(game, caller, change.now):
        close(change)
        change.owe(BoardDue(anew=game.has_started))
    elif seat is not None:
        game.table.end_votes[caller.user_id] = game.started_state().round
        change.owe(NoticeDue(news=News.END_VOTE, seat=seat))


def is_empty_lobby(game: GameFacts) -> bool:
    table = game.table
    is_ordinary = game.status is Status.LOBBY and table.challenge is None
    return is_ordinary and all(each.cpu for each in table.entrants)


def close_empty_lobby(change: Change) -> None:
    """Closes a lobby in which no person sits, for a new game in its channel."""
    if is_empty_lobby(change.game):
        close(change)
        change.owe(BoardDue())


def close(change: Change) -> None:
    """Ends the game without a message, as when its channel is deleted."""
    game = change.game
    if game.is_open:
        game.status = Status.ABANDONED
        game.cpu_due_at = None
        game.table.revision += 1
