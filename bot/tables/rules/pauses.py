"""Stops the clock for a pause, for one person's holiday, or while the bot cannot post."""

from bot.tables.model import clock
from bot.tables.model.change import Change
from bot.tables.model.durations import DAY, HOUR
from bot.tables.model.game import Game
from bot.tables.model.game_facts import GameFacts
from bot.tables.model.messages import BoardDue, News, NoticeDue
from bot.tables.model.objections import Objection
from bot.tables.model.pending import Pause, Topic
from bot.tables.model.table import Caller, Table
from bot.tables.rules import pings, votes
from bot.tables.rules.lobby import require_host_at_any_time
from bot.tables.rules.moves import apply, schedule_cpu, seat_in_game, seat_with_a_say
from engine import actions
from engine.refusal import Refusal

AWAY_ALLOWANCE = 10 * DAY
SHORTEST_HOLIDAY = HOUR
CHANNEL_RETRY_SECONDS = DAY
"""The time between retries of a channel in which the bot cannot post."""


def require_clock(game: GameFacts) -> None:
    game.position()
    if not game.is_open:
        raise Refusal(Objection.ENDED)
    if game.table.turn_seconds is None:
        raise Refusal(Objection.NO_CLOCK)


def pause(change: Change, caller: Caller) -> None:
    game = change.game
    require_clock(game)
    if game.table.paused:
        raise Refusal(Objection.ALREADY_PAUSED)
    if caller.moderator:
        set_pause(change, Pause.BY_MODERATOR)
    else:
        votes.vote(change, caller, Topic.PAUSE)


def resume(change: Change, caller: Caller) -> None:
    """Restarts the clock. Any player can end an agreed pause; a moderator's needs a vote."""
    game = change.game
    require_clock(game)
    if not game.table.paused:
        raise Refusal(Objection.NOT_PAUSED)
    if not caller.moderator:
        seat_with_a_say(game, caller.user_id)
    if caller.moderator or game.table.paused is Pause.AGREED:
        set_pause(change, None)
    else:
        votes.vote(change, caller, Topic.RESUME)


def set_pause(change: Change, paused: Pause | None) -> None:
    table = change.game.table
    clock.take_stock(table, change.now)
    table.paused = paused
    if not paused and (wait := table.wait) and wait.left is not None:
        # After a long pause, leave the player enough time to see the reminder.
        wait.left, wait.reminded = max(wait.left, pings.notice(table)), False
    table.motions = [
        each for each in table.motions if each.topic not in (Topic.PAUSE, Topic.RESUME)
    ]
    change.owe(NoticeDue(news=News.PAUSED if paused else News.RESUMED, seat=0))
    change.owe(BoardDue())


def away_for(table: Table, user_id: int, now: float) -> float:
    """The seconds left of the person's current holiday."""
    return max(0.0, table.away_until.get(user_id, 0) - now)


def away_left(table: Table, user_id: int, now: float) -> float:
    """The longest holiday that could start now, replacing the current one."""
    return AWAY_ALLOWANCE - table.away_booked.get(user_id, 0) + away_for(table, user_id, now)


def has_holidays(game: GameFacts) -> bool:
    """Whether going away makes a difference: there is a clock, or someone else who would wait."""
    return game.table.turn_seconds is not None or len(game.people()) > 1


def require_holidays(game: GameFacts) -> None:
    if not game.is_open or not has_holidays(game):
        require_clock(game)


def go_away(change: Change, caller: Caller, seconds: float | None, *, cpu: bool = False) -> None:
    """Starts a holiday, by default for all the time that the person has left."""
    game, table, user_id = change.game, change.game.table, caller.user_id
    require_holidays(game)
    seat = seat_with_a_say(game, user_id)
    if not table.allow_away:
        raise Refusal(Objection.AWAY_FORBIDDEN, host=table.host_name)
    left = away_left(table, user_id, change.now)
    if left < SHORTEST_HOLIDAY:
        raise Refusal(Objection.AWAY_USED_UP)
    if seconds is not None and seconds > left:
        raise Refusal(Objection.AWAY_TOO_LONG, left=left)
    _set_holiday(change, user_id, left if seconds is None else seconds)
    if cpu:
        table.away_with_cpu.append(user_id)
    change.owe(NoticeDue(news=News.AWAY, seat=seat))


