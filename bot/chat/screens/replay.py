"""A game's past, in private: as a time-lapse, turn by turn, and its dice."""

import asyncio
import logging
from dataclasses import replace
from functools import partial
from itertools import islice

from bot.chat.messages.controls import NO_CHOICE, Control, Verb
from bot.chat.messages.post import Item, Post, Upload
from bot.chat.messages.widgets import button, row, text, unframed
from bot.chat.screens import recent
from bot.chat.screens.result import proof, review
from bot.tables.concurrency.workers import WorkerError
from bot.tables.tables import Tables
from bot.tables.view import TableView
from bot.words import board, labels, story
from bot.words import looking_back as words
from bot.words.colours import coloured_teams
from bot.words.input_reasons import InputReason
from bot.words.plain import Names
from engine.record import (
    Record,
    dice_tallies,
    moment_count,
    moments,
    most_extreme_luck,
)
from engine.refusal import Refusal
from maps.translated import translated
from render import draw_board, draw_dice, draw_timelapse

log = logging.getLogger(__name__)

TIMELAPSE_SECONDS = 60.0


async def _open_record(tables: Tables, game: TableView) -> Record:
    if game.is_fogged:
        raise Refusal(InputReason.NO_REPLAY_IN_FOG)
    return await tables.record(game)


async def timelapse(tables: Tables, game: TableView) -> Post:
    record, names = await _open_record(tables, game), recent.plain_scene(game.view()).names
    try:
        gif = await tables.workers.run(
            partial(draw_timelapse, team_colours=game.view().fair_play),
            game.map,
            record,
            names,
            patience=TIMELAPSE_SECONDS,
            server=game.guild_id,
        )
    except WorkerError as error:
        log.warning("game %d: no replay: %s", game.id, error)
        raise Refusal(InputReason.NO_REPLAY) from error
    upload = Upload("replay.gif", gif, words.replay_alt(game))
    charts, told = ([], []) if game.is_open else await asyncio.to_thread(review, game, record)
    return unframed(
        text(words.replay_heading(game)),
        *(each.gallery() for each in (upload, *charts)),
        *([text(*told)] if told else []),
        *row(button(labels.STEP_THROUGH, Control(Verb.STEP, game.id))),
        uploads=[upload, *charts],
    )


async def step(tables: Tables, game: TableView, number: int | None = None) -> Post:
    """The board after turn `number`, or by default after the latest."""
    record = await _open_record(tables, game)
    last = moment_count(record) - 1
    number = last if number is None else min(max(number, 0), last)
    moment = await asyncio.to_thread(lambda: next(islice(moments(record), number, None)))
    view, events = moment.view, list(moment.events) if number else []
    scene = recent.scene(view, recent.Recent(events, events), NO_CHOICE)
    scene = replace(scene, caption=board.round_caption(view))
    drawn = await asyncio.to_thread(draw_board, game.map, scene, compact=True)
    picture = Upload("turn.png", drawn, board.alt_text(view, translated(game.map).name))
    told = story.in_brief(Names(view), events)
    return unframed(
        text(words.step_heading(number, last, view)),
        picture.gallery(),
        *([text(*told)] if told else []),
        *_steps(game, number, last),
        uploads=[picture],
    )


def _steps(game: TableView, number: int, last: int) -> list[Item]:
    a_round = len(game.table.entrants)
    jumps = {"⏮": -last, "⏪": -a_round, "◀": -1, "▶": 1, "⏩": a_round}
    return row(
        *(
            # The sign keeps the ids unique when two buttons lead to the same turn.
            button(sign, Control(Verb.STEP, game.id, argument=f"{number + jump}:{sign}"))
            for sign, jump in jumps.items()
            if (number > 0 if jump <= 0 else number < last)
        )
    )


async def dice(tables: Tables, game: TableView, user_id: int) -> Post:
    view, record = game.view(), await tables.record(game)
    if game.is_fogged:
        record = replace(record, events=tuple(await tables.events_for(game, user_id)))
    tallies = await asyncio.to_thread(dice_tallies, record)
    luck = await asyncio.to_thread(most_extreme_luck, tallies)
    files, below = ([], []) if game.is_open else await asyncio.to_thread(proof, game, record)
    if luck is None:
        return unframed(text(words.NO_DICE), *below, uploads=files)
    names = recent.plain_scene(view).names
    drawn = await asyncio.to_thread(draw_dice, tallies, names, coloured_teams(view))
    picture = Upload("dice.png", drawn, words.dice_alt(view, tallies))
    notes = [words.ONLY_DICE_SEEN, words.DICE_NOTE] if game.is_fogged else [words.DICE_NOTE]
    return unframed(
        text(words.DICE_HEADING),
        picture.gallery(),
        text(words.luck(view, luck), *notes),
        *below,
        uploads=[picture, *files],
    )
