"""Private panels for pausing, going away, and choosing a person or a seat."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple, Self

from discord import ButtonStyle

from bot.chat.messages.controls import NO_GAME, Control, Verb
from bot.chat.messages.post import Item, Post
from bot.chat.messages.widgets import button, line, panel, row, text
from bot.tables.model.durations import DAY
from bot.tables.model.pending import Motion, Topic
from bot.tables.model.table import Caller
from bot.tables.rules import awards, pauses
from bot.tables.view import TableView
from bot.words import absence, clocks, fair_play, labels, seats

HOLIDAYS = (DAY, 3 * DAY, 7 * DAY)
BUTTONS_A_ROW = 3
GAMES_LIMIT = 3000


def pause(game: TableView, caller: Caller) -> Post:
    at_once = caller.moderator or game.present() == [caller.user_id]
    label, verb = (labels.RESUME, Verb.RESUME) if game.table.paused else (labels.PAUSE, Verb.PAUSE)
    return panel(
        text(clocks.pause_question(game, at_once=at_once)),
        *row(button(label, Control(verb, game.id), ButtonStyle.primary)),
    )


class Holiday(NamedTuple):
    """A button's argument."""

    seconds: int | None
    """None for all the time that is left."""
    cpu: bool

    def encode(self) -> str:
        return f"{self.seconds or ''}:{'cpu' if self.cpu else ''}"

    @classmethod
    def decode(cls, argument: str) -> Self:
        seconds, _, cpu = argument.partition(":")
        return cls(int(seconds) if seconds else None, bool(cpu))


def away(game: TableView, caller: Caller, now: float, *, has_others: bool = False) -> Post:
    table, user_id = game.table, caller.user_id
    left, rest = pauses.away_left(table, user_id, now), pauses.away_for(table, user_id, now)
    here, everywhere = Control(Verb.AWAY, game.id), Control(Verb.AWAY_ALL, NO_GAME)
    offers: list[Item] = []
    if rest:
        holiday = Holiday(int(rest) or 1, pauses.has_cpu(table, user_id, now))
        switched = replace(here, argument=holiday._replace(cpu=not holiday.cpu).encode())
        offers = row(back_button(game), button(absence.cpu_switch(is_on=holiday.cpu), switched))
        everywhere = replace(everywhere, argument=holiday.encode())
    elif table.allow_away and left >= pauses.SHORTEST_HOLIDAY:
        offers = _holidays(here, left)
    switch = Control(Verb.ALLOW_AWAY, game.id, argument=str(int(not table.allow_away)))
    hosts = caller.moderator or user_id == table.host_id
    return panel(
        text(*absence.panel_lines(game, user_id, now)),
        *offers,
        *row(
            button(absence.all_games(is_away=bool(rest)), everywhere) if has_others else None,
            button(labels.away_switch(table.allow_away), switch) if hosts else None,
        ),
    )


def _holidays(control: Control, left: float) -> list[Item]:
    """Two rows of lengths: one for which the game waits, and one with a CPU."""
    lengths = [*(each for each in HOLIDAYS if each < left), None]
    items: list[Item] = []
    for cpu in (False, True):
        offers = (
            button(
                absence.offer(each or left, cpu=cpu),
                replace(control, argument=Holiday(each, cpu).encode()),
            )
            for each in lengths
        )
        items += [text(absence.meanwhile(cpu=cpu)), *row(*offers)]
    return items


def away_everywhere(games: Sequence[TableView], now: float) -> Post:
    return panel(
        text(*absence.everywhere_lines(games, now), limit=GAMES_LIMIT),
        *_holidays(Control(Verb.AWAY_ALL, NO_GAME), pauses.AWAY_ALLOWANCE),
        *_back_everywhere(games, now),
    )


def outcomes(title: str, games: Sequence[TableView], reasons: dict[int, str], now: float) -> Post:
    """What became of a request in each game. Refusals come first, so that none is cut off."""
    ordered = sorted(games, key=lambda each: each.id not in reasons)
    lines = (absence.game_line(each, now, reasons.get(each.id)) for each in ordered)
    return panel(text(title, *lines), *_back_everywhere(games, now))


def _back_everywhere(games: Sequence[TableView], now: float) -> list[Item]:
    is_away = any(pauses.away_for(each.table, each.viewer or 0, now) for each in games)
    return row(_back_all_button() if is_away else None)


def _back_all_button() -> Item:
    return button(absence.back_everywhere(), Control(Verb.BACK_ALL, NO_GAME), ButtonStyle.primary)


def welcome_back(games_still_away: int) -> Post:
    if not games_still_away:
        return line(clocks.WELCOME_BACK)
    said = text(clocks.WELCOME_BACK, absence.still_away(games_still_away))
    return panel(said, *row(_back_all_button()))


def back_button(game: TableView) -> Item:
    return button(labels.IM_BACK, Control(Verb.BACK, game.id), ButtonStyle.primary)


def takeover_button(game: TableView) -> Item | None:
    if game.table.closed or not game.is_open:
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
