"""Each side's chance to win by turn, with the turning points marked."""

from collections.abc import Sequence

from engine.board import Seat
from engine.options import Teams
from engine.review import Review
from maps.curves import arc
from maps.layout import Line
from render import words
from render.drawing import png
from render.drawing.lettering import lettered
from render.drawing.palette import DARK, FLAT, STEP, WHITE
from render.drawing.sheet import Sheet
from render.drawing.stencils import filled, stroked
from render.layers.legend import LARGE_TEXT, MARGIN, WIDTH, heading, note
from render.pictures import chart

PLOT_HEIGHT = 480
MARKS_HEIGHT = 64
MARK_RADIUS = 28
LEVELS = (0, 25, 50, 75, 100)


def draw_chances(review: Review, names: Sequence[str], teams: Teams | None = None) -> bytes:
    """Takes a name for each seat, and `teams` for their colours. A team has one line."""
    top = chart.legend_height(names) + chart.TITLE_HEIGHT + MARKS_HEIGHT
    bottom, turns = top + PLOT_HEIGHT, len(review.chances)
    sheet = Sheet((WIDTH, bottom + chart.AXIS_HEIGHT + MARGIN // 2), light=DARK)
    # Teams are seated alternately.
    chart.draw_legend(sheet, names, review.sides * (len(names) // len(review.sides)))
    title_at = MARGIN, chart.legend_height(names) + chart.TITLE_HEIGHT * 0.5
    heading(sheet, words.CHANCE_TO_WIN, title_at, "l", WIDTH - 2 * MARGIN)

    def across(turns_played: float) -> float:
        return chart.across(turns_played, turns)

    def up(chance: float) -> float:
        return bottom - PLOT_HEIGHT * chance

    numbers = [each.turn.number for each in review.turning_points]
    for number in numbers:
        left, right = across(number - 1) - 2, across(number) + 2
        sheet.shade(filled([((left, top), (right, top), (right, bottom), (left, bottom))]), FLAT)
    places = _spread([across(each - 0.5) for each in numbers])
    for count, x in enumerate(places, start=1):
        at = x, top - MARKS_HEIGHT * 0.8
        sheet.shade(filled([arc(at, MARK_RADIUS)]), WHITE)
        sheet.shade(lettered(str(count), LARGE_TEXT, at), DARK)
    for level in LEVELS:
        y = up(level / 100)
        sheet.shade(stroked([((chart.PLOT_LEFT, y), (chart.PLOT_RIGHT, y))], 2), FLAT + STEP)
        note(sheet, str(level), (chart.PLOT_LEFT - MARGIN, y), "r")

    lines: dict[Seat, Line] = {}
    for seat in review.sides:
        chances = [each[seat] for each in (*review.chances, review.final)]
        shown = chances[: chances.index(0) + 1] if 0 in chances else chances
        lines[seat] = tuple((across(at), up(chance)) for at, chance in enumerate(shown))
    chart.draw_lines(sheet, lines)

    baseline = bottom + chart.AXIS_HEIGHT * 0.65
    note(sheet, words.ROUND_AXIS, (MARGIN, baseline), "l", chart.PLOT_LEFT)
    step = chart.round_step(review.rounds[-1], chart.MOST_ROUND_MARKS)
    for number in range(step, review.rounds[-1] + 1, step):
        middle = review.rounds.index(number) + review.rounds.count(number) / 2
        note(sheet, str(number), (across(middle), baseline))
    return png.encode(sheet.entries(), teams)


def _spread(places: list[float]) -> list[float]:
    """Moves marks apart that would overlap, keeping them over the plot."""
    gap, spread = 2 * MARK_RADIUS + 4, places.copy()
    for index in range(len(spread) - 1, 0, -1):
        spread[index - 1] = min(spread[index - 1], spread[index] - gap)
    return [max(x, chart.PLOT_LEFT + index * gap) for index, x in enumerate(spread)]
