"""The warning to someone who holds up a game with no clock, and the others' vote."""

from discord import ButtonStyle

from bot.chat.messages.controls import Control, Verb
from bot.chat.messages.post import Item, Post
from bot.chat.messages.widgets import button, row, text
from bot.tables.rules import silence
from bot.tables.view import TableView
from bot.words import absence as words


def warning(game: TableView, now: float) -> Post | None:
    wait, opens_at = silence.warned(game), silence.opens_at(game, now)
    if wait is None or opens_at is None:
        return None
    return Post(words.warning(wait.user_id, opens_at), ping=wait.user_id)


def call_to_vote(game: TableView, now: float) -> Post | None:
    if (wait := silence.open_vote(game)) is None:
        return None
    voters = silence.voters(game, wait, now)
    said = words.call_to_vote(game, wait, voters, now)
    return Post(said, items=[_vote_button(game, wait.user_id)], ping_too=[*voters, wait.user_id])


def on_board(game: TableView, now: float) -> list[Item]:
    if (wait := silence.open_vote(game)) is None:
        return []
    return [text(f"-# 🗳️ {words.tally(game, wait, now)}"), *row(_vote_button(game, wait.user_id))]


def _vote_button(game: TableView, user_id: int) -> Item:
    control = Control(Verb.ASK_TO_VOTE_OUT, game.id, argument=str(user_id))
    return button(words.vote_label(game), control, ButtonStyle.danger)
