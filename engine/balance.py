"""The balanced start: neutral land, an even deal, and extra armies for the second of two sides.

Tuned with `benchmarks/fair_start.py`. Records are verified by dealing again, so any change here
breaks those that exist.
"""

from math import ceil

from engine.board import Board, Seat
from engine.chance import Stream
from engine.options import Options, Start

ARMIES_PER_TERRITORY = 3
"""For seats and neutral land alike. At one density, one rule is fair on maps of every size."""
SECOND_SIDE_ARMIES = 2
"""What moving first is worth between two sides. Among more, it is worth about nothing."""


def land_per_seat(board: Board, seats: int) -> int:
    """As if there were one more seat. What is left over is neutral."""
    return max(1, len(board.territories) // (seats + 1))


def starting_armies(board: Board, options: Options, seats: int) -> list[int]:
    """By seat."""
    if options.start is Start.PLAIN:
        return [options.preset.armies_at_start(seats, len(board.territories))] * seats
    armies = ARMIES_PER_TERRITORY * land_per_seat(board, seats)
    if (options.teams.number if options.teams else seats) > 2:
        return [armies] * seats
    pairs = seats // 2
    return [armies, armies + ceil(SECOND_SIDE_ARMIES / pairs)] * pairs


def neutral_land(board: Board, seats: int, chance: Stream) -> list[str]:
    """One territory of each region, the smallest regions first, and then an equal share of each."""
    ranks = {
        territory: (place / len(members), len(members))
        for members in chance.shuffled(board.members.values())
        for place, territory in enumerate(chance.shuffled(members))
    }
    count = len(board.territories) - seats * land_per_seat(board, seats)
    return sorted(ranks, key=ranks.__getitem__)[:count]


def even_deal(board: Board, land: list[str], seats: int, chance: Stream) -> list[tuple[Seat, str]]:
    """Deals region by region, so that each region is shared out as evenly as it can be."""
    pile = sorted(chance.shuffled(land), key=lambda each: board.territories[each].region)
    order = chance.shuffled(range(seats))
    return [(order[index % seats], territory) for index, territory in enumerate(pile)]
