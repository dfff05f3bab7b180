"""The expert's guess at what the fog hides, from what its side sees and has seen.

The numbers are a little below the averages of what the fog hid in games between CPUs: a bolder
guess wins more. For the same reason, no enemy is taken to hide a stack.
"""

from collections.abc import Mapping

from engine.board import NEUTRAL, Board, Seat
from engine.fog import Sighting
from engine.view import View

FIRST_GARRISON, LATER_GARRISON, SETTLING_ROUNDS = 2.3, 1.55, 14
"""Armies start spread out, and gather on the front over so many rounds."""
LARGEST_STAYING = 4
"""A larger stack moves on."""
FADING = 0.55
"""How much of what was seen still holds a round later."""
TRUSTED_ROUNDS = 1
"""An owner seen longer ago counts for less than who holds the rest of the region."""

Owners = dict[str, Seat | None]


def recalled(view: View) -> tuple[Mapping[str, Seat | None], Mapping[str, float]]:
    """The owner and the armies of every territory."""
    if not view.hidden:
        return view.owner, view.armies
    enemies = [seat for seat in view.enemies_of(view.seat) if not view.is_out(seat)]
    hidden = [each for each in view.owner if each in view.hidden]
    hidden.sort(key=lambda each: view.sightings[each].round if each in view.sightings else -1)
    owner = _owners(view, hidden, enemies)
    unsettled = max(0.0, 1 - view.round / SETTLING_ROUNDS)
    usual = LATER_GARRISON + unsettled * (FIRST_GARRISON - LATER_GARRISON)
    armies = {**view.armies, **dict.fromkeys(hidden, usual)}
    for each, seen in view.sightings.items():
        if seen.owner == owner[each]:
            armies[each] = _garrison(seen, view.round, usual)
    return owner, armies


def _owners(view: View, hidden: list[str], enemies: list[Seat]) -> Owners:
    """`hidden` begins with what has been out of sight longest."""
    owner = dict(view.owner)
    known = {at: it for at, it in view.sightings.items() if it.owner in (*enemies, NEUTRAL)}
    for each, seen in known.items():
        if seen.owner == NEUTRAL or view.round - seen.round <= TRUSTED_ROUNDS:
            owner[each] = seen.owner
    for seat in enemies:
        if seat not in owner.values():
            # It is not out, so it lives on somewhere: most likely where it was last seen.
            held = list(owner.values())
            free = [it for it in hidden if owner[it] not in enemies or held.count(owner[it]) > 1]
            last_seen = [each for each in free if each in known and known[each].owner == seat]
            owner |= dict.fromkeys(last_seen[-1:] or free[:1], seat)
    _spread(view.board, owner, enemies, within_regions=True)
    owner |= {each: seen.owner for each, seen in known.items() if owner[each] is None}
    _spread(view.board, owner, enemies, within_regions=False)
    return owner


def _spread(board: Board, owner: Owners, enemies: list[Seat], *, within_regions: bool) -> None:
    """Gives each territory without an owner to the nearest enemy."""
    reached = [each for each in owner if owner[each] in enemies]
    for territory in reached:
        region = board.territories[territory].region
        for each in (*board.borders[territory], *board.approaches[territory]):
            is_near = not within_regions or board.territories[each].region == region
            if owner[each] is None and is_near:
                owner[each] = owner[territory]
                reached.append(each)


def _garrison(seen: Sighting, this_round: int, usual: float) -> float:
    if seen.owner == NEUTRAL:
        return seen.armies
    difference = min(seen.armies, LARGEST_STAYING) - usual
    for _ in range(min(this_round - seen.round, 4)):
        difference *= FADING
    return usual + difference
