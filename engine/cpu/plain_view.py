"""Shows a game with options to a CPU as the plain game that is most like it.

A teammate's land is cut out of the map, so it is neither attacked nor feared. A capital becomes a
small, rich region, which every level that knows regions will guard and go after. The regions
of a mission pay more.
"""

from dataclasses import replace
from functools import lru_cache

from engine.board import Board, Region
from engine.cards import Card
from engine.guess import without_fog
from engine.options import Goal
from engine.view import View

CAPITAL_BONUS = 6
"""As much as the richest usual region, for a fraction of its cost."""
MISSION_BONUS = 6
"""Added to each region that the mission names."""
CAPITAL_REGION = "capital:"


def plain(view: View) -> View:
    view = without_fog(view)
    mates = [seat for seat in view.team_of(view.seat) if seat != view.seat]
    prized = view.mission.regions if view.mission else ()
    if not mates and not view.capitals and not prized:
        return view
    ceded = frozenset(each for each, owner in view.owner.items() if owner in mates)
    board = _plain_board(view.board, ceded, view.capitals, prized)
    return replace(
        view,
        board=board,
        options=replace(view.options, teams=None, goal=Goal.WORLD),
        owner={each: view.owner[each] for each in board.territories},
        armies={each: view.armies[each] for each in board.territories},
        hand=tuple(Card(card.symbol) if card.territory in ceded else card for card in view.hand),
        eliminated=tuple({*view.eliminated, *mates}),
        capitals=(),
    )


def as_duel(plain: View, view: View) -> View:
    """Merges the only enemy team into one seat, or the expert would expect it to infight."""
    first, *others = (each for each in view.enemies_of(view.seat) if not view.is_out(each))
    if not others or any(each not in view.team_of(first) for each in others):
        return plain
    owner = {each: first if seat in others else seat for each, seat in plain.owner.items()}
    return replace(plain, owner=owner, eliminated=(*plain.eliminated, *others))


@lru_cache(maxsize=16)
def _plain_board(
    board: Board, ceded: frozenset[str], capitals: tuple[str, ...], prized: tuple[str, ...]
) -> Board:
    territories = [
        replace(
            each,
            region=CAPITAL_REGION + each.id if each.id in capitals else each.region,
            borders=tuple(border for border in each.borders if border not in ceded),
        )
        for each in board.territories.values()
        if each.id not in ceded
    ]
    settled = {each.region for each in territories}
    regions = [
        # A region pays only a single holder.
        region if ceded.isdisjoint(board.members[region.id]) else replace(region, bonus=0)
        for region in board.regions.values()
    ] + [Region(CAPITAL_REGION + each, each, CAPITAL_BONUS) for each in capitals]
    regions = [
        replace(it, bonus=max(0, it.bonus) + MISSION_BONUS) if it.id in prized else it
        for it in regions
    ]
    # An id of its own keeps caches from comparing it with every other cut of the map.
    cut = ",".join(sorted([*ceded, *capitals, *prized]))
    return Board(f"{board.id}/{cut}", (each for each in regions if each.id in settled), territories)
