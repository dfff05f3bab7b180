"""Forfeits, awards, draws, and whether a game is rated."""

from collections.abc import Iterable

from bot.cups.games import gets_walkover
from bot.tables.model.pending import Topic
from bot.tables.model.table import Entrant, Table
from bot.tables.rules import lobby, results, votes
from bot.tables.view import TableView
from bot.words import cup_games, times
from bot.words.plain import Names, cpu, escape, joined, listing
from engine.absence import MISSES_ALLOWED
from engine.board import Seat
from engine.events import Victory
from engine.forfeits import last_side_without
from engine.position import SUBSTITUTE
from engine.translation import _, ngettext
from engine.view import View


def rated_in_lobby(game: TableView) -> str:
    if game.table.friendly:
        return _("🤝 Not rated: the host has made it a friendly.")
    if game.table.hints:
        return _("📈 Not rated: hints are on.")
    if not game.table.challenge and not lobby.has_rivals_seated(game):
        return _("📈 Not rated until two people are on opposing sides.")
    return _("📈 Rated: it counts on the `/leaderboard`.")


def friendly_switch(friendly: bool) -> str:
    return _("Make it a rated game") if friendly else _("Make it a friendly (not rated)")


def missed_turns_choice(turns: int) -> str:
    return ngettext(
        "Forfeit after {count} missed turn", "Forfeit after {count} missed turns", turns
    ).format(count=turns)


def missed_turns_in_lobby(turns: int) -> str:
    if turns == MISSES_ALLOWED:
        return ""
    return ngettext(
        "Missing {count} turn forfeits the game.", "Missing {count} turns forfeits the game.", turns
    ).format(count=turns)


def clock_rule(table: Table) -> str:
    return ngettext(
        "**Clock.** {length} a turn. When it runs out, a stand-in places your armies and attacks "
        "nothing. After {count} turn with no move you forfeit, unless the game goes on and you "
        "use `/back`.",
        "**Clock.** {length} a turn. When it runs out, a stand-in places your armies and attacks "
        "nothing. After {count} turns with no move you forfeit, unless the game goes on and you "
        "use `/back`.",
        table.missed_turns,
    ).format(length=times.length(table.turn_seconds or 0), count=table.missed_turns)


def forfeit_rule() -> str:
    return _(
        "**Forfeits.** Resigning or being removed is a forfeit, which counts as a loss. "
        "When only one side is left playing, it wins at once."
    )


def confirm_resign(game: TableView, seat: Seat) -> str:
    return "\n".join(
        [
            _("### Resign?"),
            after_forfeit(game, seat),
            _("It counts as a loss for you, and you cannot come back."),
        ]
    )


def confirm_kick(game: TableView, seat: Seat) -> str:
    return "\n".join(
        [
            _("### Remove {name}?").format(name=Names(game.view()).seat(seat)),
            after_forfeit(game, seat),
            _("It counts as a loss for them, and they cannot come back."),
        ]
    )


def after_forfeit(game: TableView, seat: Seat) -> str:
    view = game.view()
    side = last_side_without(view, seat)
    if side is None and (conceded_to := _held_up_concession(game, seat)) is not None:
        return _ends_with(view, view.team_of(conceded_to))
    if side is None:
        return _("The game goes on, and a {cpu} plays the seat.").format(cpu=cpu(SUBSTITUTE))
    if not set(side) & set(view.movers()):
        if game.table.cup and gets_walkover(view, side[0], seat):
            return joined(_("The game ends at once."), cup_games.walkover(game, side[0]))
        return _("The game ends at once. Nobody wins, since the other side has not moved yet.")
    return _ends_with(view, side)


def _held_up_concession(game: TableView, seat: Seat) -> Seat | None:
    """To whom everyone but this seat's person has conceded."""
    for motion in game.table.motions:
        is_last = votes.still_to_agree(game, motion) == [game.user_at(seat)]
        if motion.topic is Topic.CONCEDE and is_last:
            return motion.seat
    return None


def _ends_with(view: View, side: Iterable[Seat]) -> str:
    winners = [each for each in side if not view.has_forfeited(each)]
    return ngettext(
        "The game ends at once, and {names} wins.",
        "The game ends at once, and {names} win.",
        len(winners),
    ).format(names=listing(map(Names(view).seat, winners)))


def left_at_the_end(game: TableView, seat: Seat, *, removed: bool) -> str:
    told = _("A moderator removed {name}.") if removed else _("{name} resigned.")
    if removed and game.table.cup:
        told = _("The organiser or a moderator removed {name}.")
    return told.format(name=Names(game.view()).actor(seat))


def losses_that_stand(game: TableView) -> list[str]:
    """For a game that ends with no winner."""
    losers = results.already_lost(game)
    if not losers:
        return []
    return [_("It counts as a loss for {names}.").format(names=_listed(losers))]


def _listed(people: Iterable[Entrant]) -> str:
    return listing(f"**{escape(each.name)}**" for each in people)


def nobody_wins(reason: Victory | None) -> str:
    if reason is Victory.ROUNDS:
        return _("## A draw\nThe leaders are level on territories and armies after the last round.")
    return _("## Nobody wins\nThe only side that did not forfeit had not made a move.")


def level(first: str, *others: str) -> str:
    if not others:
        return first
    return _("{first}, level with {others}").format(first=first, others=listing(others))


def why_no_gain(game: TableView) -> list[str]:
    """For a rated game's result, if the winner's rating cannot rise."""
    view = game.view()
    if not game.has_ratings_at_stake or view.winner is None:
        return []
    if not results.can_raise_ratings(game):
        return [_("-# No rating rises, because the game ended before each side played two turns.")]
    if game.table.played_by_cpu & set(view.winners()):
        return [_("-# A win that a CPU helped with does not raise a rating.")]
    return []


def whom_to_award() -> str:
    return _("### Award the game to whom?")


def confirm_award(game: TableView, seat: Seat) -> str:
    return _(
        "### Award the game to {names}?\n"
        "It ends at once and counts like any other win. Everyone sees that you awarded it."
    ).format(names=_side(game, seat))


def awarded(game: TableView, seat: Seat, by: str) -> str:
    return _("⚖️ **{moderator}** awarded the game to {names}.").format(
        moderator=escape(by), names=_side(game, seat)
    )


def _side(game: TableView, seat: Seat) -> str:
    view = game.view()
    return listing(
        Names(view).seat(each) for each in view.team_of(seat) if not view.has_forfeited(each)
    )
