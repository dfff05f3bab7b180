"""A position as a plan expects it to be. Armies are averages, and so need not be whole."""

from dataclasses import dataclass
from math import fsum

from engine.board import NEUTRAL, Seat
from engine.cards import FULL_HAND, SET_SIZE
from engine.cpu.expert.atlas import Atlas, atlas_of
from engine.options import Preset
from engine.position import MIN_INCOME, TERRITORIES_PER_ARMY
from engine.view import View


@dataclass(slots=True, eq=False)
class Sketch:
    """A predicted position. Totals by seat and region are updated incrementally."""

    atlas: Atlas
    preset: Preset
    me: Seat
    seats: int
    owner: list[Seat]
    armies: list[float]
    mine: list[int]
    lands: list[int]
    troops: list[float]
    bonus: list[int]
    region_lands: list[int]
    """At `region * seats + seat`, as are the armies."""
    region_armies: list[float]
    cards: list[int]
    sets_traded: int
    conquered: bool
    pool: int
    """Armies that have yet to be put somewhere."""
    funded_at: dict[int, int]
    """For each territory that the pool can reach, where to put armies so that they do."""
    credit: float
    """An adjustment to our strength that is not on the board."""
    touched: set[int]
    """The regions that differ from the view."""
    has_neutral: bool = False
    """Whether the last of the `seats` is no player, but stands for the neutral land."""

    def copy(self) -> "Sketch":
        """Lists every field, because `dataclasses.replace` is several times slower."""
        return Sketch(
            self.atlas,
            self.preset,
            self.me,
            self.seats,
            self.owner[:],
            self.armies[:],
            self.mine[:],
            self.lands[:],
            self.troops[:],
            self.bonus[:],
            self.region_lands[:],
            self.region_armies[:],
            self.cards[:],
            self.sets_traded,
            self.conquered,
            self.pool,
            self.funded_at.copy() if self.pool else {},
            self.credit,
            self.touched.copy(),
            self.has_neutral,
        )

    @property
    def players(self) -> int:
        return self.seats - self.has_neutral

    @property
    def rivals_gone(self) -> bool:
        return len(self.mine) + self.has_neutral * self.lands[-1] == len(self.owner)

    def holds(self, seat: Seat, region: int) -> bool:
        return self.region_lands[region * self.seats + seat] == len(self.atlas.members[region])

    def land_income(self, seat: Seat) -> int:
        return max(MIN_INCOME, self.lands[seat] // TERRITORIES_PER_ARMY)

    def on_front(self, territory: int) -> bool:
        owner = self.owner
        seat = owner[territory]
        for each in self.atlas.borders[territory]:  # noqa: SIM110 (any() is twice as slow)
            if owner[each] != seat:
                return True
        return False

    def put(self, territory: int, seat: Seat, armies: float) -> None:
        """Sets a territory's owner and armies. A new owner must be `me`."""
        region, before = self.atlas.region[territory], self.owner[territory]
        row = region * self.seats
        self.touched.add(region)
        self.troops[before] -= self.armies[territory]
        self.region_armies[row + before] -= self.armies[territory]
        self.troops[seat] += armies
        self.region_armies[row + seat] += armies
        self.armies[territory] = armies
        if seat == before:
            return
        if self.holds(before, region):
            self.bonus[before] -= self.atlas.bonus[region]
        self.owner[territory] = seat
        self.mine.append(territory)
        self.lands[before] -= 1
        self.lands[seat] += 1
        self.region_lands[row + before] -= 1
        self.region_lands[row + seat] += 1
        if self.holds(seat, region):
            self.bonus[seat] += self.atlas.bonus[region]
        self.conquered = True
        if not self.lands[before]:
            self.cards[seat] += self.cards[before]
            self.cards[before] = 0

    def add(self, territory: int, armies: float) -> None:
        self.put(territory, self.me, self.armies[territory] + armies)

    def place(self, territory: int, armies: int) -> None:
        self.add(territory, armies)
        self.pool -= armies

    def trade(self) -> None:
        self.cards[self.me] -= SET_SIZE
        self.pool += self.preset.set_value(self.sets_traded)
        self.sets_traded += 1
        self.funded_at = {each: each for each in self.mine}

    def trade_while_forced(self) -> None:
        while self.cards[self.me] >= FULL_HAND:
            self.trade()


def sketch_of(view: View) -> Sketch:
    atlas, me, players = atlas_of(view.board), view.seat, len(view.seats)
    owner = [players if seat == NEUTRAL else seat or 0 for seat in view.owner.values()]
    seats = players + (players in owner)
    armies = [float(count) for count in view.armies.values()]
    mine = [each for each, seat in enumerate(owner) if seat == me]
    region_lands = [0] * (seats * len(atlas.members))
    region_armies = [0.0] * len(region_lands)
    for each, region in enumerate(atlas.region):
        region_lands[region * seats + owner[each]] += 1
        region_armies[region * seats + owner[each]] += armies[each]
    sketch = Sketch(
        atlas=atlas,
        preset=view.options.preset,
        me=me,
        seats=seats,
        owner=owner,
        armies=armies,
        mine=mine,
        lands=[sum(region_lands[seat::seats]) for seat in range(seats)],
        troops=[fsum(region_armies[seat::seats]) for seat in range(seats)],
        bonus=[0] * seats,
        region_lands=region_lands,
        region_armies=region_armies,
        cards=[*view.hand_sizes, 0][:seats],
        sets_traded=view.sets_traded,
        conquered=view.conquered,
        pool=view.in_hand,
        funded_at={each: each for each in mine} if view.in_hand else {},
        credit=0.0,
        touched=set(),
        has_neutral=seats > players,
    )
    for region, members in enumerate(atlas.members):
        if sketch.holds(owner[members[0]], region):
            sketch.bonus[owner[members[0]]] += atlas.bonus[region]
    if move := view.move_in:
        # The choice of a move-in is that of placing armies, with two places to choose from.
        source, target = view.board.order[move.source], view.board.order[move.target]
        sketch.put(source, me, 1.0)
        sketch.put(target, me, float(move.least))
        sketch.pool, sketch.funded_at = move.most - move.least, {source: source, target: target}
    return sketch
