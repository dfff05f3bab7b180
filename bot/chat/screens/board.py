"""The message that follows a game from its lobby through its board to its result."""

from functools import cache, lru_cache

from discord import ButtonStyle, SelectOption, ui

from bot.chat.messages.controls import NO_CHOICE, Choice, Control, Verb
from bot.chat.messages.light_views import BuiltOption
from bot.chat.messages.post import Item, Post, Upload
from bot.chat.messages.widgets import Option, button, menu_of, row, select_option, text, unframed
from bot.chat.screens import absences, drawn_board, lobby, phases, recent, silence, teams
from bot.chat.screens.result import result
from bot.tables.model.table import Speed
from bot.tables.rules import pauses
from bot.tables.tables import Tables
from bot.tables.view import TableView
from bot.words import board as words
from bot.words import clocks, cup_games, labels, languages, orders, recap, seats, variants, web
from bot.words.personal import link
from bot.words.plain import Names
from engine.view import View

# With a prompt, these must fit in a message's 4,000 characters.
BRIEFING_LIMIT = 900
STANDINGS_LIMIT = 1200
HAPPENED_LIMIT = 1000
MOTIONS_LIMIT = 400
GAMES_KEPT = 1000
TABLE_MENU = {
    Verb.HINT: (labels.HINT, "💡"),
    Verb.ZOOM: (labels.ZOOM, "🔍"),
    Verb.LOG: (labels.LOG, "📜"),
    Verb.STEP: (labels.EARLIER_TURNS, "⏪"),
    Verb.DICE: (labels.DICE, "🎲"),
    Verb.FOLLOW: (labels.FOLLOW, "📬"),
    Verb.SPEEDS: (labels.CPU_SPEED, "⏩"),
    Verb.NOTIFY: (labels.PINGS, "🔔"),
    Verb.AWAY: (labels.AWAY, "🌴"),
    Verb.PAUSE: (labels.PAUSE, "⏸️"),
    Verb.HELP: (labels.HELP, "❓"),
    Verb.RULES: (labels.RULES, "📖"),
}


async def live(
    tables: Tables, game: TableView, choice: Choice = NO_CHOICE, *, ping: bool = False
) -> Post:
    if not game.has_started:
        return await lobby.message(game)
    view, happened, now = game.view(), await recent.load(tables, game), tables.now()
    awaited = game.awaited()
    settled = phases.settle(choice, view) if awaited and not game.is_fogged else None
    picture, controls = await _drawn(tables, game, view, happened, settled)
    if not game.is_open:
        return await result(tables, game, picture, _table_menu(game))

    call = [clocks.your_turn(awaited)] if ping and awaited else []
    status = "" if game.is_deserted else clocks.status(game, now)
    return unframed(
        picture.gallery(),
        *(controls or _instead_of_controls(game, view)),
        *happened_text(view, happened),
        *notes_text(
            *briefing(game, view, happened, *call, status),
            *words.footnotes(view, seats.notes(game, now)),
            *cup_games.footnote(game),
        ),
        *always(
            game,
            labels.MY_BOARD if game.is_fogged else labels.CLOSE_UP,
            has_web=bool(tables.web_url),
        ),
        *_votes_and_seats(game, view),
        *silence.on_board(game, now),
        uploads=[picture],
        ping=awaited if ping else None,
    )


def _instead_of_controls(game: TableView, view: View) -> list[Item]:
    if game.is_deserted:
        return [text(clocks.DESERTED), *row(absences.back_button(game))]
    if game.awaited() is None:
        return _while_cpus_play(game, view)
    return [text(words.to_move(view, variants.FOG_PROMPT))]


async def by_dm(tables: Tables, game: TableView, *, reminder: bool) -> Post:
    """A turn's ping or reminder as a DM."""
    view, happened = game.view(game.awaited()), await recent.load(tables, game, game.awaited())
    picture, _ = await _drawn(tables, game, view, happened, None)
    return unframed(
        picture.gallery(),
        text(clocks.call_by_dm(game, tables.now(), is_reminder=reminder)),
        *row(ui.Button(label=labels.OPEN_GAME, url=link(game))),
        *notes_text(*briefing(game, view, happened)),
        uploads=[picture],
    )


async def _drawn(
    tables: Tables, game: TableView, view: View, happened: recent.Recent, choice: Choice | None
) -> tuple[Upload, list[Item]]:
    scene = recent.scene(view, happened, choice or NO_CHOICE)
    latest = happened.lines(Names(view, markdown=False))[-2:]
    return await drawn_board.make(tables.painter, game, scene, latest, choice)


