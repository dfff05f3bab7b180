"""A cup's bracket or table. Large ones take two columns, so that a phone can still read them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import ceil

from maps.curves import shifted
from maps.layout import Point
from render.drawing import png
from render.drawing.lettering import drawable, fitted, lettered, width_of
from render.drawing.palette import DARK, FLAT, SEA, STEP, WHITE, bright_of
from render.drawing.sheet import Sheet
from render.drawing.stencils import dot, filled, rounded, stroked
from render.layers.badges import CROWN
from render.layers.legend import LARGE_TEXT, MARGIN, MUTED, SMALL_TEXT, WIDTH

ONE_COLUMN = 16
"""The most players that are listed in one column."""
TITLE_HEIGHT, HEADS_HEIGHT = 104, 56
TITLE_TEXT, ROOMY_TEXT = 52, 46
LOWEST_ROW, HIGHEST_ROW = 46, 88
ROWS_HEIGHT = 960
"""Rows shrink to fit this, as far as they can."""
GAP = 14
THIN, THICK = 4, 8
DOT_RADIUS = 13
ROOM_FOR_A_NAME = 170
GOLD, GREEN = bright_of(3), bright_of(2)
FADED, FAINT = FLAT + 2 * STEP, FLAT + STEP


@dataclass(frozen=True, slots=True)
class Branch:
    """A player in a bracket, or a game between the winners of its `feeders`."""

    seed: int | None
    """The player, or who went on from the game. Seeds count from 0."""
    round: int = 0
    feeders: tuple["Branch", ...] = ()
    is_live: bool = False

    def players(self) -> Iterator[int]:
        if not self.feeders and self.seed is not None:
            yield self.seed
        for each in self.feeders:
            yield from each.players()


@dataclass(frozen=True, slots=True)
class CupScene:
    title: str
    caption: str
    names: Sequence[str]
    """By seed, as `legible` gives them."""
    out: frozenset[int] = frozenset()
    playing: frozenset[int] = frozenset()
    winner: int | None = None


def legible(name: str, username: str, seed: int) -> str:
    """The name, unless the font lacks most of its letters. Usernames are in Latin letters."""
    drawn = drawable(name)
    if drawn and 2 * sum(map(str.isalpha, drawn)) >= sum(map(str.isalpha, name)):
        return drawn
    return drawable(username, otherwise=f"#{seed + 1}")


def draw_bracket(scene: CupScene, final: Branch, rounds: Sequence[str]) -> bytes:
    """`rounds` has a heading for each round, which is shown if there is room."""
    half = ceil(len(final.feeders) / 2)
    is_split = len(scene.names) > ONE_COLUMN
    sides = [final.feeders[:half], final.feeders[half:]] if is_split else [final.feeders]
    counts = [sum(len(list(each.players())) for each in side) for side in sides]
    row, top = _row_height(max(counts)), TITLE_HEIGHT + (GAP if is_split else HEADS_HEIGHT)
    sheet = _headed(scene, top + row * max(counts))
    first, last = (340, WIDTH / 2) if is_split else (460, WIDTH - 130)
    step = (last - first) / max(1, final.round - 1)
    # A game is an upright line, at the end of its round's column.
    ends = [last - step * (final.round - number) for number in range(1, final.round + 1)]
    wings = [
        _Wing(sheet, scene, ends, row, top + row * (max(counts) - count) / 2, is_mirrored=bool(at))
        for at, count in enumerate(counts)
    ]
    arms = [
        (wing, each, wing.draw(each))
        for wing, side in zip(wings, sides, strict=True)
        for each in side
    ]
    middle = _join(final, arms)
    for at in (at for wing in wings for at in wing.live):
        sheet.shade(dot(at, DOT_RADIUS + 4), DARK)
        sheet.paint(dot(at, DOT_RADIUS), GREEN)
    if is_split:
        highest = min(start[1] for _, _, start in arms)
        _prize(sheet, scene, (last, highest - 70))
    else:
        _prize(sheet, scene, (last + 76, middle))
        for heading, start, end in zip(rounds, [MARGIN, *ends], ends, strict=False):
            at = (start + end) / 2, TITLE_HEIGHT + HEADS_HEIGHT / 2
            _write(sheet, heading, at, end - start - GAP, SMALL_TEXT, MUTED, "m")
    return png.encode(sheet.entries())


def draw_cup_table(
    scene: CupScene, rows: Sequence[tuple[int, Sequence[int]]], heads: Sequence[str]
) -> bytes:
    """Each row is a seed and its figures, best first. `heads` name the figures."""
    columns = 1 if len(rows) <= ONE_COLUMN else 2
    length, width = ceil(len(rows) / columns), WIDTH / columns
    height, top = _row_height(length), TITLE_HEIGHT + HEADS_HEIGHT
    sheet, size = _headed(scene, top + height * length), _text_size(height)
    room = 250 if columns == 1 else 128
    if columns > 1:
        # There is room for one tie-break at most.
        heads = heads[: 2 if width_of(heads[1], SMALL_TEXT) <= room else 1]
    for number, (seed, figures) in enumerate(rows):
        column, place = divmod(number, length)
        left, right = column * width + GAP, (column + 1) * width - GAP
        y, middles = top + (place + 0.5) * height, _middles(right, room, len(heads))
        if place == 0:
            for head, x in zip(heads, middles, strict=True):
                _write(sheet, head, (x, top - HEADS_HEIGHT / 2), room, SMALL_TEXT, MUTED, "m")
        if place % 2 == 0:
            sheet.paint(rounded((left, y - height / 2, right, y + height / 2), 8), SEA)
        light = FADED if seed in scene.out else WHITE
        sheet.shade(lettered(str(number + 1), SMALL_TEXT, (left + 50, y), "r"), FADED)
        start = left + 50 + GAP
        end = _write(sheet, scene.names[seed], (start, y), middles[0] - start - 76, size, light)
        if seed == scene.winner:
            sheet.paint(filled([shifted(CROWN, end + 34, y)], 1), GOLD)
        elif seed in scene.playing:
            sheet.paint(dot((end + 22, y), DOT_RADIUS - 4), GREEN)
        for at, (figure, x) in enumerate(zip(figures, middles, strict=False)):
            sheet.shade(lettered(str(figure), size, (x, y)), min(light, MUTED) if at else light)
    return png.encode(sheet.entries())


@dataclass(slots=True)
class _Wing:
    """One side of a bracket, drawn from the top down. It counts x from its own edge."""

    sheet: Sheet
    scene: CupScene
    ends: Sequence[float]
    row: int
    top: float
    is_mirrored: bool
    live: list[Point] = field(default_factory=list)
    """Where games are being played. They are marked last, on top of the lines."""

    def at(self, x: float, y: float) -> Point:
        return WIDTH - x if self.is_mirrored else x, y

    def draw(self, branch: Branch) -> Point:
        """Returns the point from which the branch's line goes on."""
        if branch.feeders:
            arms = [(self, each, self.draw(each)) for each in branch.feeders]
            return self.ends[branch.round - 1], _join(branch, arms)
        y, seed = self.top + self.row / 2, branch.seed or 0
        self.top += self.row
        number = lettered(str(seed + 1), SMALL_TEXT, self.at(MARGIN + GAP, y))
        self.sheet.shade(number, FADED)
        start = MARGIN + 48
        return self.name(seed, (start, y), self.ends[0] - start - 2 * GAP) + GAP / 2, y

    def name(self, seed: int, at: Point, room: float) -> float:
        """Returns where the name ends."""
        scene = self.scene
        text, size = fitted(scene.names[seed], room, _text_size(self.row), SMALL_TEXT)
        letters = lettered(text, size, self.at(*at), "r" if self.is_mirrored else "l")
        if seed == scene.winner:
            self.sheet.paint(letters, GOLD)
        else:
            self.sheet.shade(letters, FADED if seed in scene.out else WHITE)
        return at[0] + width_of(text, size)


