"""The lobby's choice of sides, and a team's private panel with its cards and messages."""

from collections.abc import Sequence

from discord import ButtonStyle, TextStyle, ui

from bot.chat.messages import widgets
from bot.chat.messages.controls import NO_GAME, Control, Verb
from bot.chat.messages.post import Item, Post
from bot.chat.messages.widgets import button, field, form, row, text
from bot.tables import team_talk
from bot.tables.model.messages import TalkDue
from bot.tables.model.talk import LONGEST_MESSAGE, TeamMessage
from bot.tables.rules import sides, talk
from bot.tables.tables import Tables
from bot.tables.view import TableView
from bot.words import teams as words
from bot.words.colours import style_in
from bot.words.personal import link, with_channel
from bot.words.plain import length
from engine.view import View

# With the other parts of their panels, each must fit in a message's 4,000 characters.
HANDS_LIMIT = 900
MESSAGES_LIMIT = 2600


def side_buttons(game: TableView) -> list[Item]:
    return [
        button(words.join_side(seated), Control(Verb.SIDE, game.id, argument=str(side)))
        for side, seated in sides.on_offer(game).items()
    ]


def team_button(game: TableView) -> Item:
    return button(words.team_label(), _control(Verb.TEAM, game.id), emoji="💬")


def _control(verb: Verb, game_id: int) -> Control:
    """Names its game in the argument, since it works outside the game's channel too."""
    return Control(verb, NO_GAME, argument=str(game_id))


def hands(view: View) -> list[Item]:
    return [text(*words.hands(view), limit=HANDS_LIMIT)] if view.team_hands else []


def panel(game: TableView, user_id: int, messages: Sequence[TeamMessage]) -> Post:
    view, can_write = game.view(user_id), game.is_open and bool(talk.listeners(game, user_id))
    lines = [words.message(game, each) for each in messages]
    while len(lines) > 1 and length("\n".join(lines)) >= MESSAGES_LIMIT - 1:
        del lines[0]
    write = button(words.write_label(), _control(Verb.WRITE, game.id), ButtonStyle.primary)
    refresh = button(words.refresh_label(), _control(Verb.TEAM, game.id))
    return widgets.panel(
        text(words.heading(view)),
        *hands(view),
        ui.Separator(),
        *([text(*lines, limit=MESSAGES_LIMIT)] if lines else []),
        text(f"-# {words.who_reads(game, user_id)}"),
        *row(write if can_write else None, refresh),
        colour=style_in(view, view.viewer or 0).colour,
    )


def message_form(game_id: int) -> ui.Modal:
    box = field("message", words.message_label(), style=TextStyle.paragraph, most=LONGEST_MESSAGE)
    return form(words.form_title(), _control(Verb.SAY, game_id), box)


async def by_dm(tables: Tables, game: TableView, due: TalkDue) -> Post | None:
    """None if the message has been read or deleted, or its reader has left the team."""
    unread = await team_talk.messages(tables, game) if due.user_id in game.table.unread else []
    message = next((each for each in unread if each.number == due.number), None)
    if message is None:
        return None
    reply = button(words.reply_label(), _control(Verb.WRITE, game.id), ButtonStyle.primary)
    way_back = ui.Button[ui.View](label=words.open_game_label(), url=link(game))
    return Post(with_channel(words.message(game, message), game), items=[reply, way_back])


def unread_notice(game: TableView, user_id: int) -> Post:
    return Post(words.unread(user_id), items=[team_button(game)], ping=user_id)
