"""Makes missions from the map and the position after setup, to be about equally hard.

Records are verified by dealing again, so any change to the deal breaks those that exist.
"""

from collections.abc import Mapping

from engine.board import Seat
from engine.chance import Stream
from engine.events import Event, MissionDealt
from engine.mission import Kind, Mission
from engine.options import Goal
from engine.position import Position
from engine.state import State
from engine.walk import walk

CONQUEST_PERCENT: Mapping[Kind, Mapping[int, int]] = {
    Kind.REGIONS: {2: 40, 3: 36, 4: 42, 5: 29, 6: 26},
    Kind.TERRITORIES: {2: 47, 3: 52, 4: 66, 5: 57, 6: 57},
    Kind.GARRISONS: {2: 30, 3: 33, 4: 47, 5: 35, 6: 35},
}
"""By the number of sides, how much of the land that the largest side lacks a mission asks for.

Tuned with `benchmarks/missions.py` to be as hard as a knock-out. That is hardest among experts,
and only the sizes for four sides allow for them.
"""
REGION_DRAWS = 12
MOST_REGIONS = 3

Side = tuple[Seat, ...]


def deal_missions(state: State) -> list[Event]:
    """Deals each side its mission, in a game with missions."""
    if state.options.goal is not Goal.MISSIONS:
        return []
    chance = Stream(state.seed, "missions")
    sides = sorted({state.team_of(seat) for seat in range(len(state.seats))})
    dealt = {side: _draw(state, side, sides, chance) for side in sides}
    state.missions = {seat: mission for side, mission in dealt.items() for seat in side}
    return [MissionDealt(side[0], mission) for side, mission in dealt.items()]


def _draw(position: Position, side: Side, sides: list[Side], chance: Stream) -> Mission:
    held = max(map(position.held_by, sides))
    # Rounded up, so that no mission is met already.
    conquests = {
        kind: -(-(len(position.owner) - held) * percent[len(sides)] // 100)
        for kind, percent in CONQUEST_PERCENT.items()
    }
    territories = held + conquests[Kind.TERRITORIES]
    offered = [
        Mission(Kind.TERRITORIES, territories=territories),
        Mission(Kind.GARRISONS, territories=held + conquests[Kind.GARRISONS]),
    ]
    if regions := _regions(position, side, conquests[Kind.REGIONS], chance):
        offered.append(Mission(Kind.REGIONS, regions))
    enemies = sorted(seat for other in sides if other != side for seat in other)
    # To knock out the only enemy is to take the world.
    if len(enemies) > 1:
        target = enemies[chance.below(len(enemies))]
        offered.append(Mission(Kind.KNOCK_OUT, territories=territories, target=target))
    return offered[chance.below(len(offered))]


def _regions(position: Position, side: Side, conquests: int, chance: Stream) -> tuple[str, ...]:
    """Two or three regions in which the side lacks about that many territories, or none."""
    board = position.board
    own = [each for each, owner in position.owner.items() if owner in side]
    reachable = set(walk(own, board.borders.__getitem__))
    lacking = {
        region: sum(position.owner[each] not in side for each in members)
        for region, members in board.members.items()
        if reachable.issuperset(members)
    }
    # All regions together would be the world.
    most = min(MOST_REGIONS, len(lacking), len(board.regions) - 1)
    if most < 2:
        return ()

    def misfit(regions: list[str]) -> int:
        return abs(sum(lacking[each] for each in regions) - conquests)

    draws = (chance.shuffled(lacking) for _ in range(REGION_DRAWS))
    best = min((draw[:count] for draw in draws for count in (2, most)), key=misfit)
    if 3 * misfit(best) > conquests:
        return ()
    return tuple(each for each in board.regions if each in best)
