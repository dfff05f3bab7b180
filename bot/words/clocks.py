"""Deadlines, reminders, pauses and holidays."""

from bot.tables.model import clock
from bot.tables.model.durations import DAY
from bot.tables.model.pending import Pause
from bot.tables.model.table import Table
from bot.tables.rules import expiry, pauses
from bot.tables.view import TableView
from bot.words import times
from bot.words.plain import Names, count, cpu, escape
from engine.absence import MISSES_ALLOWED
from engine.board import Seat
from engine.position import SUBSTITUTE

IS_PAUSED = "⏸️ The clock is paused. `/pause` starts it again."
PAUSED = "⏸️ The clock is paused. Moves can still be made, and `/pause` starts it again."
PAUSE_ASKED = "Your vote is in. The clock stops when the others agree."
RESUME_ASKED = "Your vote is in. A moderator paused this game, so the others must agree too."
CLOCK_STOPPED = "The clock is stopped."
CLOCK_RUNS = "The clock is running again."
WELCOME_BACK = "Welcome back. The seat is yours to play."
AWAY_ALLOWED = "Players may use `/away` in this game."
AWAY_FORBIDDEN = "Nobody may use `/away` in this game, and the clock runs for anyone who was away."
DESERTED = "💤 Nobody is playing, so the game waits until someone taps **I'm back**."
BACK_TO_PLAY_ON = "Use `/back` to play on."
DESERTED_IN_PRIVATE = f"💤 Nobody is playing, so the game waits. {BACK_TO_PLAY_ON}"
BOARD_IS_BELOW = "The board is further down."
LOBBY_EXPIRED = (
    f"This lobby closed after {expiry.LOBBY_LIFE // DAY} quiet days. `/new` opens another."
)
GAME_EXPIRED = f"## The game ended after {expiry.GAME_LIFE // DAY} days without a move"


def setting(table: Table) -> str:
    if table.turn_seconds is None:
        return "⏳ No clock: a turn lasts as long as it takes."
    alone = "" if table.clock_chosen else ", or no clock if you play alone"
    length = f"⏳ {times.turn_length(table.turn_seconds)}{alone}."
    return length if table.allow_away else f"{length} No `/away`."


def rules(table: Table) -> str:
    if table.turn_seconds is None:
        return "**Clock.** This game has none."
    return (
        f"**Clock.** {times.turn_length(table.turn_seconds)}. When it runs out, a stand-in places "
        f"your armies and attacks nothing. After {MISSES_ALLOWED} turns with no move, a CPU plays "
        "for you until you use `/back`. If that leaves nobody playing, the game waits."
    )


def your_turn(user_id: int) -> str:
    return f"<@{user_id}>, it's your turn."


def status(game: TableView, now: float) -> str:
    table = game.table
    if game.is_deserted:
        return DESERTED
    if table.paused:
        return IS_PAUSED
    end = clock.deadline_to_show(table, now)
    if table.wait is None or end is None:
        return ""
    ends = f"⏳ The turn ends {times.countdown(end)}."
    if not pauses.away_for(table, table.wait.user_id, now):
        return ends
    who = Names(game.view()).seat(game.view().seat)
    return f"🌴 {who} is away until {times.date(table.away_until[table.wait.user_id])}. {ends}"


def reminder(game: TableView, now: float) -> str:
    """Completes "Your turn …" with the deadline and what happens after it."""
    view, wait = game.view(), game.table.wait
    end = clock.deadline_to_show(game.table, now) or now
    if view.in_setup:
        then = "a CPU finishes your setup"
    elif wait and not wait.moved and view.missed.count(view.seat) + 1 >= MISSES_ALLOWED:
        then = "a CPU takes your seat until you are back"
        if view.present() == [view.seat]:
            then = "the game waits until someone is back"
    else:
        then = "a stand-in finishes it, without attacking"
    return f"ends {times.countdown(end)}. After that, {then}."


