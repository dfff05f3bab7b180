"""News that a person must not miss: they have lost their seat, or their game is over."""

from bot.tables.model.change import Change
from bot.tables.model.game_facts import GameFacts
from bot.tables.model.messages import AlertDue, News, NoticeDue
from bot.tables.rules.pings import is_watching
from engine.board import Seat

PERSONAL = (News.ABSENT, News.REMOVED, News.KNOCKED_OUT, News.EXPIRING, News.ENDED)
"""Each is told in the channel, by DM or both, as its people have chosen."""


def tell_people(change: Change) -> None:
    """The DMs are owed to all. Whether a person wants theirs is decided as it is sent."""
    game = change.game
    if not game.has_started:
        return
    if change.was_open and not game.is_open:
        for seat in _seats_to_tell_of_end(change):
            change.owe(NoticeDue(news=News.ENDED, seat=seat))
    for due in list(change.owed):
        if isinstance(due, NoticeDue) and due.news in PERSONAL and not due.despite_choice:
            for user_id in people_of(game, due):
                change.owe(AlertDue(user_id=user_id, notice=due))


def people_of(game: GameFacts, due: NoticeDue) -> list[int]:
    if due.news is News.EXPIRING and not due.despite_choice:
        return game.present()
    return list(filter(None, [game.user_at(due.seat)]))


def _seats_to_tell_of_end(change: Change) -> list[Seat]:
    """Not who has left or is looking on, nor who is just being told of their knock-out."""
    game = change.game
    told = [due.seat for due in change.owed if isinstance(due, NoticeDue) and due.news in PERSONAL]
    return [
        seat
        for seat, each in enumerate(game.table.entrants)
        if each.user_id not in (None, change.by)
        and seat not in (*game.started_state().resigned, *told)
        and not is_watching(game.table, each.user_id or 0, change.now)
    ]
