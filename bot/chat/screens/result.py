"""A game's last message: the winner, the map and the ranking, short enough for a phone."""

import asyncio
import gzip
import json
import logging

from discord import ButtonStyle, ui

from bot.chat.messages.controls import Control, Verb
from bot.chat.messages.post import Item, Post, Upload
from bot.chat.messages.widgets import button, row, text, unframed
from bot.chat.screens.recent import plain_scene
from bot.tables.rules import results
from bot.tables.tables import Tables
from bot.tables.view import TableView
from bot.words import board as words
from bot.words import (
    clocks,
    cup_commands,
    cup_games,
    fair_play,
    labels,
    lessons,
    looking_back,
    missions,
    seats,
    web,
)
from bot.words.colours import coloured_teams
from engine.events import Victory
from engine.record import Record, RecordError, digest, highlights, standings
from engine.view import View
from render import draw_chart

log = logging.getLogger(__name__)

UPLOAD_LIMIT = 10 * 1024 * 1024
RANKING_LIMIT = 1500
MISSIONS_LIMIT = 1300


def record_file(game: TableView, record: Record, limit: int = UPLOAD_LIMIT) -> Upload:
    name = f"marchlands-{game.map.id if game.map.id.isascii() else 'game'}-{game.id}.json"
    data = json.dumps(record.to_json(), ensure_ascii=False, separators=(",", ":")).encode()
    return Upload(f"{name}.gz", gzip.compress(data)) if len(data) > limit else Upload(name, data)


async def result(tables: Tables, game: TableView, picture: Upload, table_menu: list[Item]) -> Post:
    record = await tables.record(game)
    fingerprint = await asyncio.to_thread(lambda: digest(record.to_json()))
    heading, *ranks = _outcome(game, game.view())
    ranks += looking_back.rating_changes(game, await tables.ratings.changes_in(game.id))
    ranks += fair_play.why_no_gain(game)
    is_taught = game.table.guided and results.is_played_out(game)
    revealed = missions.revealed(game.view())
    next_step = (
        (cup_commands.SHOW_CUP, Control(Verb.CUP_SHOW, game.id))
        if game.table.cup
        else (labels.REMATCH, Control(Verb.REMATCH, game.id))
    )
    return unframed(
        text(heading, *cup_games.without_winner(game), *cup_games.footnote(game)),
        picture.gallery(),
        *([text(*ranks, limit=RANKING_LIMIT)] if ranks else []),
        *([text(*revealed, limit=MISSIONS_LIMIT)] if revealed else []),
        *([text(*lessons.closing(game.view()))] if is_taught else []),
        *row(
            button(*next_step, ButtonStyle.success),
            button(labels.REVIEW, Control(Verb.REVIEW, game.id)) if game.view().round else None,
            button(labels.REPLAY, Control(Verb.REPLAY, game.id)),
            button(labels.DICE, Control(Verb.DICE, game.id)),
            button(web.OPEN_BOARD, Control(Verb.OPEN_BOARD, game.id)) if tables.web_url else None,
        ),
        *table_menu,
        text(looking_back.short_proof(game, fingerprint)),
        uploads=[picture],
    )


def review(game: TableView, record: Record) -> tuple[list[Upload], list[str]]:
    """An ended game's chart by round, if it had more than one, and its highlights."""
    view = game.view()
    try:
        by_round, told = standings(record), looking_back.highlights(view, highlights(record))
    except RecordError as error:
        log.warning("game %d: its record does not add up: %s", game.id, error)
        return [], []
    if view.round < 2:
        return [], told
    drawn = draw_chart(by_round, plain_scene(view).names, coloured_teams(view))
    return [Upload("chart.png", drawn, looking_back.chart_alt(view, by_round))], told


def proof(game: TableView, record: Record) -> tuple[list[Upload], list[Item]]:
    """An ended game's record file, with its seed and digest."""
    file = record_file(game, record)
    told = looking_back.proof(game.revealed_seed or "", digest(record.to_json()))
    return [file], [ui.File(f"attachment://{file.name}"), text(told)]


def _outcome(game: TableView, view: View) -> list[str]:
    notes = seats.notes(game, 0)
    if view.winner is None and game.table.victory is Victory.ROUNDS:
        return [fair_play.nobody_wins(Victory.ROUNDS), *looking_back.ranking(game, notes)]
    if view.winner is None:
        early = clocks.GAME_EXPIRED if game.table.expired else words.ABANDONED
        heading = fair_play.nobody_wins(game.table.victory) if game.table.victory else early
        return [heading, *fair_play.losses_that_stand(game)]
    # Games that ended before the reason was stored had only these two.
    conquest = len(view.territories_of(view.winner)) == len(view.owner)
    reason = game.table.victory or (Victory.WORLD if conquest else Victory.ROUNDS)
    return [words.victory(view, view.winner, reason), *looking_back.ranking(game, notes)]
