"""What stays behind in the channel, and the questions asked before leaving."""

from discord import ButtonStyle

from bot.chat.controls import Control, Verb
from bot.chat.post import Post
from bot.chat.screens.widgets import button, line, panel, row, text
from bot.chat.words import labels, story
from bot.chat.words import table as words
from bot.chat.words.cards import DMS_CLOSED
from bot.chat.words.plain import Names
from bot.tables.ending import missing_votes
from bot.tables.game import Game
from bot.tables.owed import Due, News, NoticeDue, SummaryDue
from bot.tables.tables import Tables


async def summary(tables: Tables, game: Game, due: Due) -> Post:
    if not isinstance(due, SummaryDue):
        return line(words.opening(game))
    events = await tables.public_events(game, due.start, due.stop)
    names = Names(game.view())
    return line(*story.in_brief(names, events) or [story.no_move(names, events[0].seat)])


def notice(game: Game, due: NoticeDue) -> Post:
    view, user_id = game.view(), game.user_at(due.seat)
    match due.news:
        case News.KNOCKED_OUT:
            return Post(words.knocked_out(view, user_id, due.by), ping=user_id)
        case News.RESIGNED:
            return Post(words.resigned(view, due.seat))
        case News.DMS_CLOSED:
            return Post(f"<@{user_id}> {DMS_CLOSED}")
        case News.END_VOTE:
            waiting = [seat for seat in view.people() if game.user_at(seat) in missing_votes(game)]
            agree = button(labels.AGREE, Control(Verb.ASK_TO_END, game.id), ButtonStyle.danger)
            return panel(text(words.end_vote(view, due.seat, waiting)), *row(agree))


def confirmation(game: Game, question: str, label: str, verb: Verb) -> Post:
    keep = labels.KEEP_PLAYING if game.has_started else labels.KEEP_LOBBY
    return panel(
        text(question),
        *row(
            button(label, Control(verb, game.id), ButtonStyle.danger),
            button(keep, Control(Verb.DISMISS, game.id)),
        ),
    )
