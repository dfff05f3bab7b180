"""A game's last message: who won, how it went, and the proof of its dice."""

import asyncio
import gzip
import json
import logging
from dataclasses import dataclass

from discord import ButtonStyle, ui

from bot.chat.messages.controls import Control, Verb
from bot.chat.messages.post import Item, Post, Upload
from bot.chat.messages.widgets import button, row, text, unframed
from bot.chat.screens.recent import plain_scene
from bot.tables.tables import Tables
from bot.tables.view import TableView
from bot.words import board as words
from bot.words import clocks, labels, looking_back, seats
from engine.events import Victory
from engine.record import Record, RecordError, digest, highlights, standings
from engine.view import View
from render import draw_chart

log = logging.getLogger(__name__)

UPLOAD_LIMIT = 10 * 1024 * 1024
RANKING_LIMIT = 1500


@dataclass(frozen=True, slots=True)
class _Retrospect:
    charts: list[Upload]
    lines: list[str]


def record_file(game: TableView, record: Record, limit: int = UPLOAD_LIMIT) -> Upload:
    name = f"marchlands-{game.map.id if game.map.id.isascii() else 'game'}-{game.id}.json"
    data = json.dumps(record.to_json(), ensure_ascii=False, separators=(",", ":")).encode()
    return Upload(f"{name}.gz", gzip.compress(data)) if len(data) > limit else Upload(name, data)


async def result(tables: Tables, game: TableView, picture: Upload, table_menu: list[Item]) -> Post:
    view, record = game.view(), await tables.record(game)
    back = await asyncio.to_thread(_look_back, game, view, record)
    file, sealed = await asyncio.to_thread(
        lambda: (record_file(game, record), digest(record.to_json()))
    )
    heading, *ranks = _outcome(game, view)
    told = back.lines + looking_back.rating_changes(game, await tables.ratings.changes_in(game.id))
    return unframed(
        text(heading),
        picture.gallery(),
        text(*ranks, limit=RANKING_LIMIT),
        *(chart.gallery() for chart in back.charts),
        *([text(*told)] if told else []),
        *row(
            button(labels.REMATCH, Control(Verb.REMATCH, game.id), ButtonStyle.success),
            button(labels.REPLAY, Control(Verb.REPLAY, game.id)),
            button(labels.DICE, Control(Verb.DICE, game.id)),
        ),
        *table_menu,
        ui.File(f"attachment://{file.name}"),
        text(looking_back.proof(game.revealed_seed or "", sealed)),
        uploads=[picture, *back.charts, file],
    )


def _outcome(game: TableView, view: View) -> list[str]:
    notes = seats.notes(game, 0)
    if view.winner is None:
        heading = clocks.GAME_EXPIRED if game.table.expired else words.ABANDONED
        return [heading, *words.standings(view, notes)]
    # Games that ended before the reason was stored had only these two.
    conquest = len(view.territories_of(view.winner)) == len(view.owner)
    reason = game.table.victory or (Victory.WORLD if conquest else Victory.ROUNDS)
    return [words.victory(view, view.winner, reason), *looking_back.ranking(game, notes)]


def _look_back(game: TableView, view: View, record: Record) -> _Retrospect:
    try:
        by_round, found = standings(record), highlights(record)
    except RecordError as error:
        # The result itself must be shown whatever is wrong with the game's history.
        log.warning("game %d: its record does not add up: %s", game.id, error)
        return _Retrospect([], [])
    if view.round < 2:
        return _Retrospect([], looking_back.highlights(view, found))
    drawn = draw_chart(by_round, plain_scene(view).names)
    chart = Upload("chart.png", drawn, looking_back.chart_alt(view, by_round))
    return _Retrospect([chart], looking_back.highlights(view, found))
