"""Lessons and hints, as the page gets them."""

import logging
from typing import Any

from bot.tables.concurrency.workers import WorkerError
from bot.tables.tables import Tables
from bot.tables.view import TableView
from bot.words import advice, lessons, variants
from bot.words.input_reasons import InputReason
from bot.words.lessons import Lesson
from bot.words.plain import joined
from bot.words.web import without_markdown
from engine.cpu.advice import Plan
from engine.refusal import Refusal
from engine.view import View

log = logging.getLogger(__name__)


def lessons_of(game: TableView, view: View) -> dict[str, Any] | None:
    """Any game has them for its first round. The page decides whether to show those."""
    if view.round > 1 and not game.table.guided:
        return None
    lesson = lessons.lesson_for(view)
    return {
        "is_guided": game.table.guided,
        "position": _told(game, view, lesson),
        "aiming": _told(game, view, lessons.lesson_for(view, aiming=True)),
        "territory": lessons.territory_in(view, lesson),
    }


def _told(game: TableView, view: View, lesson: Lesson | None) -> str | None:
    if lesson is None:
        return None
    # Chat's board has the goal under it, and the page has not.
    goal = variants.progress(view) if game.table.guided else ""
    before = {Lesson.ATTACK: goal, Lesson.BATTLE: lessons.ROLL_OR_BLITZ}.get(lesson, "")
    after = {Lesson.SET_UP: lessons.OWN_LAND, Lesson.PLACE: lessons.IS_LIT}.get(lesson, "")
    return without_markdown(joined(before, lessons.sentence(view, lesson), after))


async def hint(tables: Tables, game: TableView, user_id: int) -> dict[str, Any]:
    if not game.table.hints_allowed:
        return {"type": "hint", "lines": [without_markdown(advice.no_hints(game.table))]}
    try:
        plan = await tables.hint(game, user_id)
    except WorkerError as error:
        log.warning("game %d: no hint: %s", game.id, error)
        raise Refusal(InputReason.NO_HINT) from error
    lines = map(without_markdown, [*advice.hint(game.view(user_id), plan), advice.HINT_NOTE])
    return {"type": "hint", "lines": list(lines), "places": _first_places(plan)}


def _first_places(plan: Plan) -> list[str]:
    """Where the plan places armies, and where its first attacks or else its fortifying go."""
    attacks = plan.chains[0].attacks if plan.chains else ()
    ends = [end for each in attacks for end in (each.source, each.target)]
    if not ends and plan.fortify:
        ends = [plan.fortify.source, plan.fortify.target]
    return list(dict.fromkeys([*(each.territory for each in plan.placements), *ends]))
