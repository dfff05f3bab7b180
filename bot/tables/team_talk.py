"""How front ends read and write a team's messages."""

from functools import partial

from bot.tables.model.limits import Quota
from bot.tables.model.table import Caller
from bot.tables.model.talk import TeamMessage
from bot.tables.rules import talk
from bot.tables.storage import team_messages
from bot.tables.tables import Tables
from bot.tables.view import TableView


async def messages(tables: Tables, game: TableView) -> list[TeamMessage]:
    """Those of the viewer's team, oldest first."""
    team = talk.team_of(game, game.viewer)
    return await team_messages.of(tables.database, game.id, team[0]) if team else []


async def read(tables: Tables, game: TableView, user_id: int) -> list[TeamMessage]:
    """As `messages`, and marks them as read."""
    talk.require_team(game, user_id)
    if user_id in game.table.unread:
        await tables.apply(game.id, partial(talk.mark_read, user_id=user_id))
    return await messages(tables, game)


async def write(
    tables: Tables, game_id: int, caller: Caller, text: str, delay: float = 0
) -> TableView:
    tables.throttle.take(Quota.MESSAGES, caller.user_id)
    return await tables.submit(game_id, caller, partial(talk.say, text=text, delay=delay))
