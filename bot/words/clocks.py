"""Deadlines, reminders, pauses and holidays."""

from bot.tables.model import clock
from bot.tables.model.durations import DAY
from bot.tables.model.pending import Pause
from bot.tables.model.table import Table
from bot.tables.rules import expiry, pauses
from bot.tables.view import TableView
from bot.words import fair_play, times
from bot.words.constants import translate_constants
from bot.words.plain import Names, cpu, escape, joined
from engine.absence import MISSES_ALLOWED, misses_allowed
from engine.board import Seat
from engine.forfeits import last_side_without
from engine.position import SUBSTITUTE
from engine.translation import N_, Message, _, ngettext, pgettext
from maps.translated import translated

IS_PAUSED = N_("⏸️ The clock is paused. `/pause` starts it again.")
PAUSED = N_("⏸️ The clock is paused. Moves can still be made, and `/pause` starts it again.")
PAUSE_ASKED = N_("Your vote is in. The clock stops when the others agree.")
RESUME_ASKED = N_("Your vote is in. A moderator paused this game, so the others must agree too.")
CLOCK_STOPPED = N_("The clock is stopped.")
CLOCK_RUNS = N_("The clock is running again.")
WELCOME_BACK = N_("Welcome back. The seat is yours to play.")
AWAY_ALLOWED = N_("Players may use `/away` in this game.")
AWAY_FORBIDDEN = N_(
    "Nobody may use `/away` in this game, and the clock runs for anyone who was away."
)
DESERTED = N_("💤 Nobody is playing, so the game waits until someone taps **I'm back**.")
BACK_TO_PLAY_ON = N_("Use `/back` to play on.")
DESERTED_IN_PRIVATE = N_("💤 Nobody is playing, so the game waits. Use `/back` to play on.")
BOARD_IS_BELOW = N_("The board is further down.")
LOBBY_EXPIRED: str = Message(
    lambda: ngettext(
        "This lobby closed after {count} quiet day. `/new` opens another.",
        "This lobby closed after {count} quiet days. `/new` opens another.",
        expiry.LOBBY_LIFE // DAY,
    ).format(count=expiry.LOBBY_LIFE // DAY)
)
GAME_EXPIRED: str = Message(
    lambda: ngettext(
        "## The game ended after {count} day without a move",
        "## The game ended after {count} days without a move",
        expiry.GAME_LIFE // DAY,
    ).format(count=expiry.GAME_LIFE // DAY)
)


def setting(table: Table) -> str:
    if table.turn_seconds is None:
        return _("⏳ No clock: a turn lasts as long as it takes.")
    said = (
        _("⏳ {length} a turn.")
        if table.clock_chosen
        else _("⏳ {length} a turn, or no clock if you play alone.")
    )
    return joined(
        said.format(length=times.length(table.turn_seconds)),
        fair_play.missed_turns_in_lobby(table.missed_turns),
        "" if table.allow_away else _("No `/away`."),
    )


def rules(table: Table) -> str:
    if table.turn_seconds is None:
        return _("**Clock.** This game has none.")
    return _(
        "**Clock.** {length} a turn. When it runs out, a stand-in places your armies and attacks "
        "nothing. After {misses} turns with no move, a CPU plays for you until you use `/back`. "
        "If that leaves nobody playing, the game waits."
    ).format(length=times.length(table.turn_seconds), misses=MISSES_ALLOWED)


def your_turn(user_id: int) -> str:
    return _("{name}, it's your turn.").format(name=f"<@{user_id}>")


def status(game: TableView, now: float) -> str:
    table = game.table
    if game.is_deserted:
        return str(DESERTED)
    if table.paused:
        return str(IS_PAUSED)
    end = clock.deadline_to_show(table, now)
    if table.wait is None or end is None:
        return ""
    ends = _("⏳ The turn ends {countdown}.").format(countdown=times.countdown(end))
    if not pauses.away_for(table, table.wait.user_id, now):
        return ends
    who, until = Names(game.view()).seat(game.view().seat), table.away_until[table.wait.user_id]
    return joined(
        _("🌴 {name} is away until {date}.").format(name=who, date=times.date(until)), ends
    )


def reminder(game: TableView, now: float) -> str:
    """Completes "Your turn …". English only, and kept because it was released."""
    return f"ends {_deadline(game, now)}. {_after_the_deadline(game)}"


def _deadline(game: TableView, now: float) -> str:
    return times.countdown(clock.deadline_to_show(game.table, now) or now)


def _after_the_deadline(game: TableView) -> str:
    view, wait = game.view(), game.table.wait
    moved = not wait or wait.moved or (view.in_setup and view.seat in view.moved)
    is_last_miss = not moved and view.missed.count(view.seat) + 1 >= misses_allowed(view)
    if is_last_miss and last_side_without(view, view.seat):
        return _("After that, you forfeit and the game ends.")
    if view.in_setup:
        return _("After that, a CPU finishes your setup.")
    if not is_last_miss:
        return _("After that, a stand-in finishes it, without attacking.")
    if view.present() == [view.seat]:
        return _("After that, the game waits until someone is back.")
    return _("After that, a CPU takes your seat until you are back.")


def reminder_in_channel(game: TableView, user_id: int, now: float) -> str:
    ends = _("⏰ {name}, your turn ends {countdown}.").format(
        name=f"<@{user_id}>", countdown=_deadline(game, now)
    )
    return joined(ends, _after_the_deadline(game))


def stage(round_number: int) -> str:
    """For a list of facts about a game."""
    return (
        _("round {round}").format(round=round_number)
        if round_number
        else pgettext("phase", "setup")
    )


def where(game: TableView) -> str:
    """Names the game. The round keeps two turns' pings from being taken for duplicates."""
    return f"<#{game.channel_id}> ({escape(translated(game.map).name)}, {stage(game.view().round)})"


def call_by_dm(game: TableView, now: float, *, is_reminder: bool) -> str:
    if is_reminder:
        ends = _("⏰ **Your turn** in {channel} ends {countdown}.").format(
            channel=where(game), countdown=_deadline(game, now)
        )
        return joined(ends, _after_the_deadline(game))
    return joined(
        _("🔔 **It's your turn** in {channel}.").format(channel=where(game)),
        status(game, now),
        offer_of_cpu(game, now),
    )


def offer_of_cpu(game: TableView, now: float) -> str:
    """For the ping of someone whose time away keeps other people waiting."""
    table, user_id = game.table, game.awaited() or 0
    is_waited_for = pauses.away_for(table, user_id, now) and not pauses.has_cpu(table, user_id, now)
    if not is_waited_for or len(game.present()) < 2:
        return ""
    return _("The others wait while you are away. `/away` can let a CPU play for you instead.")


def setup_timed_out(game: TableView, seat: Seat) -> str:
    return _("{name} ran out of time, so a CPU finishes their setup.").format(
        name=Names(game.view()).actor(seat)
    )


def absent(game: TableView, seat: Seat) -> str:
    view = game.view()
    missed = max(misses_allowed(view), view.missed.count(seat))
    said = ngettext("{name} has missed {count} turn.", "{name} has missed {count} turns.", missed)
    then = _("A {cpu} plays the seat until they are back.").format(cpu=cpu(SUBSTITUTE))
    forfeit = _("That is a forfeit, unless they come back before the game ends.")
    return joined(
        said.format(name=Names(view).actor(seat), count=missed),
        "" if game.is_deserted or not game.is_open else then,
        "" if not view.fair_play else forfeit if game.is_open else _("That is a forfeit."),
    )


def deserted(game: TableView) -> str:
    end = expiry.expiry_at(game) or (game.table.active_at or 0) + expiry.GAME_LIFE
    otherwise = _(
        "Otherwise it ends with no winner on {date}. "
        "Anyone who has a seat can end it now with `/abandon`."
    )
    if game.view().fair_play:
        otherwise = _("Otherwise it ends with no winner on {date}, and counts as a loss.")
    return joined(str(DESERTED), otherwise.format(date=times.date(end)))


def away(game: TableView, seat: Seat) -> str:
    until = times.date(game.table.away_until.get(game.user_at(seat) or 0, 0))
    return _("🌴 {name} is away until {date}. Their clock waits till then.").format(
        name=Names(game.view()).actor(seat), date=until
    )


def back(game: TableView, seat: Seat) -> str:
    return _("{name} is back.").format(name=Names(game.view()).actor(seat))


def resumed(game: TableView, now: float) -> str:
    return f"▶️ {CLOCK_RUNS} {'' if game.table.paused else status(game, now)}".strip()


def expiring(game: TableView, end: float) -> str:
    view, everyone = game.view(), " ".join(f"<@{user}>" for user in expiry.to_warn(game))
    idle = (expiry.GAME_LIFE - expiry.WARNING) // DAY
    turn = _("It is {name}'s turn.").format(name=Names(view).seat(view.seat))
    return joined(
        f"💤 {everyone}",
        ngettext(
            "Nobody has moved here for {count} day.",
            "Nobody has moved here for {count} days.",
            idle,
        ).format(count=idle),
        _("Without a move, the game ends {countdown} with no winner.").format(
            countdown=times.countdown(end)
        ),
        str(BACK_TO_PLAY_ON) if game.is_deserted else turn,
    )


def pause_question(game: TableView, *, at_once: bool) -> str:
    if game.table.paused is Pause.BY_MODERATOR:
        return _("### The clock is paused\nA moderator stopped it.")
    if game.table.paused:
        return _("### The clock is paused\nThe table stopped it.")
    return joined(
        _("### Pause the clock?\nIt stops at once.")
        if at_once
        else _("### Pause the clock?\nIt stops once everyone playing agrees."),
        _("Moves can still be made. To stop it on your own turns only, use `/away`."),
    )


def away_lines(table: Table, user_id: int, now: float) -> list[str]:
    left = pauses.away_left(table, user_id, now) - pauses.away_for(table, user_id, now)
    allowance = _("-# You have {length} of this game's allowance left.").format(
        length=times.length(left)
    )
    if pauses.away_for(table, user_id, now):
        return [
            _("### You are away until {date}").format(date=times.date(table.away_until[user_id])),
            _(
                "Your clock waits till then, and you can still move. Come back early and you keep "
                "the days that are left."
            ),
            allowance,
        ]
    if not table.allow_away:
        return [
            _("### Going away?"),
            _("The host, {host}, has turned that off.").format(host=escape(table.host_name)),
        ]
    return [
        _("### Going away?"),
        _("Your clock waits until you are back, and so does the game when your turn comes."),
        allowance,
    ]


translate_constants(__name__)