def briefing(game: TableView, view: View, happened: recent.Recent, *first: str) -> list[str]:
    lines, wait = list(filter(None, first)), game.table.wait
    if wait and not wait.answered and view.knows_all_of(view.seat):
        if wait.moved:
            lines.append(orders.PLAYED_AHEAD)
        elif game.orders_held_back:
            lines.append(orders.HELD_BACK)
    return lines + recap.lines(view, happened.missed)


def _votes_and_seats(game: TableView, view: View) -> list[Item]:
    motions = [seats.motion_on_board(game, each) for each in game.table.motions]
    is_stood_in_for = set(view.absent) & set(view.people()) and not game.is_deserted
    return [
        *([text(*motions, limit=MOTIONS_LIMIT)] if motions else []),
        *row(
            teams.team_button(game) if game.table.options.teams else None,
            absences.back_button(game) if is_stood_in_for else None,
            absences.takeover_button(game) if game.free_seats() else None,
        ),
    ]


def happened_text(view: View, happened: recent.Recent) -> list[Item]:
    lines = happened.lines(Names(view))
    return [text(*lines, limit=HAPPENED_LIMIT)] if lines else []


def notes_text(*lines: str) -> list[Item]:
    """The notes below the controls."""
    return [text(*lines, limit=BRIEFING_LIMIT + STANDINGS_LIMIT)] if lines else []


def always(game: TableView, close_up_label: str, *, has_web: bool = False) -> list[Item]:
    """The controls that every board has, whoever is on turn."""
    offered = game.id, has_web, game.view().in_setup, languages.current()
    return [*_buttons(close_up_label, *offered), *_table_menu(game)]


@lru_cache(maxsize=GAMES_KEPT)
def _buttons(
    close_up_label: str, game_id: int, has_web: bool, in_setup: bool, language: str
) -> list[Item]:
    is_own = close_up_label == labels.MY_BOARD
    return [
        ui.Separator(),
        *row(
            _open_board_button(game_id) if has_web else None,
            button(
                close_up_label,
                Control(Verb.CLOSE_UP, game_id),
                ButtonStyle.primary if is_own else ButtonStyle.secondary,
            ),
            button(labels.MY_CARDS, Control(Verb.CARDS, game_id)),
            button(labels.REGIONS, Control(Verb.REGIONS, game_id)),
            button(labels.PLAN_AHEAD if in_setup else labels.ORDERS, Control(Verb.ORDERS, game_id)),
        ),
    ]


def open_board_button(game: TableView) -> Item:
    return _open_board_button(game.id)


def _open_board_button(game_id: int) -> Item:
    return button(web.OPEN_BOARD, Control(Verb.OPEN_BOARD, game_id), ButtonStyle.primary, "🗺️")


def speed_buttons(game: TableView) -> list[Item]:
    return row(
        *(
            button(
                label,
                Control(Verb.SPEED, game.id, argument=speed),
                ButtonStyle.primary if speed is game.table.speed else ButtonStyle.secondary,
            )
            for speed, label in labels.SPEEDS.items()
        )
    )


@cache
def _table_option(verb: Verb, language: str) -> SelectOption:
    english, emoji = TABLE_MENU[verb]
    label, hint = labels.menu_entry(english)
    return BuiltOption(select_option(Option(label, verb, hint, emoji)))


def _table_menu(game: TableView) -> list[Item]:
    is_open, table = game.is_open, game.table
    has_clock = is_open and table.turn_seconds is not None
    offered = {
        Verb.AWAY: is_open and pauses.has_holidays(game),
        Verb.PAUSE: has_clock,
        Verb.HINT: is_open and table.hints_allowed,
        Verb.SPEEDS: is_open and not game.is_deserted,
        Verb.NOTIFY: is_open,
        Verb.FOLLOW: is_open,
        Verb.DICE: is_open,
        Verb.STEP: not game.is_fogged,
    }
    language = languages.current()
    return menu_of(
        labels.TABLE_MENU if game.is_open else labels.RESULT_MENU,
        Control(Verb.MENU, game.id),
        [_table_option(verb, language) for verb in TABLE_MENU if offered.get(verb, True)],
    )


def _while_cpus_play(game: TableView, view: View) -> list[Item]:
    skip = Control(Verb.SPEED, game.id, choice=NO_CHOICE.encode(view.board), argument=Speed.INSTANT)
    return [
        text(words.cpu_prompt(view)),
        *speed_buttons(game),
        *row(None if view.present() else button(labels.SKIP, skip, ButtonStyle.success)),
    ]
