"""A review for the page: the chart's numbers, plain sentences, and positions for the map."""

from collections.abc import Iterable
from typing import Any

from bot.words import review as words
from bot.words.web import without_markdown
from engine.events import Occupied
from engine.review import CostliestTurn, Review, Swing
from engine.view import View
from render import ArrowKind

Json = dict[str, Any]


def review_answer(view: View, found: Review) -> Json:
    points = enumerate(found.turning_points, start=1)
    sections = [_turning_point(view, number, swing) for number, swing in points]
    sections.append(_section("", [words.note(found)]))
    if found.costliest:
        sections.append(_costliest(view, found.costliest))
    elif found.found_nothing_better:
        sections.append(_section("", [words.NOTHING_BETTER]))
    review = {
        "chances": [[round(each, 3) for each in row] for row in (*found.chances, found.final)],
        "rounds": found.rounds,
        "marks": [each.turn.number for each in found.turning_points],
        "sides": found.sides,
        "chart": words.chart_alt(view, found),
        "sections": sections,
    }
    return {"type": "review", "review": review}


def _section(title: str, lines: Iterable[str], exhibit: Json | None = None) -> Json:
    told = [without_markdown(each) for each in lines if each]
    return {"title": without_markdown(title), "lines": told, "exhibit": exhibit}


def _turning_point(last: View, number: int, swing: Swing) -> Json:
    title, *lines = words.plain_turning_point(number, swing)
    turn = swing.turn
    taken = [(each.source, each.target) for each in turn.events if isinstance(each, Occupied)]
    exhibit = _exhibit(title, turn.end, turn.start, last)
    exhibit |= {"chosen": [target for _, target in taken], "arrows": taken}
    return {"title": title, "lines": lines, "exhibit": exhibit}


def _costliest(last: View, found: CostliestTurn) -> Json:
    (title, cost), scene = words.costliest(found), words.scene(found)
    # The page has one kind of arrow, so a fortifying move would pass for one more attack.
    arrows = [each for each in scene.plan if each.kind is ArrowKind.ATTACK] or scene.plan
    exhibit = _exhibit(scene.caption, scene.view, scene.view, last) | {
        "chosen": sorted(scene.selected),
        "arrows": [(each.source, each.target) for each in arrows],
    }
    return _section(title, [cost, *words.plan(found), words.PLAN_NOTE], exhibit)


def _exhibit(title: str, shown: View, when: View, last: View) -> Json:
    step = {"round": when.round, "text": "", "after": {}}
    to_fall = (seat for seat in last.eliminated if not shown.is_out(seat))
    return {
        "title": title,
        "before": {
            each: (None, None) if each in shown.hidden else (owner, shown.armies[each])
            for each, owner in shown.owner.items()
        },
        "steps": [
            step | {"type": "turn_began", "seat": when.seat},
            *(step | {"type": "eliminated", "seat": seat} for seat in to_fall),
        ],
    }
