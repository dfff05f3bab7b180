"""A map as SVG, with one path per territory."""

from collections.abc import Iterable, Mapping

from maps.layout import Layout, Line, ring_area


def path_data(lines: Iterable[Line], closed: bool = False) -> str:
    end = "Z" if closed else ""
    return "".join("M" + " ".join(f"{x:g},{y:g}" for x, y in line) + end for line in lines)


def territory_paths(layout: Layout, fills: Mapping[str, str]) -> str:
    """Largest first, so that a territory inside another is drawn over it."""
    by_size = sorted(layout.shapes.items(), key=lambda item: -ring_area(item[1].rings[0]))
    return "".join(
        f'<path fill="{fills[territory]}" d="{path_data(shape.rings, closed=True)}"/>'
        for territory, shape in by_size
    )


def document(size: tuple[int, int], body: str) -> bytes:
    width, height = size
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">'
    return f"{opening}{body}</svg>".encode()
