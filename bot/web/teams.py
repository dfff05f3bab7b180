"""What the page is told of a game's teams, and its part in a team's talk."""

from typing import Any

from bot.tables import team_talk
from bot.tables.model.table import Caller
from bot.tables.rules import sides, talk
from bot.tables.tables import Tables
from bot.tables.view import TableView
from bot.words import teams as words
from bot.words.colours import coloured_teams
from render import seat_styles

DM_DELAY_SECONDS = 10
"""A teammate who is on the page too reads a message within this time, and is spared its DM."""


def team_colours(game: TableView) -> list[dict[str, str]]:
    """By seat, in place of the map's own. A lobby has none, since its seats are yet to be drawn."""
    teams = coloured_teams(game.position()) if game.has_started else None
    if teams is None:
        return []
    return [
        {"colour": f"#{each.colour:06x}", "land": f"#{each.land:06x}"}
        for each in seat_styles(teams)[: teams.seats]
    ]


def own_team(game: TableView) -> dict[str, Any] | None:
    user_id = game.viewer
    if user_id is None or not talk.team_of(game, user_id):
        return None
    return {
        "hands": [
            {"seat": seat, "cards": [card.to_json() for card in hand]}
            for seat, hand in game.view(user_id).team_hands
        ],
        "unread": game.table.unread.get(user_id, 0),
        "can_write": game.is_open and bool(talk.listeners(game, user_id)),
        "note": words.who_reads(game, user_id),
    }


def other_sides(game: TableView) -> list[dict[str, Any]]:
    """The sides to which a viewer who has a seat in the lobby can change."""
    if game.viewer is None or game.seat_of(game.viewer) is None:
        return []
    return [
        {"side": side, "label": words.join_side(seated)}
        for side, seated in sides.on_offer(game).items()
        if all(each.user_id != game.viewer for each in seated)
    ]


async def converse(
    tables: Tables, game: TableView, caller: Caller, text: str | None
) -> dict[str, Any]:
    """Sends the text, if there is one, and answers with the team's messages."""
    if text is not None:
        text = words.tidy_message(text)
        game = await team_talk.write(tables, game.id, caller, text, DM_DELAY_SECONDS)
    messages = [
        {"name": words.author(game, each), "text": each.text}
        for each in await team_talk.read(tables, game, caller.user_id)
    ]
    return {"type": "talk", "messages": messages}
