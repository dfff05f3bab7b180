"""Whether a table allows the expert's advice."""

from bot.tables.change import Change
from bot.tables.game import Caller, Game
from bot.tables.lobby import require_host_at_any_time
from bot.tables.owed import BoardDue, News, NoticeDue


def allowed(game: Game) -> bool:
    """Unless the host says otherwise, only someone alone with CPUs gets them."""
    table = game.table
    alone = sum(each.cpu is None for each in table.entrants) <= 1
    return alone if table.hints is None else table.hints


def allow(change: Change, caller: Caller, *, hints: bool) -> None:
    game = change.game
    require_host_at_any_time(game, caller)
    changed, game.table.hints = hints != allowed(game), hints
    change.owe(BoardDue())
    if changed and game.has_started:
        change.owe(NoticeDue(news=News.HINTS_ON if hints else News.HINTS_OFF, seat=0))
