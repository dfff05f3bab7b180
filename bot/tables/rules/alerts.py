"""Sends news that a person must not miss, such as a lost seat, the way that they chose."""

from bot.tables.model.change import Change
from bot.tables.model.game_facts import GameFacts
from bot.tables.model.messages import AlertDue, News, NoticeDue
from bot.tables.rules.line_up import invited
from bot.tables.rules.pings import is_watching

PERSONAL = (
    News.SILENT,
    News.VOTED_OUT,
    News.ABSENT,
    News.REMOVED,
    News.KNOCKED_OUT,
    News.EXPIRING,
    News.ENDED,
    News.REMATCH,
    News.CUP_GAME,
)
"""News that goes to the channel, by DM or both, as `/notify` says."""


def tell_people(change: Change) -> None:
    """Queues a DM for everyone concerned. The sender drops those that are not wanted."""
    game = change.game
    if game.has_started and change.was_open and not game.is_open:
        _announce_end(change)
    for due in _personal_notices(change):
        if not due.despite_choice:
            for user_id in people_of(game, due):
                change.owe(AlertDue(user_id=user_id, notice=due))


def people_of(game: GameFacts, due: NoticeDue) -> list[int]:
    """The users whom a notice addresses."""
    if due.news is News.REMATCH:
        wanted = game.table.line_up[due.seat :][:1] if due.despite_choice else game.table.line_up
        return [user for user in invited(game) if user in wanted]
    if due.news is News.EXPIRING and not due.despite_choice:
        return game.present()
    return list(filter(None, map(game.user_at, (due.seat, *due.other_seats))))


def for_one(game: GameFacts, due: NoticeDue, user_id: int) -> NoticeDue | None:
    """A copy of the notice that addresses only this user, or None if they have no place."""
    seat = game.seat_of(user_id)
    if due.news is News.REMATCH:
        # Someone who is invited has no seat yet, only a place in the line-up.
        seat = game.table.line_up.index(user_id) if user_id in invited(game) else None
    if seat is None:
        return None
    return due.model_copy(update={"seat": seat, "other_seats": (), "despite_choice": True})


def _personal_notices(change: Change) -> list[NoticeDue]:
    return [due for due in change.owed if isinstance(due, NoticeDue) and due.news in PERSONAL]


def _announce_end(change: Change) -> None:
    """Queues one ping for all who might miss the result. It replaces the last knock-out's."""
    game, notices = change.game, _personal_notices(change)
    knock_outs = [due for due in notices if due.news is News.KNOCKED_OUT]
    change.owed[:] = [due for due in change.owed if due not in knock_outs]
    exempt = {*game.started_state().resigned, *(due.seat for due in notices)}
    not_looking = {
        seat
        for seat, each in enumerate(game.table.entrants)
        if each.user_id not in (None, change.by)
        and seat not in exempt
        and not is_watching(game.table, each.user_id or 0, change.now)
    }
    if seats := sorted(not_looking | {due.seat for due in knock_outs}):
        change.owe(NoticeDue(news=News.ENDED, seat=seats[0], other_seats=tuple(seats[1:])))
