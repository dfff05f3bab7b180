"""Going away, in one game or in all, and voting out someone who has gone silent."""

from collections.abc import Sequence

from bot.tables.model.durations import DAY
from bot.tables.model.pending import Wait
from bot.tables.rules import pauses, silence
from bot.tables.view import TableView
from bot.words import clocks, fair_play, times
from bot.words.plain import Names, escape, joined, listing
from engine.board import Seat
from engine.translation import _, ngettext
from maps.translated import translated


def meanwhile(*, cpu: bool) -> str:
    if cpu:
        return _(
            "**Or a CPU plays your turns**, so that nobody waits. A loss still counts, and a win "
            "earns no rating."
        )
    return _("**The game waits** when your turn comes.")


def offer(seconds: float, *, cpu: bool) -> str:
    length = times.length(seconds)
    return _("CPU for {length}").format(length=length) if cpu else length


def cpu_switch(*, is_on: bool) -> str:
    return _("Have the game wait") if is_on else _("Let a CPU play meanwhile")


def all_games(*, is_away: bool) -> str:
    return _("The same in all my games") if is_away else _("All my games")


def back_everywhere() -> str:
    return _("I'm back in all my games")


def away_heading() -> str:
    return _("### Your time away")


def back_heading() -> str:
    return _("### Welcome back")


def still_away(games: int) -> str:
    return ngettext(
        "You are still away in {count} other game.",
        "You are still away in {count} other games.",
        games,
    ).format(count=games)


def panel_lines(game: TableView, user_id: int, now: float) -> list[str]:
    table = game.table
    heading, *rest = clocks.away_lines(table, user_id, now)
    if not table.allow_away:
        return [heading, *rest]
    allowance = rest[-1]
    if not pauses.away_for(table, user_id, now):
        why = _("This game has no clock, but nobody can vote you out while you are away.")
        return [heading, why, allowance] if table.turn_seconds is None else [heading, allowance]
    early = _("Come back early and you keep the days that are left.")
    return [heading, f"{_what_happens(game, user_id, now)} {early}", allowance]


def _what_happens(game: TableView, user_id: int, now: float) -> str:
    if pauses.has_cpu(game.table, user_id, now):
        return _("A CPU plays your turns, as long as another person is playing.")
    if game.table.turn_seconds is None:
        return _("The game waits, nobody can vote you out, and you can still move.")
    return _("Your clock waits till then, and you can still move.")


def everywhere_lines(games: Sequence[TableView], now: float) -> list[str]:
    heading = _("### Going away?\nThis is for all of these games. Each allows {length} in all.")
    length = times.length(pauses.AWAY_ALLOWANCE)
    return [heading.format(length=length), *(game_line(each, now) for each in games)]


def game_line(game: TableView, now: float, refusal: str | None = None) -> str:
    user_id, table = game.viewer or 0, game.table
    if pauses.has_cpu(table, user_id, now):
        told = _("A CPU plays for you until {date}.")
    elif pauses.away_for(table, user_id, now):
        told = _("The game waits for you until {date}.")
    elif user_id in game.present():
        told = _("You are playing.")
    else:
        told = _("A CPU stands in for you.")
    told = told.format(date=times.date(table.away_until.get(user_id, 0)))
    told = f"⚠️ {refusal}" if refusal else told
    return f"- <#{game.channel_id}> ({escape(translated(game.map).name)}): {told}"


def notice(game: TableView, seat: Seat, now: float) -> str:
    user_id = game.user_at(seat) or 0
    if pauses.has_cpu(game.table, user_id, now):
        told = _("🌴 {name} is away until {date}. A CPU plays their turns till then.")
    elif game.table.turn_seconds is None:
        told = _("🌴 {name} is away until {date}.")
    else:
        return clocks.away(game, seat)
    until = times.date(game.table.away_until.get(user_id, 0))
    return told.format(name=Names(game.view()).actor(seat), date=until)


def vote_rule(game: TableView) -> str:
    """For `/rules`. Empty if there is a clock, or nobody to vote."""
    if game.table.turn_seconds is not None or (game.has_started and len(game.people()) < 2):
        return ""
    days = int(silence.VOTE_AFTER // DAY)
    return ngettext(
        "If you keep it waiting for {count} day without `/away`, the others can vote you out.",
        "If you keep it waiting for {count} days without `/away`, the others can vote you out.",
        days,
    ).format(count=days)


def warning(user_id: int, opens_at: float) -> str:
    return _(
        "💤 {player}, the game has waited days for your move. Unless you move or use `/away`, "
        "the others can vote you out {when}, which counts as a loss."
    ).format(player=f"<@{user_id}>", when=times.countdown(opens_at))


def call_to_vote(game: TableView, wait: Wait, voters: Sequence[int], now: float) -> str:
    mentions = " ".join(f"<@{each}>" for each in voters)
    told = _("{player} was warned and has still not moved. You can wait, or vote them out.")
    return f"🗳️ {mentions}\n{told.format(player=f'<@{wait.user_id}>')} {_needed(game, wait, now)}"


def _needed(game: TableView, wait: Wait, now: float) -> str:
    missing = silence.votes_missing(game, wait, now) or 1
    told = (
        ngettext("It takes {count} more vote.", "It takes {count} more votes.", missing)
        if wait.votes_out
        else ngettext("It takes {count} vote.", "It takes {count} votes.", missing)
    )
    return told.format(count=missing)


def tally(game: TableView, wait: Wait, now: float) -> str:
    names = Names(game.view())
    voters = listing(names.seat(game.seat_of(each)) for each in wait.votes_out)
    told = _("Votes to remove {name}: {voters}.") if voters else _("{name} can be voted out.")
    told = told.format(name=names.seat(game.view().seat), voters=voters)
    return f"{told} {_needed(game, wait, now)}"


def vote_label(game: TableView) -> str:
    view = game.view()
    return _("Vote out {name}").format(name=view.seats[view.seat].name)


def confirm_vote(game: TableView, wait: Wait, now: float) -> str:
    view = game.view()
    asked = _(
        "### Vote out {name}?\nThey lose the game and cannot come back. The vote lapses if they "
        "move first."
    ).format(name=Names(view).seat(view.seat))
    days = int(silence.ONE_VOTE_AFTER // DAY)
    later = ngettext(
        "After {count} day of silence, one vote is enough.",
        "After {count} days of silence, one vote is enough.",
        days,
    ).format(count=days)
    is_decisive = silence.votes_missing(game, wait, now) <= 1
    votes = joined(_needed(game, wait, now), "" if is_decisive else later)
    return f"{joined(asked, fair_play.after_forfeit(game, view.seat))}\n{votes}"


def voted_out(game: TableView, seat: Seat) -> str:
    told = _("{name} was voted out, after days without a move.")
    then = fair_play.after_forfeit(game, seat) if game.is_open else ""
    return joined(told.format(name=Names(game.view()).actor(seat)), then)
