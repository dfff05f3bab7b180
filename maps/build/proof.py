"""Checks a built map: territories must look adjacent exactly if they border each other."""

from io import BytesIO

import cairosvg
from PIL import Image
from shapely import LineString, Polygon

from maps import svg
from maps.contacts import misleading
from maps.errors import MapError
from maps.game_map import GameMap


def proofread(game_map: GameMap) -> None:
    if pairs := misleading(game_map, index_picture(game_map)):
        listed = "; ".join(sorted(" and ".join(sorted(pair)) for pair in pairs))
        raise MapError(
            f"On {game_map.id}, the picture and the borders disagree about {listed}. "
            "Move a province, so that they meet plainly or not at all."
        )
    _check_lanes(game_map)


def _check_lanes(game_map: GameMap) -> None:
    """Rejects a lane that crosses a third territory or another lane, as it would mislead."""
    paths = {" to ".join(lane.ends): LineString(lane.path) for lane in game_map.lanes}
    for lane in game_map.lanes:
        name, path = " to ".join(lane.ends), LineString(lane.path)
        crossed = [
            territory
            for territory, shape in game_map.layout.shapes.items()
            if territory not in lane.ends and any(path.crosses(Polygon(r)) for r in shape.rings)
        ] + [f"the one from {other}" for other in paths if path.crosses(paths[other])]
        if crossed:
            raise MapError(
                f"On {game_map.id}, the lane from {name} runs over {crossed[0]}. "
                "Give it a `near` or a `via`."
            )


def index_picture(game_map: GameMap) -> Image.Image:
    """Rasterises with cairo, so that the check shares no code with the geometry it checks."""
    numbers = enumerate(game_map.board.territories, start=1)
    paths = svg.territory_paths(game_map.layout, {each: f"#{n:02x}0000" for n, each in numbers})
    drawing = svg.document(game_map.layout.size, f'<g shape-rendering="crispEdges">{paths}</g>')
    return Image.open(BytesIO(cairosvg.svg2png(bytestring=drawing))).getchannel("R")
