"""Private panels that are about a person, not about one game."""

from collections.abc import Sequence
from math import inf

from discord import ButtonStyle, ui

from bot.chat.messages.controls import NO_GAME, Control, Verb
from bot.chat.messages.post import Post
from bot.chat.messages.widgets import button, field, form, line, panel, row, text
from bot.chat.screens import cups as cup_screens
from bot.cups.model import Cup
from bot.tables.model import clock
from bot.tables.model.preferences import Notify, Preferences
from bot.tables.rules.admission import yet_to_answer
from bot.tables.view import TableView
from bot.words import labels, times
from bot.words import personal as words

GAMES_A_PAGE = 10
GAMES_LIMIT = 3000


def games(
    found: Sequence[TableView], user_id: int, page: int = 0, cups: Sequence[Cup] = ()
) -> Post:
    def urgency(game: TableView) -> tuple[bool, bool, bool, float]:
        end = clock.deadline(game.table) or inf
        return game.awaited() != user_id, not game.is_deserted, not game.has_started, end

    own = sorted((game for game in found if _is_in(game, user_id)), key=urgency)
    if not own:
        return panel(*cup_screens.listed(cups)) if cups else line(words.NO_GAMES)
    pages = -(-len(own) // GAMES_A_PAGE)
    page %= pages
    following = (page + 1) % pages
    more = Control(Verb.GAMES, NO_GAME, argument=str(following))
    shown = own[page * GAMES_A_PAGE :][:GAMES_A_PAGE]
    on_turn = sum(game.awaited() == user_id for game in own)
    challenges = sum(user_id in yet_to_answer(game) for game in own)
    deserted = sum(game.is_deserted and user_id in game.people() for game in own)
    return panel(
        text(words.games_heading(len(own), on_turn, deserted, challenges)),
        text(*(words.game_entry(game, user_id) for game in shown), limit=GAMES_LIMIT),
        *row(button(labels.next_page(following + 1, pages), more) if pages > 1 else None),
        *cup_screens.listed(cups),
    )


def _is_in(game: TableView, user_id: int) -> bool:
    if game.has_started:
        return user_id in (game.table.host_id, *game.people())
    return game.hosted_or_sat(user_id) or user_id in yet_to_answer(game)


def notifications(person: Preferences, now: float) -> Post:
    ways = (
        button(
            label,
            Control(Verb.NOTIFY, NO_GAME, argument=way),
            ButtonStyle.primary if way is person.notify else ButtonStyle.secondary,
        )
        for way, label in labels.NOTIFY.items()
    )
    hands = button(
        labels.STOP_HANDS if person.hands_by_dm else labels.SEND_HANDS,
        Control(Verb.HANDS_BY_DM, NO_GAME, argument=str(int(not person.hands_by_dm))),
    )
    return panel(
        text(*words.notify_lines(person, now)),
        *row(*ways),
        *row(
            button(labels.QUIET_HOURS, Control(Verb.ASK_QUIET, NO_GAME), emoji="🌙"),
            None if person.notify is Notify.NONE else hands,
        ),
    )


def quiet_form(person: Preferences) -> ui.Modal:
    hours = times.hours(person.quiet) if person.quiet else ""
    return form(
        words.QUIET_TITLE,
        Control(Verb.SET_QUIET, NO_GAME),
        field(
            "quiet", words.QUIET_LABEL, words.QUIET_HELP, words.QUIET_EXAMPLE, hours, needed=False
        ),
        field(
            "zone",
            words.ZONE_LABEL,
            words.ZONE_HELP,
            words.ZONE_EXAMPLE,
            person.zone or "",
            needed=False,
        ),
    )


def forget_question() -> Post:
    return panel(
        text(words.CONFIRM_FORGET),
        *row(
            button(labels.FORGET_ME, Control(Verb.FORGET, NO_GAME), ButtonStyle.danger),
            button(labels.CANCEL, Control(Verb.DISMISS, NO_GAME)),
        ),
    )
