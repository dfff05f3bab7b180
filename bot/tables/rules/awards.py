"""Settling a running game by a ruling."""

from bot.tables.model.change import Change
from bot.tables.model.game_facts import GameFacts
from bot.tables.model.messages import News, NoticeDue
from bot.tables.model.objections import Objection
from bot.tables.model.table import Caller
from bot.tables.rules import moves
from bot.tables.rules.substitutes import require_moderator
from engine import actions
from engine.board import Seat
from engine.forfeits import can_be_awarded
from engine.refusal import Reason, Refusal


def candidates(game: GameFacts) -> list[Seat]:
    """The seats that have neither left nor been knocked out."""
    position = game.position()
    return [seat for seat in range(len(position.seats)) if can_be_awarded(position, seat)]


def require_say(game: GameFacts, caller: Caller, seat: Seat | None = None) -> None:
    """Refuses unless the caller may award the game, and to that seat if one is given."""
    require_moderator(game, caller)
    position = game.position()
    if seat is None:
        return
    if seat not in candidates(game):
        raise Refusal(Reason.FORFEITED)
    if game.table.rated and game.seat_of(caller.user_id) in position.team_of(seat):
        raise Refusal(Objection.AWARD_TO_SELF)


def award(change: Change, caller: Caller, seat: Seat) -> None:
    """A moderator's request."""
    require_say(change.game, caller, seat)
    award_to(change, seat, by=caller.name)


def award_to(change: Change, seat: Seat, *, by: str) -> None:
    """Ends the game as a win for the seat's side, and tells the channel who ruled so."""
    if not change.game.is_open:
        raise Refusal(Objection.ENDED)
    if seat not in candidates(change.game):
        raise Refusal(Reason.FORFEITED)
    change.owe(NoticeDue(news=News.AWARDED, seat=seat, name=by))
    moves.apply(change, seat, actions.WinByAward())
    moves.schedule_cpu(change)
