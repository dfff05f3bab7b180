"""What a cup's game says about its cup."""

from bot.cups import games
from bot.tables.model.table import CupGame
from bot.tables.view import TableView
from bot.words.plain import Names, escape, joined, listing
from engine.board import Seat
from engine.translation import _, ngettext


def stage(game: CupGame) -> str:
    named = {1: _("Final"), 2: _("Semi-final"), 4: _("Quarter-final")}
    return named.get(game.games_left or 0) or _("Round {round}").format(round=game.round)


def title(game: TableView) -> str:
    """Without markdown. Empty unless it is a cup's game."""
    cup = game.table.cup
    return f"{cup.name} · {stage(cup)}" if cup else ""


def footnote(game: TableView) -> list[str]:
    return [f"-# 🏆 {escape(title(game))}"] if game.table.cup else []


def without_winner(game: TableView) -> list[str]:
    """What the cup makes of an ended game, if nobody won it."""
    cup, view = game.table.cup, game.view()
    if cup is None or view.winner is not None or games.is_cut_short(game):
        return []
    if (seat := games.walkover(game)) is not None:
        return [walkover(game, seat)]
    if cup.is_knockout:
        return [_("In the cup, the better seed goes on.")]
    return [_("In the cup, nobody gets a point for it.")]


def walkover(game: TableView, seat: Seat) -> str:
    return _("In the cup, {name} gets a walkover.").format(name=Names(game.view()).seat(seat))


def no_show_rule() -> str:
    return _("Whoever misses two games in a row is out of the cup.")


def has_begun(game: TableView, users: list[int]) -> str:
    cup, thread, misses = game.table.cup, game.table.thread, game.table.missed_turns
    if cup and cup.attempt:
        begun = _("{players}, your cup game starts anew: **{title}**. See {channel} for why.")
    else:
        begun = _("{players}, your cup game has begun: **{title}**.")
    warning = ngettext(
        "Whoever misses {count} turn loses it.", "Whoever misses {count} turns loses it.", misses
    )
    return joined(
        begun.format(
            players=listing(f"<@{user}>" for user in users),
            title=escape(title(game)),
            channel=f"<#{thread.parent_id if thread else game.channel_id}>",
        ),
        warning.format(count=misses),
        no_show_rule() if cup and not cup.is_knockout and cup.round > 1 else "",
    )
