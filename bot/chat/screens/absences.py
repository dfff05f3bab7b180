"""Private panels for pausing, going away, and choosing a person or a seat."""

from collections.abc import Iterable

from discord import ButtonStyle

from bot.chat.messages.controls import Control, Verb
from bot.chat.messages.post import Item, Post
from bot.chat.messages.widgets import button, panel, row, text
from bot.tables.model.durations import DAY
from bot.tables.model.pending import Motion, Topic
from bot.tables.model.table import Caller
from bot.tables.rules import awards, pauses
from bot.tables.view import TableView
from bot.words import clocks, fair_play, labels, seats, times

HOLIDAYS = (DAY, 3 * DAY, 7 * DAY)
BUTTONS_A_ROW = 3


def pause(game: TableView, caller: Caller) -> Post:
    at_once = caller.moderator or game.present() == [caller.user_id]
    label, verb = (labels.RESUME, Verb.RESUME) if game.table.paused else (labels.PAUSE, Verb.PAUSE)
    return panel(
        text(clocks.pause_question(game, at_once=at_once)),
        *row(button(label, Control(verb, game.id), ButtonStyle.primary)),
    )


def away(game: TableView, caller: Caller, now: float) -> Post:
    table, user_id = game.table, caller.user_id
    left, is_away = pauses.away_left(table, user_id, now), pauses.away_for(table, user_id, now)
    offers = []
    if table.allow_away and not is_away and left >= pauses.SHORTEST_HOLIDAY:
        lengths = {str(each): times.length(each) for each in HOLIDAYS if each < left}
        offers = [
            button(label, Control(Verb.AWAY, game.id, argument=seconds))
            for seconds, label in (lengths | {"": times.length(left)}).items()
        ]
    switch = Control(Verb.ALLOW_AWAY, game.id, argument=str(int(not table.allow_away)))
    hosts = caller.moderator or user_id == table.host_id
    return panel(
        text(*clocks.away_lines(table, user_id, now)),
        *row(*offers, back_button(game) if is_away else None),
        *row(button(labels.away_switch(table.allow_away), switch) if hosts else None),
    )


def back_button(game: TableView) -> Item:
    return button(labels.IM_BACK, Control(Verb.BACK, game.id), ButtonStyle.primary)


def takeover_button(game: TableView) -> Item | None:
    if game.table.closed:
        return None
    return button(labels.TAKE_A_SEAT, Control(Verb.VACANCIES, game.id))


def vacancies(game: TableView) -> Post:
    view = game.view()
    offered = {seat: labels.take_over(view.seats[seat].name) for seat in game.free_seats()}
    return panel(text(*seats.vacancies(game)), *_buttons(game, Verb.TAKE_OVER, offered))


def choose_person(game: TableView, question: str, verb: Verb, users: Iterable[int | None]) -> Post:
    wanted = set(users)
    names = {each.user_id: each.name for each in game.table.entrants if each.user_id}
    return panel(
        text(question),
        *_buttons(game, verb, {user: names[user] for user in names if user in wanted}),
    )


def choose_winner(game: TableView) -> Post:
    names = {seat: game.table.entrants[seat].name for seat in awards.candidates(game)}
    return panel(text(fair_play.whom_to_award()), *_buttons(game, Verb.ASK_TO_AWARD, names))


def motion(game: TableView, each: Motion) -> Post:
    agree = Control(Verb.AGREE, game.id, argument=each.key)
    label = labels.AGREE_TO[each.topic]
    if each.topic is Topic.CONCEDE:
        agree = Control(Verb.ASK_TO_CONCEDE, game.id, argument=str(game.user_at(each.seat or 0)))
    return panel(
        text(seats.motion(game, each), seats.MOTION_LAPSES),
        *row(button(label, agree, ButtonStyle.primary)),
    )


def _buttons(game: TableView, verb: Verb, by_argument: dict[int, str]) -> list[Item]:
    found = [
        button(label, Control(verb, game.id, argument=str(key)))
        for key, label in by_argument.items()
    ]
    starts = range(0, len(found), BUTTONS_A_ROW)
    return [each for start in starts for each in row(*found[start : start + BUTTONS_A_ROW])]
