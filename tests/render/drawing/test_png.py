from io import BytesIO
from random import Random

import pytest
from PIL import Image

from render.drawing import png


@pytest.mark.parametrize("size", [(1, 1), (7, 3), (1000, 130)])
def test_a_picture_comes_back_as_it_was(size, opened):
    picture = Image.frombytes("L", size, Random(1).randbytes(size[0] * size[1]))
    encoded = png.encode(picture)
    Image.open(BytesIO(encoded)).verify()
    assert opened(encoded).tobytes() == picture.tobytes()


def test_drawing_over_the_edges_of_a_canvas_leaves_the_rows_filters_alone(opened):
    canvas = png.Canvas((5, 4))
    canvas.picture.paste(9, (-3, -3, 8, 8))
    assert opened(canvas.encode()).getcolors() == [(20, 9)]
