"""Answers each message of the page. What its person may see and do is decided anew every time."""

import asyncio
import logging
from functools import partial
from hashlib import sha256
from typing import Any

from bot.tables.concurrency import metrics
from bot.tables.model.durations import DAY
from bot.tables.model.limits import Quota
from bot.tables.model.objections import Objection
from bot.tables.model.table import Caller
from bot.tables.rules import cpu_turns, moves, pauses, sides, silence, substitutes
from bot.tables.storage.database import NotSaved
from bot.tables.tables import Request, Tables
from bot.tables.view import TableView
from bot.web import guidance, teams
from bot.web.replay import replay
from bot.web.requests import (
    Ask,
    AskHint,
    AskReplay,
    AskReview,
    CheckMove,
    Message,
    Move,
    PlayMove,
    Talk,
)
from bot.web.review import review_answer
from bot.web.state import last_turn_ended
from bot.web.viewer import NOT_ALLOWED, Viewer
from bot.words import languages, refusals
from bot.words.web import without_markdown
from engine.actions import Place
from engine.choices import placements
from engine.play import play
from engine.position import Phase
from engine.refusal import Reason, Refusal
from engine.rehearsal import rehearsal
from maps.translated import translated

log = logging.getLogger(__name__)

RECENT_EVENTS = 600
DONE = {"type": "done"}
Answer = dict[str, Any]


async def answer(tables: Tables, viewer: Viewer, game_id: int | None, message: Message) -> Answer:
    user_id, game = viewer.key.user_id, None
    try:
        game = await tables.view(game_id, user_id) if game_id else None
        is_signed_in = await tables.web_keys.still_valid([viewer.key])
        if not is_signed_in or (game and not viewer.may_see(game)):
            viewer.close(NOT_ALLOWED)
            raise Refusal(Objection.SPECTATOR)
        if isinstance(message, Ask):
            return await _games(tables, user_id, game_id) if message.type == "games" else DONE
        if game is None:
            raise Refusal(Objection.NO_GAME)
        match message:
            case PlayMove():
                await _play(tables, game, user_id, message)
            case CheckMove():
                _check(game, user_id, message.action)
            case Talk():
                caller = _caller(game, user_id, message.id)
                return await teams.converse(tables, game, caller, message.text)
            case AskHint():
                return await guidance.hint(tables, game, user_id)
            case AskReview():
                return review_answer(game.view(), await tables.review(game, user_id))
            case AskReplay():
                return await _replay(tables, game, user_id, message)
    except Refusal as refusal:
        if refusal.reason is not Objection.REPEATED:
            return _refused(refusal, game)
    return DONE


def _refused(refusal: Refusal, game: TableView | None) -> Answer:
    metrics.REFUSALS.labels(refusal.reason).inc()
    if isinstance(refusal, NotSaved):
        log.error("the touch board: the database failed: %s", refusal)
    view = game.view(game.viewer) if game and game.has_started else None
    text = without_markdown(refusals.explain(refusal, view))
    return {"type": "refused", "reason": refusal.reason.value, "text": text}


async def _play(tables: Tables, game: TableView, user_id: int, message: PlayMove) -> None:
    caller = _caller(game, user_id, message.id)
    await tables.submit(game.id, caller, _request(game, message), batched=True)


def _caller(game: TableView, user_id: int, message_id: str) -> Caller:
    seat = game.seat_of(user_id)
    name = "" if seat is None else game.table.entrants[seat].name
    return Caller(user_id, name, _request_id(user_id, message_id))


def _request_id(user_id: int, move_id: str) -> int:
    """Below zero, so that it is never the id of one of Discord's interactions."""
    return -int.from_bytes(sha256(f"{user_id}:{move_id}".encode()).digest()[:7]) - 1


def _request(game: TableView, message: PlayMove) -> Request:
    asked = message.action
    if isinstance(asked, Move):
        stamp = moves.Stamp(revision=message.revision)
        return partial(moves.move, decide=asked.action, stamp=stamp)
    if asked.type == "away":
        return partial(pauses.go_away, seconds=asked.days and asked.days * DAY, cpu=asked.cpu)
    if asked.type == "vote_out":
        silent = game.user_at(asked.seat) if asked.seat < len(game.table.entrants) else None
        return partial(silence.vote, silent=silent)
    if asked.type == "side":
        return partial(sides.switch, side=asked.side)
    if asked.type == "speed":
        return partial(cpu_turns.set_speed, speed=asked.speed)
    return moves.delegate if asked.type == "delegate" else substitutes.come_back


def _check(game: TableView, user_id: int, move: Move) -> None:
    """On a copy made from the view, so that a refusal gives no secret away."""
    seat, view = moves.seat_on_turn(game, user_id), game.view(user_id)
    action = move.action(view)
    if not view.in_setup:
        play(rehearsal(view), seat, action)
    elif not isinstance(action, Place):
        raise Refusal(Reason.SETUP_FIRST)
    elif action.territory not in placements(view):
        reason = Reason.ALREADY_CLAIMED if view.phase is Phase.CLAIM else Reason.NOT_YOURS
        raise Refusal(reason, territory=action.territory, owner=view.owner[action.territory])


async def _replay(tables: Tables, game: TableView, user_id: int, message: AskReplay) -> Answer:
    view, start = game.view(user_id), max(0, game.table.event_count - RECENT_EVENTS)
    if message.since == "last_turn":
        start = max(start, last_turn_ended(game))
    elif message.since == "start" and not game.is_open:
        tables.throttle.take(Quota.REPLAYS, user_id)
        start = 0
    [events] = await tables.events_since(game, [start], user_id)
    steps = await asyncio.to_thread(replay, view, events)
    return {"type": "replay", "revision": game.table.revision, **steps}


async def _games(tables: Tables, user_id: int, shown: int | None) -> Answer:
    games = [
        {
            "game": each.id,
            "map": translated(each.map).name,
            "round": each.view().round,
            "your_turn": each.awaited() == user_id,
        }
        for each in await tables.open_games_of(user_id)
        if each.id != shown and each.has_started and user_id in each.people()
    ]
    games.sort(key=lambda each: not each["your_turn"])
    return {"type": "games", "games": games, "language": languages.current()}
