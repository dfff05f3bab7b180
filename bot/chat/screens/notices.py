"""Turn summaries, notices in the channel, and confirmation questions."""

from discord import ButtonStyle, ui

from bot.chat.messages.controls import Control, Verb
from bot.chat.messages.post import Item, Post
from bot.chat.messages.widgets import button, line, panel, row, text
from bot.chat.screens import absences, challenges, silence, teams
from bot.tables.model.messages import AlertDue, Due, MotionDue, News, NoticeDue, SummaryDue
from bot.tables.model.pending import Topic
from bot.tables.rules import votes
from bot.tables.rules.alerts import for_one, people_of
from bot.tables.rules.ending import missing_votes, stalled_at
from bot.tables.rules.expiry import expiry_at, to_warn
from bot.tables.rules.pings import is_watching
from bot.tables.tables import Tables
from bot.tables.view import TableView
from bot.words import absence, advice, cards, clocks, cup_games, fair_play, labels, seats, story
from bot.words import table as words
from bot.words.personal import addressed, link, with_channel
from bot.words.plain import Names, joined
from engine.events import NobodyWon, Won


async def summary(tables: Tables, game: TableView, due: Due) -> Post:
    if not isinstance(due, SummaryDue):
        return line(words.opening(game))
    events = await tables.public_events(game, due.start, due.stop)
    names = Names(game.view())
    has_ended = isinstance(events[-1], Won | NobodyWon)
    ending = story.in_detail(names, events[-1:]) if has_ended else []
    return line(*story.in_brief(names, events) or ending or [story.no_move(names, events[0].seat)])


def notice(game: TableView, due: NoticeDue | MotionDue, now: float = 0) -> Post | None:
    """The message for a queued notice, or None if it is out of date."""
    if isinstance(due, MotionDue):
        motion = votes.find(game, due.key)
        if motion is None:
            return None
        asking = absences.motion(game, motion)
        if motion.topic is not Topic.TAKEOVER:
            return asking
        owner = game.user_at(motion.seat or 0)
        last_call = [text(seats.last_call(owner)), *row(absences.back_button(game))]
        return Post(items=[*asking.items, *last_call], ping=owner)
    if due.news in (News.CHALLENGED, News.DECLINED):
        return challenges.notice(game, due)
    if due.news in (News.REMATCH, News.ENDED, News.CUP_GAME):
        return _to_several(game, due)
    view, seat, user_id = game.view(), due.seat, game.user_at(due.seat)
    mentions = (News.KNOCKED_OUT, News.DMS_CLOSED, News.TOOK_OVER)
    if user_id is None and due.news in mentions:
        return None
    match due.news:
        case News.KNOCKED_OUT:
            return Post(words.knocked_out(view, user_id, due.by), ping=user_id)
        case News.RESIGNED | News.REMOVED if not game.is_open:
            removed = due.news is News.REMOVED
            told = fair_play.left_at_the_end(game, seat, removed=removed)
            return Post(addressed(told, user_id), ping=user_id) if removed else Post(told)
        case News.AWARDED:
            return Post(fair_play.awarded(game, seat, due.name or ""))
        case News.RESIGNED:
            return _with_button(words.resigned(view, seat), absences.takeover_button(game))
        case News.REMOVED:
            return _with_button(seats.removed(game, seat), absences.takeover_button(game), user_id)
        case News.SILENT:
            return silence.warning(game, now)
        case News.VOTE_OUT:
            return silence.call_to_vote(game, now)
        case News.VOTED_OUT:
            said = absence.voted_out(game, seat)
            if not game.free_seats() or not game.is_open:
                return Post(addressed(said, user_id), ping=user_id)
            return _with_button(said, absences.takeover_button(game), user_id)
        case News.DMS_CLOSED:
            return Post(addressed(cards.DMS_CLOSED, user_id))
        case News.TEAM_WROTE:
            return teams.unread_notice(game, user_id) if user_id else None
        case News.END_VOTE:
            return _end_vote(game, seat, now)
        case News.REMINDER:
            if user_id is None or game.awaited() != user_id or view.turn != due.turn:
                return None
            return Post(clocks.reminder_in_channel(game, user_id, now), ping=user_id)
        case News.SETUP_TIMED_OUT:
            return Post(clocks.setup_timed_out(game, seat))
        case News.ABSENT:
            way_back = absences.back_button(game) if game.is_open else None
            return _with_button(clocks.absent(game, seat), way_back, user_id)
        case News.AWAY:
            return Post(absence.notice(game, seat, now))
        case News.BACK:
            return Post(clocks.back(game, seat))
        case News.TOOK_OVER:
            # Ping a newcomer who may have stopped watching, unless their turn's ping follows.
            asked = not is_watching(game.table, user_id or 0, now) and game.awaited() != user_id
            return Post(
                seats.took_over(game, seat, due.name or ""), ping=user_id if asked else None
            )
        case News.PAUSED:
            return _with_button(clocks.PAUSED, button(labels.RESUME, Control(Verb.RESUME, game.id)))
        case News.RESUMED:
            return Post(clocks.resumed(game, now))
        case News.HINTS_ON | News.HINTS_OFF:
            return Post(advice.HINTS_ON if due.news is News.HINTS_ON else advice.HINTS_OFF)
        case News.RESTORED | News.REOPENED:
            return Post(words.RESTORED if due.news is News.RESTORED else words.REOPENED)
        case News.DESERTED:
            return Post(clocks.deserted(game)) if game.is_deserted else None
        case News.EXPIRING:
            end = expiry_at(game)
            warned = people_of(game, due) or to_warn(game)
            return Post(clocks.expiring(game, end), ping_too=warned) if end else None
    return None