def go_away_up_to(change: Change, caller: Caller, seconds: float | None, *, cpu: bool) -> None:
    """As `go_away`, but cuts the holiday short if the person has less time left."""
    left = away_left(change.game.table, caller.user_id, change.now)
    go_away(change, caller, seconds and min(seconds, left), cpu=cpu)


def has_cpu(table: Table, user_id: int, now: float) -> bool:
    """Whether the person is away, and has asked for a CPU to play meanwhile."""
    return user_id in table.away_with_cpu and away_for(table, user_id, now) > 0


def cover_turn(change: Change, user_id: int) -> None:
    """Hands the awaited person's turn to the CPU, if they asked for that.

    Some other person must be playing, or CPUs would finish the game within minutes.
    """
    game, table = change.game, change.game.table
    if not has_cpu(table, user_id, change.now):
        return
    if any(not has_cpu(table, each, change.now) for each in game.present()):
        state = game.started_state()
        table.entrants[state.seat].turns_played += not state.in_setup
        apply(change, state.seat, actions.Delegate() if state.in_setup else actions.Cover())
        change.owe(BoardDue())
        schedule_cpu(change)


def end_holiday(change: Change, caller: Caller) -> bool:
    """Ends the caller's holiday and refunds the unused time. Returns whether there was one."""
    seat_in_game(change.game, caller.user_id)
    if not away_for(change.game.table, caller.user_id, change.now):
        return False
    _set_holiday(change, caller.user_id, 0)
    table = change.game.table
    if (wait := table.wait) and wait.user_id == caller.user_id:
        wait.reminded = (wait.left or 0) <= pings.notice(table)
    return True


def _set_holiday(change: Change, user_id: int, seconds: float) -> None:
    table = change.game.table
    clock.take_stock(table, change.now)
    table.away_booked[user_id] = AWAY_ALLOWANCE - away_left(table, user_id, change.now) + seconds
    table.away_until[user_id] = change.now + seconds
    table.away_with_cpu = [each for each in table.away_with_cpu if each != user_id]
    if (wait := table.wait) and wait.user_id == user_id:
        wait.reminded = False
    change.owe(BoardDue())


def allow_away(change: Change, caller: Caller, *, allowed: bool) -> None:
    """Allows or forbids holidays. Forbidding ends current ones, which could freeze the game."""
    require_host_at_any_time(change.game, caller)
    change.game.table.allow_away = allowed
    for user_id in list(change.game.table.away_until):
        if not allowed and away_for(change.game.table, user_id, change.now):
            _set_holiday(change, user_id, 0)
    if not change.game.has_started:
        change.owe(BoardDue())


def set_shut_out(change: Change, *, shut_out: bool) -> None:
    table = change.game.table
    clock.take_stock(table, change.now)
    table.shut_out_at = change.now if shut_out else None
    if table.wait:
        # A warning may not have got through.
        table.wait.warned_at = None


def cover_at(game: Game) -> float | None:
    """If a turn waits because everyone has left theirs to a CPU, when the first is back."""
    table, wait = game.table, game.table.wait
    if wait is None or wait.user_id not in table.away_with_cpu:
        return None
    return min(table.away_until[each] for each in table.away_with_cpu)


def note_return(change: Change) -> None:
    """Ends the holidays that are over. `upkeep` then covers the turn."""
    table = change.game.table
    table.away_with_cpu = [each for each in table.away_with_cpu if has_cpu(table, each, change.now)]


def channel_retry_at(game: Game) -> float | None:
    """When to retry a channel that refused the bot."""
    shut_out_at = game.table.shut_out_at
    return None if shut_out_at is None else shut_out_at + CHANNEL_RETRY_SECONDS


def retry_channel(change: Change) -> None:
    """Retries a channel that refused the bot. The clock restarts if the board is posted."""
    set_shut_out(change, shut_out=True)
    change.owe(BoardDue(anew=True))
