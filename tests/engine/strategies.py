"""Hypothesis strategies and settings that the engine's tests share."""

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from engine.board import Board, Region, Territory


def examples(count):
    """Settings for a repeatable run: no randomness, example database or time limit."""
    return settings(
        max_examples=count,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=[HealthCheck.too_slow],
    )


@st.composite
def boards(draw, sizes):
    """Boards with one-way borders, unreachable parts and regions that pay nothing."""
    names = [f"t{index}" for index in range(draw(st.sampled_from(sizes)))]
    region_ids = st.sampled_from([f"r{index}" for index in range(1 + len(names) // 4)])
    borders = st.lists(st.sampled_from(names), max_size=4)
    territories = [
        Territory(name, name, draw(region_ids), tuple(set(draw(borders)) - {name}))
        for name in names
    ]
    regions = [
        Region(each, each, draw(st.sampled_from((2, 5, 1, 0, -1))))
        for each in dict.fromkeys(territory.region for territory in territories)
    ]
    return Board("random", regions, territories)
