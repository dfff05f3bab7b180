"""Finds the territories that touch in a rasterised map."""

from collections import Counter
from collections.abc import Sequence

from PIL import Image, ImageChops

from maps.game_map import GameMap

Pair = frozenset[str]

LEAST_CONTACT = 8
"""The fewest touching pixel pairs that make a border. Fewer is only a corner."""


def touching(index: Image.Image, territories: Sequence[str]) -> set[Pair]:
    """The pairs that touch. In `index`, 0 is sea and n is `territories[n - 1]`."""
    contacts: Counter[Pair] = Counter()
    for across, down in ((1, 0), (0, 1)):
        beside = index.crop((across, down, index.width + across, index.height + down))
        pairs = Image.merge("RGB", (index, beside, ImageChops.constant(index, 0)))
        for count, (one, other, _) in pairs.getcolors(256**2) or ():  # type: ignore[misc]
            if one and other and one != other:
                contacts[frozenset((territories[one - 1], territories[other - 1]))] += count
    return {pair for pair, count in contacts.items() if count >= LEAST_CONTACT}


def misleading(game_map: GameMap, index: Image.Image) -> set[Pair]:
    """Borders that neither land nor a lane shows, and pairs that look joined but are not."""
    board = game_map.board
    borders = {frozenset((one, other)) for one in board.borders for other in board.borders[one]}
    lanes = {frozenset(lane.ends) for lane in game_map.lanes}
    return borders ^ (touching(index, list(board.territories)) | lanes)