def _join(game: Branch, arms: Sequence[tuple[_Wing, Branch, Point]]) -> float:
    """Draws a game and the lines that lead to it. Returns the height of its middle."""
    heights = [y for _, _, (_, y) in arms]
    middle, own = (min(heights) + max(heights)) / 2, arms[0][0]
    end = own.ends[game.round - 1]
    # Lines of those who lost go first, so that the winner's lies on top.
    for wing, feeder, (x, y) in sorted(arms, key=lambda arm: arm[1].seed == game.seed):
        seed, is_known = feeder.seed, feeder.seed is not None and bool(feeder.feeders)
        won = seed is not None and seed == game.seed
        lines = [(x, y), (end, y), (end, middle)]
        if seed is not None and is_known and end - x >= ROOM_FOR_A_NAME:
            after = wing.name(seed, (x + 2 * GAP, y), end - x - 3.5 * GAP)
            _line(wing, [(x, y), (x + 1.5 * GAP, y)], seed)
            lines[0] = after + GAP / 2, y
        _line(wing, lines, seed if won else None)
        if is_known and not won and end - x < ROOM_FOR_A_NAME:
            _line(wing, [(x, y), (end if game.seed is None else end - GAP, y)], seed)
    if game.is_live:
        own.live.append(own.at(end, middle))
    return middle


