"""The box for a typed turn, and the private panels about a line or a setup's picks."""

from collections.abc import Sequence
from dataclasses import replace

from discord import ButtonStyle, TextStyle, ui

from bot.chat.messages.controls import Control, Verb
from bot.chat.messages.post import Item, Post
from bot.chat.messages.widgets import (
    OPTION_TEXT_LIMIT,
    Option,
    button,
    field,
    form,
    menu,
    paged,
    panel,
    row,
    text,
)
from bot.parsing import lookup
from bot.parsing.typed import LONGEST_LINE
from bot.parsing.typed.steps import steps_of
from bot.tables.model.pending import Order, Plan
from bot.tables.rules.moves import Stamp
from bot.tables.rules.order_runner import ENDINGS, Halt
from bot.tables.rules.queued_orders import Mistake
from bot.tables.view import TableView
from bot.words import labels, refusals
from bot.words import orders as words
from bot.words.plain import clip
from engine import choices
from engine.board import Board
from engine.position import Phase
from engine.view import View

LINE_ID = 100
"""The id of the component that shows a line. Buttons read the line from it, since it
is too long for a custom_id."""
STEPS_LIMIT = 2000
AND_END = "end"
PAGE, REPEAT = "@", "*"
"""Prefixes of the planning menu's values that are not places."""
SEVERAL = 5


def box(game: TableView, view: View, line: str = "") -> ui.Modal:
    title, label, help_text = (
        (words.PICKS_TITLE, words.PICKS_LABEL, words.PICKS_HELP)
        if view.in_setup
        else (words.FORM_TITLE, words.FORM_LABEL, words.FORM_HELP)
    )
    example = clip(words.example(view), OPTION_TEXT_LIMIT)
    orders = field(
        "orders", label, help_text, example, line, style=TextStyle.paragraph, most=LONGEST_LINE
    )
    return form(title, Control(Verb.SEND_LINE, game.id), orders)


def mistake(game: TableView, view: View, line: str, error: Mistake, *, on_turn: bool) -> Post:
    return panel(
        text(words.NOTHING_PLAYED if on_turn else words.NOTHING_QUEUED),
        _line(view.board, line, error.span),
        text(*refusals.explain_step(error, view)),
        *row(_edit(game, ButtonStyle.primary)),
    )


def stopped(line: str, halt: Halt) -> Post:
    reason = words.bad_luck(halt) or refusals.explain(halt.refusal, halt.view)
    return panel(
        text(words.STOPPED),
        _line(halt.view.board, line, halt.order.span),
        text(reason, words.STILL_YOURS),
    )


def offer(game: TableView, view: View, line: str, orders: Sequence[Order]) -> Post:
    queue = Control(Verb.QUEUE_LINE, game.id)
    ends = orders[-1].deed in ENDINGS
    return panel(
        text(words.OFFER),
        _line(game.map.board, line),
        text(*words.steps(view, orders), limit=STEPS_LIMIT),
        text(words.WHEN_IT_RUNS),
        *row(
            button(labels.QUEUE, queue, ButtonStyle.success),
            None if ends else button(labels.QUEUE_AND_END, replace(queue, argument=AND_END)),
            _edit(game),
        ),
    )


def queued(game: TableView, view: View, plan: Plan) -> Post:
    if plan.setback:
        return playable(game, plan.line, words.NOT_PLAYED, words.setback(view, plan))
    return panel(
        text(words.QUEUED),
        _line(game.map.board, plan.line),
        text(*words.steps(view, plan.orders), limit=STEPS_LIMIT),
        text(words.WHEN_IT_RUNS),
        *row(_edit(game), button(labels.UNQUEUE, Control(Verb.UNQUEUE, game.id))),
    )


def playable(game: TableView, line: str, *said: str) -> Post:
    play = Control(Verb.PLAY_LINE, game.id, Stamp(revision=game.table.revision))
    return panel(
        text(*said),
        _line(game.map.board, line),
        *row(button(labels.PLAY_NOW, play, ButtonStyle.primary), _edit(game)),
    )


def planner(
    game: TableView, view: View, picks: Sequence[str], page: int = 0, last: str | None = None
) -> Post:
    """The panel for queuing setup picks. Buttons repeat the `last` pick."""
    seat = view.viewer or 0
    unplanned, last = view.reserve[seat] - len(picks), last or next(reversed(picks), None)
    own, claiming = replace(view, seat=seat), view.phase is Phase.CLAIM
    offered = [each for each in choices.placements(own) if not (claiming and each in picks)]
    territories = [
        Option(labels.territory(own, each), each, labels.territory_hint(own, each))
        for each in offered
    ]
    regions = [
        Option(labels.region(view, each), lookup.REGION_PREFIX + each)
        for each in dict.fromkeys(view.board.territories[each].region for each in offered)
        if claiming
    ]

    def control(argument: object) -> Control:
        return Control(Verb.PICK_AHEAD, game.id, argument=str(argument))

    repeats = [
        button(
            labels.more_on(view, last, times),
            control(f"{REPEAT}{times or ''}{REPEAT}{view.board.order[last]}"),
        )
        for times in ([SEVERAL] if unplanned > SEVERAL else []) + [None]
        if last and not claiming and unplanned > 0
    ]
    turned = paged(territories, page, lambda to: f"{PAGE}{to}")
    return panel(
        text(*words.picks_lines(view, picks)),
        *menu(labels.PICK_AHEAD, control(page), turned),
        *menu(
            labels.PICK_WHOLE_REGION, control(""), paged(regions, page, lambda to: f"{PAGE}{to}")
        ),
        *row(*repeats),
        *row(
            button(labels.TYPE_PICKS, Control(Verb.EDIT_LINE, game.id)),
            button(labels.CLEAR, Control(Verb.UNQUEUE, game.id)) if picks else None,
            button(labels.FINISH_FOR_ME, Control(Verb.DELEGATE, game.id)),
        ),
    )


def _line(board: Board, line: str, span: tuple[int, int] | None = None) -> Item:
    steps = [(step.start, step.end) for step in steps_of(line, board)]
    return ui.TextDisplay(words.shown(line, span, steps), id=LINE_ID)


def _edit(game: TableView, style: ButtonStyle = ButtonStyle.secondary) -> Item:
    return button(labels.EDIT, Control(Verb.EDIT_LINE, game.id), style)
