"""Builds a layout from a board and its outlines."""

from engine.board import Board
from maps.layout import Layout, Origin, Shape
from maps.readers.charting import regions
from maps.readers.charting.chart import Chart, as_line, length
from maps.readers.charting.crossings import lay_lanes
from maps.readers.charting.labelling import Labeller
from maps.readers.charting.survey import Survey

LEAST_WALL = 5
"""Pixels. A shorter contact looks like a corner, and needs no wall."""


def lay_out(board: Board, chart: Chart) -> Layout:
    territories = list(board.territories.values())
    survey = Survey.of(chart)
    lanes, wraps = lay_lanes(board, chart, survey)
    labeller = Labeller(survey, lanes, [each.code for each in territories])
    if chart.is_diagram:
        labeller.fill_discs(chart.rings)
    else:
        labeller.label_land()
    shapes = {}
    for at, territory in enumerate(territories):
        label = labeller.labels[at]
        shapes[territory.id] = Shape(
            rings=tuple(map(as_line, chart.rings[at])),
            heart=as_line(survey.lands[at].heart[None])[0],
            badge=label.badge,
            code=label.code or label.badge,
            callout=label.callout,
            scale=label.form.scale,
            coded=label.code is not None,
        )
    frontiers, walls = [], []
    for seam in chart.seams:
        one, other = (territories[side] for side in seam.sides)
        if other.id not in one.borders and one.id not in other.borders:
            walls += [as_line(seam.points)] if length(seam.points) >= LEAST_WALL else []
        elif one.region != other.region:
            frontiers.append(as_line(seam.points))
    water = regions.waters(board, survey, lanes)
    return Layout(
        size=chart.size,
        shapes=shapes,
        plates=regions.plates(board, survey, water, labeller),
        lanes=lanes,
        frontiers=tuple(frontiers),
        shallows=regions.shallows(board, water),
        wraps=wraps,
        walls=tuple(walls),
        tints=regions.tints(board, water),
        scale=labeller.scale,
        origin=Origin.DIAGRAM if chart.is_diagram else Origin.TRACED,
    )