def reminder_in_channel(game: TableView, user_id: int, now: float) -> str:
    return f"⏰ <@{user_id}>, your turn {reminder(game, now)}"


def where(game: TableView) -> str:
    """Names the game. The round keeps two turns' pings from being taken for duplicates."""
    stage = f"round {number}" if (number := game.view().round) else "setup"
    return f"<#{game.channel_id}> ({escape(game.map.name)}, {stage})"


def call_by_dm(game: TableView, now: float, *, is_reminder: bool) -> str:
    if is_reminder:
        return f"⏰ **Your turn** in {where(game)} {reminder(game, now)}"
    return f"🔔 **It's your turn** in {where(game)}. {status(game, now)}".strip()


def setup_timed_out(game: TableView, seat: Seat) -> str:
    return f"{Names(game.view()).actor(seat)} ran out of time, so a CPU finishes their setup."


def absent(game: TableView, seat: Seat) -> str:
    view = game.view()
    missed = count(max(MISSES_ALLOWED, view.missed.count(seat)), "turn")
    if game.is_deserted:
        return f"{Names(view).actor(seat)} has missed {missed}."
    return (
        f"{Names(view).actor(seat)} has missed {missed}. "
        f"A {cpu(SUBSTITUTE)} plays the seat until they are back."
    )


def deserted(game: TableView) -> str:
    end = expiry.expiry_at(game) or (game.table.active_at or 0) + expiry.GAME_LIFE
    return (
        f"{DESERTED} Otherwise it ends with no winner on {times.date(end)}. "
        "Anyone who has a seat can end it now with `/abandon`."
    )


def away(game: TableView, seat: Seat) -> str:
    until = times.date(game.table.away_until.get(game.user_at(seat) or 0, 0))
    return (
        f"🌴 {Names(game.view()).actor(seat)} is away until {until}. Their clock waits till then."
    )


def back(game: TableView, seat: Seat) -> str:
    return f"{Names(game.view()).actor(seat)} is back."


def resumed(game: TableView, now: float) -> str:
    return f"▶️ {CLOCK_RUNS} {'' if game.table.paused else status(game, now)}".strip()


def expiring(game: TableView, end: float) -> str:
    view, everyone = game.view(), " ".join(f"<@{user}>" for user in expiry.to_warn(game))
    idle = (expiry.GAME_LIFE - expiry.WARNING) // DAY
    turn = f"It is {Names(view).seat(view.seat)}'s turn."
    return (
        f"💤 {everyone} Nobody has moved here for {idle} days. Without a move, the game ends "
        f"{times.countdown(end)} with no winner. {BACK_TO_PLAY_ON if game.is_deserted else turn}"
    )


def pause_question(game: TableView, *, at_once: bool) -> str:
    if game.table.paused:
        by = "A moderator" if game.table.paused is Pause.BY_MODERATOR else "The table"
        return f"### The clock is paused\n{by} stopped it."
    when = "at once" if at_once else "once everyone playing agrees"
    return (
        f"### Pause the clock?\nIt stops {when}. Moves can still be made. "
        "To stop it on your own turns only, use `/away`."
    )


def away_lines(table: Table, user_id: int, now: float) -> list[str]:
    left = pauses.away_left(table, user_id, now) - pauses.away_for(table, user_id, now)
    allowance = f"-# You have {times.length(left)} of this game's allowance left."
    if pauses.away_for(table, user_id, now):
        until = times.date(table.away_until[user_id])
        return [
            f"### You are away until {until}",
            "Your clock waits till then, and you can still move. Come back early and you keep the "
            "days that are left.",
            allowance,
        ]
    if not table.allow_away:
        return ["### Going away?", f"The host, {escape(table.host_name)}, has turned that off."]
    return [
        "### Going away?",
        "Your clock waits until you are back, and so does the game when your turn comes.",
        allowance,
    ]
