import pytest

from maps.readers.drawing import has_rasteriser


@pytest.fixture
def cairo():
    if not has_rasteriser():
        pytest.skip("reading an SVG needs libcairo")
