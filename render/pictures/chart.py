"""Territories and armies by round, a line for each seat."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import count, pairwise
from statistics import fmean

from engine.board import Seat
from engine.options import Teams
from engine.record import Standing
from maps.layout import Box, Line
from render import words
from render.drawing import png
from render.drawing.palette import DARK, FLAT, STEP, bright_of
from render.drawing.sheet import Sheet
from render.drawing.stencils import stroked
from render.layers.badges import army_text
from render.layers.legend import MARGIN, WIDTH, heading, mark_seat, name_seat, note

LEGEND_COLUMNS = 3
LEGEND_ROW = 62
TITLE_HEIGHT = 84
PLOT_HEIGHT = 290
PLOT_GAP = 16
AXIS_HEIGHT = 78
PLOT_LEFT, PLOT_RIGHT = 124, WIDTH - 48
LINE_WIDTH = 7
MOST_LEVELS, MOST_ROUND_MARKS = 4, 7
MOST_POINTS = 40
"""More are unreadable on a phone, so a longer game is averaged over several rounds."""
SHAPES_PER_LINE = 3
SHAPE_SCALE = 0.52


def draw_chart(
    standings: Sequence[Standing], names: Sequence[str], teams: Teams | None = None
) -> bytes:
    """Takes `engine.record.standings(record)` and a name for each seat."""
    top = legend_height(names)
    panel = TITLE_HEIGHT + PLOT_HEIGHT + PLOT_GAP
    sheet = Sheet((WIDTH, top + 2 * panel + AXIS_HEIGHT - PLOT_GAP), light=DARK)
    draw_legend(sheet, names)

    rounds = max(1, standings[-1].round)
    span = math.ceil(rounds / MOST_POINTS)
    if span > 1:
        at = PLOT_RIGHT - MARGIN, top + TITLE_HEIGHT * 0.42
        note(sheet, words.AVERAGED.format(count=span), at, "r", WIDTH * 0.6)
    territories = [each.territories for each in standings]
    armies = [each.armies for each in standings]
    for title, values in (words.TERRITORIES_TITLE, territories), (words.ARMIES_TITLE, armies):
        heading(sheet, title, (MARGIN, top + TITLE_HEIGHT * 0.42), "l", WIDTH * 0.3)
        box = PLOT_LEFT, top + TITLE_HEIGHT, PLOT_RIGHT, top + TITLE_HEIGHT + PLOT_HEIGHT
        _plot(sheet, box, [_series(each, span) for each in zip(*values, strict=True)], rounds)
        top += panel

    baseline, step = top - PLOT_GAP + AXIS_HEIGHT * 0.55, round_step(rounds, MOST_ROUND_MARKS)
    note(sheet, words.ROUND_AXIS, (MARGIN, baseline), "l", across(step, rounds) - 2.5 * MARGIN)
    for number in range(step, rounds + 1, step):
        note(sheet, army_text(number), (across(number, rounds), baseline))
    return png.encode(sheet.entries(), teams)


def legend_height(names: Sequence[str]) -> int:
    return MARGIN + LEGEND_ROW * math.ceil(len(names) / LEGEND_COLUMNS)


def draw_legend(sheet: Sheet, names: Sequence[str], lines: Sequence[Seat] = ()) -> None:
    """`lines` has, for each name, the seat whose line stands for it. By default that is its own."""
    room = (WIDTH - 2 * MARGIN) / min(len(names), LEGEND_COLUMNS)
    for seat, name in enumerate(names):
        row, column = divmod(seat, LEGEND_COLUMNS)
        at = MARGIN + column * room, MARGIN + (row + 0.5) * LEGEND_ROW
        name_seat(sheet, lines[seat] if lines else seat, name, at, room - MARGIN)


def round_step(span: int, most_steps: int) -> int:
    """The smallest of 1, 2, 5, 10, 20, … that covers the span in so many steps."""
    steps: Iterator[int] = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return next(step for step in steps if step * most_steps >= span)


def across(number: float, rounds: int) -> float:
    return PLOT_LEFT + (PLOT_RIGHT - PLOT_LEFT) * number / rounds


def _plot(sheet: Sheet, box: Box, series: Sequence[Line], rounds: int) -> None:
    left, top, right, bottom = box
    highest = max(1, *(math.ceil(value) for each in series for _, value in each))

    def up(value: float) -> float:
        return bottom - (bottom - top) * value / highest

    for level in range(0, highest + 1, round_step(highest, MOST_LEVELS + 1)):
        sheet.shade(stroked([((left, up(level)), (right, up(level)))], 2), FLAT + STEP)
        note(sheet, army_text(level), (left - MARGIN, up(level)), "r")
    lines = [tuple((across(at, rounds), up(value)) for at, value in each) for each in series]
    draw_lines(sheet, dict(enumerate(lines)))


def draw_lines(sheet: Sheet, lines: Mapping[Seat, Line]) -> None:
    for seat, line in lines.items():
        sheet.shade(stroked([line], LINE_WIDTH + 3), DARK)
        sheet.paint(stroked([line], LINE_WIDTH), bright_of(seat))
    for seat, line in lines.items():
        for at in _shape_places(line, (seat + 0.5) / len(lines)):
            mark_seat(sheet, seat, at, SHAPE_SCALE)
    for seat, line in lines.items():
        mark_seat(sheet, seat, line[-1])


def _series(by_round: Sequence[int], span: int) -> Line:
    """Rounds and values, up to the seat's knock-out. The first and last are never averaged."""
    last = by_round.index(0) if 0 in by_round else len(by_round) - 1
    between = (range(first, min(first + span, last)) for first in range(1, last, span))
    groups = (range(1), *between, range(last, last + 1))
    return tuple((fmean(group), fmean(by_round[each] for each in group)) for group in groups)


def _shape_places(line: Line, stagger: float) -> Line:
    """Where to mark a line with its seat's shape. Staggered, to tell coinciding lines apart."""
    gap = (PLOT_RIGHT - PLOT_LEFT) / SHAPES_PER_LINE
    wanted = [PLOT_LEFT + (step + stagger) * gap for step in range(SHAPES_PER_LINE)]
    return tuple(
        (x, y0 + (y1 - y0) * (x - x0) / (x1 - x0))
        for (x0, y0), (x1, y1) in pairwise(line)
        for x in wanted
        if x0 <= x < x1 and line[-1][0] - x > 2 * MARGIN
    )
