"""Who may take a seat in a lobby."""

from bot.tables.model.game_facts import GameFacts
from bot.tables.model.objections import Objection
from bot.tables.model.table import Table
from engine.refusal import Refusal


def require_welcome(game: GameFacts, user_id: int) -> None:
    table = game.table
    if user_id in table.barred:
        raise Refusal(Objection.BARRED)
    if table.challenge:
        is_welcome = user_id in expected(table) or open_seats(table) > 0
    else:
        is_welcome = not table.closed or user_id in (table.host_id, *table.line_up)
    if not is_welcome:
        raise Refusal(Objection.TABLE_CLOSED)


def expected(table: Table) -> list[int]:
    """The people for whom a challenge keeps a seat, whether they have taken it or not."""
    if table.challenge is None:
        return []
    out = (*table.challenge.declined, *table.barred)
    return [user for user in table.challenge.invited if user not in out]


def yet_to_answer(game: GameFacts) -> list[int]:
    is_asking = game.is_open and not game.has_started
    return [user for user in expected(game.table) if is_asking and game.seat_of(user) is None]


def open_seats(table: Table) -> int:
    """The seats that a challenge still offers to anyone."""
    named = expected(table)
    taken = sum(each.user_id not in named for each in table.entrants)
    return table.challenge.open_seats - taken if table.challenge else 0