def _to_several(game: TableView, due: NoticeDue) -> Post | None:
    if not (users := people_of(game, due)):
        return None
    if due.news is News.REMATCH:
        return Post(words.invitation(game, users), ping_too=users)
    if due.news is News.CUP_GAME:
        return Post(cup_games.has_begun(game, users), ping_too=users)
    over = joined(words.game_over(game.view(), users), *cup_games.without_winner(game))
    return Post(over, ping_too=users)


def _with_button(said: str, control: Item | None, ping: int | None = None) -> Post:
    return Post(items=[text(addressed(said, ping)), *row(control)], ping=ping)


def alert(game: TableView, due: AlertDue, now: float) -> Post | None:
    """A notice as a DM, with a link to the channel in place of its buttons."""
    own = for_one(game, due.notice, due.user_id)
    post = notice(game, own, now) if own else None
    if post is None:
        return None
    way_back = ui.Button[ui.View](label=labels.OPEN_GAME, url=link(game))
    return Post(with_channel(post.plain().text or "", game), items=[way_back])


def _end_vote(game: TableView, seat: int, now: float) -> Post:
    view, missing = game.view(), missing_votes(game, now)
    waiting = [each for each in view.people() if game.user_at(each) in missing]
    stalled = stalled_at(game) if game.awaited() in missing else None
    agree = button(labels.AGREE, Control(Verb.ASK_TO_END, game.id), ButtonStyle.danger)
    return panel(text(words.end_vote(view, seat, waiting, stalled)), *row(agree))


def confirmation(
    game: TableView, question: str, label: str, verb: Verb, argument: str = ""
) -> Post:
    keep = labels.KEEP_PLAYING if game.has_started else labels.KEEP_LOBBY
    keep = labels.CANCEL if verb in (Verb.KICK, Verb.AWARD, Verb.VOTE_OUT) else keep
    return panel(
        text(question),
        *row(
            button(label, Control(verb, game.id, argument=argument), ButtonStyle.danger),
            button(keep, Control(Verb.DISMISS, game.id)),
        ),
    )
