"""The balanced start: neutral land, an even deal, and extra armies for the worse seats.

Tuned with `benchmarks/fair_start.py`. Records are verified by dealing again, so any change here
breaks those that exist.
"""

from engine.board import Board, Seat
from engine.chance import Stream
from engine.options import Options, Sets, Start

ARMIES_PER_TERRITORY = 3
"""For seats and neutral land alike. At one density, one rule is fair on maps of every size."""
LEAST_LAND_FOR_A_LONG_GAME = 6
"""For each seat. With less, knock-outs come before the sets have risen."""
LAND_PER_EXTRA_ARMY = 3.75
LEAST_EXTRA_ARMIES = 2
"""These two price the first move."""
LAND_PER_SET_STEP = 5
"""For each so many more territories, moving last is worth one more rise of the sets."""
MUCH_LAND = 18
"""For each of three seats. With so much, the second is no better off than the first."""


def land_per_seat(board: Board, seats: int) -> int:
    """As if there were one more seat. What is left over is neutral."""
    return max(1, len(board.territories) // (seats + 1))


def starting_armies(board: Board, options: Options, seats: int) -> list[int]:
    """By seat."""
    if options.start is Start.PLAIN:
        return [options.preset.armies_at_start(seats, len(board.territories))] * seats
    land, sides = land_per_seat(board, seats), options.teams.number if options.teams else seats
    extras, mates = _extra_armies(options, land, seats, sides), seats // sides
    # Of teammates, the later ones get what cannot be shared equally.
    shares = [(extras[seat % sides] + seat // sides) // mates for seat in range(seats)]
    return [ARMIES_PER_TERRITORY * land + each for each in shares]


def _extra_armies(options: Options, land: int, seats: int, sides: int) -> list[int]:
    """By side. Moving first pays, except in a long game of many, where later sets pay more.

    Teammates move in between their rivals, so the order matters less to a team.
    """
    if seats == 2 or land < LEAST_LAND_FOR_A_LONG_GAME or options.sets is not Sets.RISING:
        least = 1 if options.teams else LEAST_EXTRA_ARMIES
        return _even_steps(max(least, int(land / LAND_PER_EXTRA_ARMY)), sides)
    rise, mates = options.preset.later_set_step, seats // sides
    most = rise * (land - LEAST_LAND_FOR_A_LONG_GAME) // LAND_PER_SET_STEP
    if options.teams:
        return [each - each % mates for each in _even_steps(min(most, rise), sides)[::-1]]
    if seats == 3 and land >= MUCH_LAND:
        return [most + 1, most + 1, 0]
    return _even_steps(most + 1, sides)[::-1]


def _even_steps(most: int, count: int) -> list[int]:
    """From 0 to `most`, with halves rounded up."""
    return [int(most * step / (count - 1) + 0.5) for step in range(count)]


def spreads_evenly(options: Options, seats: int) -> bool:
    """Of a quick setup. Random stacks favour a duel's first mover, and a strong one most."""
    return options.start is Start.BALANCED and seats == 2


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
