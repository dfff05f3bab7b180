"""The lobby, and the host's panel for one seat."""

from discord import ButtonStyle

from bot.chat.messages.controls import Control, Verb
from bot.chat.messages.post import Item, Post
from bot.chat.messages.widgets import Option, button, line, menu, panel, row, text, unframed
from bot.chat.screens import challenges, teams
from bot.chat.screens.map_panels import map_picture
from bot.tables.model.durations import USUAL_TURNS
from bot.tables.model.table import Entrant
from bot.tables.rules import line_up, lobby
from bot.tables.view import TableView
from bot.words import clocks, fair_play, labels, lessons, times
from bot.words import table as words
from bot.words.challenges import closed_hint, closed_switch
from engine.absence import MISSES_ALLOWED
from engine.options import MIN_SEATS, Level

ADD_SEAT = "+"
REMOVE_OPEN_SEAT = "-"
CLOSED_SWITCH = ("+closed", "-closed")
HINT_SWITCH = ("allow-hints", "forbid-hints")
AWAY_SWITCH = ("allow-away", "forbid-away")
FRIENDLY_SWITCH = ("friendly", "rated")
MISSED_TURNS = {f"miss-{turns}": turns for turns in range(1, MISSES_ALLOWED + 1)}


async def message(game: TableView) -> Post:
    if game.table.challenge:
        return await challenges.message(game)
    if not game.is_open:
        return line(clocks.LOBBY_EXPIRED if game.table.expired else words.LOBBY_CLOSED)
    picture = await map_picture(game.map)
    solo = button(
        labels.SOLO_IN_TEAMS if game.table.options.teams else labels.SOLO,
        Control(Verb.SOLO, game.id),
        ButtonStyle.success,
        "🤖",
    )
    return unframed(
        text(words.lobby_heading(game)),
        picture.gallery(),
        text(*words.lobby_lines(game)),
        *_offer_to_learn(game),
        *row(
            solo if lobby.is_solo(game) and not line_up.invited(game) else None,
            button(labels.SETTINGS, Control(Verb.SETTINGS, game.id), emoji="⚙️"),
        ),
        *row(
            button(labels.JOIN, Control(Verb.JOIN, game.id), ButtonStyle.primary),
            button(labels.LEAVE, Control(Verb.LEAVE, game.id)),
            button(labels.ADD_CPU, Control(Verb.ADD_CPU, game.id)),
            button(labels.START, Control(Verb.START, game.id), ButtonStyle.success),
            button(labels.HELP, Control(Verb.HELP, game.id)),
        ),
        *row(*teams.side_buttons(game)),
        *menu(labels.CHANGE_SEAT, Control(Verb.SEAT_MENU, game.id), _seat_options(game)),
        *menu(labels.CHANGE_CLOCK, Control(Verb.SET_CLOCK, game.id), _clock_options(game)),
        uploads=[picture],
    )


def _offer_to_learn(game: TableView) -> list[Item]:
    learn = button(lessons.LEARN, Control(Verb.LEARN, game.id), ButtonStyle.primary, "🎓")
    return [text(lessons.OFFER), *row(learn)] if game.table.offers_guide else []


def seat_panel(game: TableView, entrant: Entrant) -> Post:
    key = lobby.key_of(entrant)
    levels = [
        button(
            labels.level(level),
            Control(Verb.SET_LEVEL, game.id, argument=f"{level}:{key}"),
            ButtonStyle.primary if level is entrant.cpu else ButtonStyle.secondary,
        )
        for level in Level
        if entrant.cpu
    ]
    entrants = game.table.entrants
    swaps = [
        button(
            labels.swap_with(each.name),
            Control(Verb.SWAP_SEATS, game.id, argument=f"{key}:{lobby.key_of(each)}"),
        )
        for place, each in enumerate(entrants)
        if lobby.team_at(game, place) != lobby.team_at(game, entrants.index(entrant))
    ]
    return panel(
        text(words.seat_heading(entrant)),
        *row(*levels),
        *row(*swaps),
        *row(
            button(labels.OPEN_SEAT, Control(Verb.OPEN_SEAT, game.id, argument=key)),
            button(labels.REMOVE_SEAT, Control(Verb.REMOVE_SEAT, game.id, argument=key)),
        ),
    )


def _seat_options(game: TableView) -> list[Option]:
    table = game.table
    options = [Option(words.entrant(each), lobby.key_of(each)) for each in table.entrants]
    if table.size < lobby.most_seats(game):
        options.append(Option(labels.ADD_SEAT, ADD_SEAT))
    if table.size > max(MIN_SEATS, len(table.entrants)):
        options.append(Option(labels.REMOVE_OPEN_SEAT, REMOVE_OPEN_SEAT))
    switch = closed_switch(is_closed=table.closed)
    return [*options, Option(switch, CLOSED_SWITCH[table.closed], closed_hint())]


def _clock_options(game: TableView) -> list[Option]:
    table = game.table
    allowed, hinted = table.allow_away, table.hints_allowed
    return [
        *(
            Option(times.turn_length(each), f"{each}s" if each else times.OFF)
            for each in USUAL_TURNS
        ),
        Option(labels.away_switch(allowed), AWAY_SWITCH[allowed], labels.AWAY_HINT),
        Option(labels.hint_switch(hinted), HINT_SWITCH[hinted]),
        Option(fair_play.friendly_switch(table.friendly), FRIENDLY_SWITCH[table.friendly]),
        *(
            Option(fair_play.missed_turns_choice(turns), value)
            for value, turns in MISSED_TURNS.items()
            if table.turn_seconds and turns != table.missed_turns
        ),
    ]
