"""Whether a table allows the expert's advice."""

from bot.tables.model.change import Change
from bot.tables.model.messages import BoardDue, News, NoticeDue
from bot.tables.model.objections import Objection
from bot.tables.model.table import Caller
from bot.tables.rules.lobby import require_host_at_any_time
from engine.refusal import Refusal


def allow(change: Change, caller: Caller, *, hints: bool) -> None:
    game = change.game
    require_host_at_any_time(game, caller)
    # Hints would make the game unrated, which a losing host could exploit.
    if hints and game.table.rated:
        raise Refusal(Objection.RATED)
    changed, game.table.hints = hints != game.table.hints_allowed, hints
    change.owe(BoardDue())
    if changed and game.has_started:
        change.owe(NoticeDue(news=News.HINTS_ON if hints else News.HINTS_OFF, seat=0))
