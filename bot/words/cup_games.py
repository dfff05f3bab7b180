"""What a cup's game says about its cup."""

from bot.tables.model.table import CupGame
from bot.tables.view import TableView
from bot.words.plain import escape, listing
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


def has_begun(game: TableView, users: list[int]) -> str:
    misses = game.table.missed_turns
    players = listing(f"<@{user}>" for user in users)
    begun = _("{players}, your cup game has begun: **{title}**.")
    warning = ngettext(
        "Whoever misses a turn loses it.", "Whoever misses {count} turns loses it.", misses
    )
    return (
        f"{begun.format(players=players, title=escape(title(game)))} {warning.format(count=misses)}"
    )
