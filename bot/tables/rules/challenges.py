"""A lobby for named people, or for whoever accepts first, which starts by itself."""

from collections.abc import Sequence

from bot.tables.model.change import Change
from bot.tables.model.messages import BoardDue, News, NoticeDue
from bot.tables.model.objections import Objection
from bot.tables.model.personal import NOBODY
from bot.tables.model.table import Caller, Challenge, Status, Table
from bot.tables.rules import admission, ending, lobby
from engine.options import MIN_SEATS, Options
from engine.refusal import Refusal


def fewest_seats(options: Options) -> int:
    return options.teams.seats if options.teams else MIN_SEATS


def issue(change: Change, players: Sequence[int]) -> None:
    """Makes a new lobby a challenge. Its host plays only if among the `players`."""
    table = change.game.table
    table.size = max(len(players), fewest_seats(table.options))
    lobby.require_room(change.game.map, table.options.teams, table.size)
    table.challenge = Challenge(invited=list(players), open_seats=table.size - len(players))
    table.closed = True
    table.entrants = [each for each in table.entrants if each.user_id in players]
    change.owe(NoticeDue(news=News.CHALLENGED, seat=0))


def places(table: Table) -> list[int | None]:
    """The users by place, which makes the teams. None is a seat that anyone may still take."""
    named = admission.expected(table)
    others = [each.user_id for each in table.entrants if each.user_id not in named]
    others += [None] * admission.open_seats(table)
    # The host comes last, so that whoever is named first is an opponent.
    split = len(named) - (named[-1:] == [table.host_id])
    return [*named[:split], *others, *named[split:]]


def decline(change: Change, caller: Caller) -> None:
    """Also takes back an acceptance. From the host, it calls the challenge off."""
    game, table, user_id = change.game, change.game.table, caller.user_id
    lobby.require_lobby(game)
    challenge = table.challenge
    if user_id == table.host_id:
        ending.abandon(change, caller)
        return
    if challenge and user_id in admission.expected(table):
        challenge.declined.append(user_id)
        change.owe(NoticeDue(news=News.DECLINED, seat=0, by=challenge.invited.index(user_id)))
    elif game.seat_of(user_id) is None:
        raise Refusal(Objection.NOT_CHALLENGED)
    lobby.unseat(change, {user_id})


def settle(change: Change) -> None:
    """Starts the game once everyone has answered, or calls it off once too few are left."""
    game, table = change.game, change.game.table
    if table.challenge is None or game.status is not Status.LOBBY:
        return
    table.size = len(admission.expected(table)) + table.challenge.open_seats
    if table.size < fewest_seats(table.options):
        ending.close(change)
        change.owe(BoardDue())
    elif len(table.entrants) >= table.size:
        table.entrants = [lobby.entrant_for(game, str(user)) for user in places(table)]
        # Only someone who has just accepted is watching, and needs no ping.
        starter = change.by if change.by and game.has_sat(change.by) else NOBODY
        lobby.start(change, Caller(starter, "", request_id=0, moderator=True))
        table.moved_at.pop(NOBODY, None)