def _line(wing: _Wing, points: Sequence[Point], seed: int | None) -> None:
    """A thick line follows a player for as long as they won."""
    line = stroked([tuple(wing.at(*each) for each in points)], THIN if seed is None else THICK)
    if seed is not None and seed == wing.scene.winner:
        wing.sheet.paint(line, GOLD)
    else:
        light = FAINT if seed is None else FADED if seed in wing.scene.out else WHITE
        wing.sheet.paint(line, SEA, light)


def _prize(sheet: Sheet, scene: CupScene, at: Point) -> None:
    crown = filled([shifted(tuple((1.7 * x, 1.7 * y) for x, y in CROWN), *at)], 2)
    if scene.winner is None:
        sheet.shade(crown, FAINT)
    else:
        sheet.paint(crown, GOLD)


def _headed(scene: CupScene, bottom: int) -> Sheet:
    sheet, y = Sheet((WIDTH, bottom + MARGIN), light=DARK), TITLE_HEIGHT / 2
    caption, size = fitted(drawable(scene.caption), WIDTH / 2, LARGE_TEXT, SMALL_TEXT)
    letters = lettered(caption, size, (WIDTH - MARGIN, y), "r")
    sheet.paint(letters, *((SEA, MUTED) if scene.winner is None else (GOLD, FLAT)))
    room = WIDTH - width_of(caption, size) - 4 * MARGIN
    _write(sheet, scene.title, (MARGIN, y), room, TITLE_TEXT, WHITE)
    sheet.shade(
        stroked([((MARGIN, TITLE_HEIGHT - 6), (WIDTH - MARGIN, TITLE_HEIGHT - 6))], 2), FAINT
    )
    return sheet


def _write(
    sheet: Sheet, text: str, at: Point, room: float, size: int, light: float, align: str = "l"
) -> float:
    """Returns where text that starts at `at` ends."""
    text, size = fitted(drawable(text), room, size, SMALL_TEXT)
    sheet.shade(lettered(text, size, at, align), light)
    return at[0] + width_of(text, size)


def _middles(right: float, room: float, count: int) -> list[float]:
    return [right - room * (count - at - 0.5) for at in range(count)]


def _row_height(rows: int) -> int:
    return max(LOWEST_ROW, min(HIGHEST_ROW, ROWS_HEIGHT // rows))


def _text_size(row: int) -> int:
    return min(ROOMY_TEXT, round(row * 0.78))
