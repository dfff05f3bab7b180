"""A challenge's lobby, whose terms are fixed, and its notices."""

from discord import ButtonStyle

from bot.chat.messages.controls import Control, Verb
from bot.chat.messages.post import Post
from bot.chat.messages.widgets import button, line, row, text, unframed
from bot.chat.screens.map_panels import map_picture
from bot.tables.model.messages import News, NoticeDue
from bot.tables.rules.admission import yet_to_answer
from bot.tables.view import TableView
from bot.words import challenges as words
from bot.words import labels
from bot.words.table import lobby_heading, lobby_terms


async def message(game: TableView) -> Post:
    if not game.is_open:
        return line(words.called_off(game))
    picture = await map_picture(game.map)
    return unframed(
        text(lobby_heading(game)),
        picture.gallery(),
        text(*words.answers(game), "", *lobby_terms(game)),
        *row(
            button(words.accept(), Control(Verb.JOIN, game.id), ButtonStyle.success),
            button(words.decline(), Control(Verb.DECLINE, game.id)),
            button(labels.HELP, Control(Verb.HELP, game.id)),
        ),
        uploads=[picture],
    )


def notice(game: TableView, due: NoticeDue) -> Post | None:
    table, challenge = game.table, game.table.challenge
    if challenge is None or due.news is News.CHALLENGED:
        users = yet_to_answer(game)
        return Post(words.invitation(game, users), ping_too=users) if users else None
    # `/forgetme` may have shortened the list since.
    for user in challenge.invited[due.by or 0 :][:1]:
        if user in challenge.declined:
            return Post(words.declined(game, user), ping=table.host_id)
    return None
