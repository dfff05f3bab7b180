"""Voting out the person for whom a game with no clock has waited for days."""

from collections.abc import Callable

from bot.tables.model import clock
from bot.tables.model.change import Change
from bot.tables.model.durations import DAY
from bot.tables.model.game_facts import GameFacts
from bot.tables.model.messages import BoardDue, News, NoticeDue
from bot.tables.model.objections import Objection
from bot.tables.model.pending import Wait
from bot.tables.model.table import Caller
from bot.tables.rules import moves, pauses, substitutes
from engine.refusal import Refusal

WARNING_AFTER = 2 * DAY
VOTE_AFTER = 3 * DAY
ONE_VOTE_AFTER = 7 * DAY
"""From then on no majority is needed, since the other voters may have gone silent too."""


def silent_since(game: GameFacts) -> float | None:
    """Since when the game has waited, time away apart. None if nobody could be voted out."""
    table, wait = game.table, game.table.wait
    if table.turn_seconds is not None or wait is None or table.shut_out_at is not None:
        return None
    if len(game.present()) < 2:
        return None
    return clock.idle_since(table, wait)


def warned(game: GameFacts) -> Wait | None:
    """The current wait, if its person was warned and has neither moved nor gone away since."""
    since, wait = silent_since(game), game.table.wait
    return wait if wait and since is not None and (wait.warned_at or 0) > since else None


def opens_at(game: GameFacts, now: float) -> float | None:
    """When the vote can begin. A late warning still leaves its full notice."""
    since, wait = silent_since(game), warned(game)
    if since is None:
        return None
    warning = wait.warned_at if wait and wait.warned_at else now
    return max(since + VOTE_AFTER, warning + VOTE_AFTER - WARNING_AFTER)


def open_vote(game: GameFacts) -> Wait | None:
    wait = warned(game)
    return wait if wait and wait.vote_called else None


def voters(game: GameFacts, wait: Wait, now: float) -> list[int]:
    """Whoever is away is not waited for, but may vote."""
    return [
        each
        for each in game.present()
        if each != wait.user_id
        and (each in wait.votes_out or not pauses.away_for(game.table, each, now))
    ]


def votes_missing(game: GameFacts, wait: Wait, now: float) -> int:
    is_long = now >= _one_vote_at(wait)
    needed = 1 if is_long else len(voters(game, wait, now)) // 2 + 1
    return max(0, needed - len(wait.votes_out))


def _one_vote_at(wait: Wait) -> float:
    return (wait.warned_at or 0) + ONE_VOTE_AFTER - WARNING_AFTER


def next_step(game: GameFacts) -> tuple[float | None, Callable[[Change], None]]:
    """What is to happen by itself, and when."""
    since, wait = silent_since(game), warned(game)
    if wait is None:
        return None if since is None else since + WARNING_AFTER, _warn
    if not wait.vote_called:
        return opens_at(game, 0), _call_vote
    return _one_vote_at(wait) if wait.votes_out else None, _remove


def _warn(change: Change) -> None:
    if wait := change.game.table.wait:
        wait.warned_at, wait.vote_called, wait.votes_out = change.now, False, []
        change.owe(NoticeDue(news=News.SILENT, seat=change.game.started_state().seat))


def _call_vote(change: Change) -> None:
    if wait := change.game.table.wait:
        wait.vote_called = True
        change.owe(NoticeDue(news=News.VOTE_OUT, seat=change.game.started_state().seat))
        change.owe(BoardDue())


def require_vote(game: GameFacts, user_id: int, silent: int | None) -> Wait:
    """Refuses unless the user can now vote against that person."""
    moves.seat_with_a_say(game, user_id)
    if silent == user_id:
        raise Refusal(Objection.OWN_REMOVAL)
    wait = open_vote(game)
    if wait is None or wait.user_id != silent:
        raise Refusal(Objection.NOT_SILENT)
    if user_id in wait.votes_out:
        raise Refusal(Objection.VOTED_OUT_ALREADY)
    return wait


def vote(change: Change, caller: Caller, silent: int | None) -> None:
    wait = require_vote(change.game, caller.user_id, silent)
    wait.votes_out.append(caller.user_id)
    change.owe(BoardDue())


def review(change: Change) -> None:
    """Drops the votes of those who have left, and carries out a vote that has passed."""
    game = change.game
    if game.is_open and (wait := open_vote(game)):
        wait.votes_out = [each for each in wait.votes_out if each in game.present()]
        if game.awaited() == wait.user_id and not votes_missing(game, wait, change.now):
            _remove(change)


def _remove(change: Change) -> None:
    substitutes.remove(change, change.game.started_state().seat)
    for due in change.owed:
        if isinstance(due, NoticeDue) and due.news is News.REMOVED:
            due.news = News.VOTED_OUT
