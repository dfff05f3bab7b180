"""A team's private messages: who may read and write them, and who is told of a new one."""

from bot.tables.model.change import Change
from bot.tables.model.game_facts import GameFacts
from bot.tables.model.messages import News, NoticeDue, TalkDue
from bot.tables.model.objections import Objection
from bot.tables.model.table import Caller
from bot.tables.model.talk import LONGEST_MESSAGE, TeamMessage
from engine.board import Seat
from engine.refusal import Refusal


def team_of(game: GameFacts, user_id: int | None) -> tuple[Seat, ...]:
    """The seats of the user's team, if they have one. Whoever is knocked out stays on it."""
    if user_id is None or not game.table.options.teams or not game.has_started:
        return ()
    seat, position = game.seat_of(user_id), game.position()
    return () if seat is None or seat in position.resigned else position.team_of(seat)


def require_team(game: GameFacts, user_id: int) -> tuple[Seat, ...]:
    game.position()
    if team := team_of(game, user_id):
        return team
    raise Refusal(Objection.NO_TEAM)


def listeners(game: GameFacts, user_id: int) -> list[int]:
    """The other people on the user's team."""
    users = filter(None, map(game.user_at, team_of(game, user_id)))
    return [each for each in users if each != user_id and team_of(game, each)]


def say(change: Change, caller: Caller, text: str, delay: float = 0) -> None:
    """`delay` holds the DMs back, which are not sent to someone who has read it by then."""
    game, table = change.game, change.game.table
    team = require_team(game, caller.user_id)
    if not game.is_open:
        raise Refusal(Objection.ENDED)
    if not (others := listeners(game, caller.user_id)):
        raise Refusal(Objection.NO_LISTENER)
    if not text:
        raise Refusal(Objection.NOTHING_WRITTEN)
    if len(text) > LONGEST_MESSAGE:
        raise Refusal(Objection.MESSAGE_TOO_LONG, limit=LONGEST_MESSAGE, typed=text)
    change.said = TeamMessage(game.version, team[0], caller.user_id, text)
    change.deliver_at = change.now + delay
    mark_read(change, caller.user_id)
    for user_id in others:
        table.unread[user_id] = table.unread.get(user_id, 0) + 1
        change.owe(TalkDue(user_id=user_id, number=game.version))


def mark_read(change: Change, user_id: int) -> None:
    table = change.game.table
    table.unread.pop(user_id, None)
    table.told_of_unread = [each for each in table.told_of_unread if each != user_id]


def ping_in_channel(change: Change, user_id: int) -> None:
    """For someone who gets no DMs: one ping, without the text, until they have read it."""
    table, seat = change.game.table, change.game.seat_of(user_id)
    if seat is not None and user_id in table.unread and user_id not in table.told_of_unread:
        table.told_of_unread.append(user_id)
        change.owe(NoticeDue(news=News.TEAM_WROTE, seat=seat))
