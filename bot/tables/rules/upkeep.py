"""Runs after every change, and fires a game's timers: deadlines, pings and expiry."""

from collections.abc import Callable
from functools import partial

from bot.tables.model import clock
from bot.tables.model.change import Change
from bot.tables.model.durations import MINUTE
from bot.tables.model.game import Game
from bot.tables.model.messages import BoardDue, News, NoticeDue
from bot.tables.model.pending import Motion, Pause, Topic, Wait
from bot.tables.model.preferences import Preferences
from bot.tables.model.table import Entrant, Status
from bot.tables.rules import (
    alerts,
    challenges,
    default_start,
    expiry,
    following,
    pauses,
    pings,
    queued_orders,
    silence,
    substitutes,
    threads,
    votes,
)

NOTICEABLE_DOWNTIME = MINUTE
"""Downtime of this length or more redraws the board with its later deadline."""

Alarm = tuple[float, Callable[[Change], None]]


def upgrade_old_game(change: Change) -> None:
    """Upgrades a game stored before there were clocks, without pinging its turn again."""
    table = change.game.table
    if table.active_at is None:
        table.note_activity(change.now)
        if wait := _update_wait(change):
            wait.called = True


def follow_up(change: Change) -> None:
    """Applies passed votes, plays queued orders, and queues the news that results."""
    game = change.game
    default_start.follow_seats(game)
    challenges.settle(change)
    _review_motions(change)
    if game.table.wait and game.table.wait.votes_out:
        silence.review(change)
    played_by_queue = False
    while wait := _update_wait(change):
        # After a queued turn, ping even a player who has just moved: they expect a wait.
        wait.called &= not played_by_queue
        queued_orders.play_queued(change, wait)
        if game.is_open and game.started_state().turn == wait.turn:
            pauses.cover_turn(change, wait.user_id)
            break
        played_by_queue = wait.moved
    _review_motions(change)
    _update_wait(change)
    if game.has_started and not game.started_state().in_setup:
        game.table.picks.clear()
    if game.is_deserted and not change.was_deserted:
        change.owe(NoticeDue(news=News.DESERTED, seat=0))
    if not game.is_open and change.was_open:
        game.table.ended_at = change.now
    following.tell_followers(change)
    alerts.tell_people(change)
    threads.follow_game(change)


def set_alarm(change: Change, person: Preferences) -> None:
    """Sends a ping that is due and sets the next wake-up. `person` is the player on turn."""
    game = change.game
    call_at = pings.call_at(game.table, person)
    if call_at is not None and call_at <= change.now:
        pings.call(change, person)
    game.wake_at = min((at for at, _ in _alarms(game, person)), default=None)


def ring(change: Change, person: Preferences) -> None:
    """Fires the earliest timer that is due, such as a deadline, as of its scheduled time."""
    game = change.game
    if game.given_back >= NOTICEABLE_DOWNTIME and clock.deadline(game.table):
        change.owe(BoardDue())
    if due := [alarm for alarm in _alarms(game, person) if alarm[0] <= change.now]:
        at, act = min(due, key=lambda alarm: alarm[0])
        # A postponed wake-up must not shorten the next player's turn.
        change.due_at = max(at, game.wake_at or at)
        act(change)


def _alarms(game: Game, person: Preferences) -> list[Alarm]:
    table = game.table
    alarms = (
        (pings.call_at(table, person), partial(pings.call, person=person)),
        (pings.reminder_at(table, person), partial(pings.remind, person=person)),
        (expiry.expiry_at(game), expiry.expire),
        (clock.deadline(table), substitutes.time_out),
        (pauses.channel_retry_at(game), pauses.retry_channel),
        (expiry.warning_at(game), expiry.warn),
        (pauses.cover_at(game), pauses.note_return),
        silence.next_step(game),
    )
    return [(at, act) for at, act in alarms if at is not None and game.is_open]


def _update_wait(change: Change) -> Wait | None:
    """Starts a new wait and its clock if the turn has changed. Returns the current wait."""
    game, table = change.game, change.game.table
    user_id, wait = game.awaited(), table.wait
    if wait and (wait.user_id, wait.turn) == (user_id, game.started_state().turn):
        return wait
    if wait and (plan := table.plans.get(wait.user_id)) and plan.setback:
        del table.plans[wait.user_id]
    table.wait = None
    if user_id is not None:
        table.wait = Wait(
            turn=game.started_state().turn,
            user_id=user_id,
            began_at=change.since,
            left=table.turn_seconds,
            counted_at=change.since,
            called=pings.is_watching(table, user_id, change.now),
        )
    return table.wait


def _review_motions(change: Change) -> None:
    game, table = change.game, change.game.table
    while table.motions:
        playing = game.status is Status.PLAYING
        table.motions = [each for each in table.motions if playing and votes.stands(game, each)]
        passed = next(
            (each for each in table.motions if not votes.still_to_agree(game, each)), None
        )
        if passed is None:
            return
        table.motions.remove(passed)
        _carry_out(change, passed)


def _carry_out(change: Change, motion: Motion) -> None:
    if motion.seat is None:
        pauses.set_pause(change, Pause.AGREED if motion.topic is Topic.PAUSE else None)
    elif motion.topic is Topic.CONCEDE:
        substitutes.win_by_concession(change, motion.seat)
    else:
        newcomer = Entrant(name=motion.mover_name, user_id=motion.newcomer)
        substitutes.take_over(change, motion.seat, newcomer)
