"""A position as a plan expects it to be. Territories, regions and seats are numbers."""

from dataclasses import dataclass

from engine.cards import FULL_HAND, SET_SIZE

NOWHERE = -1
NOBODY = -1
"""As a side, it is that of the neutral land."""


@dataclass(slots=True)
class Layout:
    borders: list[list[int]]
    approaches: list[list[int]]
    region: list[int]
    members: list[list[int]]
    bonus: list[int]


@dataclass(slots=True)
class Objective:
    """What wins, short of the whole map. At most one of its parts is set."""

    places: list[list[int]]
    """To hold all of, in groups that lie together."""
    territories: int = 0
    """How many to hold, with `garrison` armies on each."""
    garrison: int = 1
    prey: int = NOBODY


@dataclass(slots=True)
class Leaning:
    """Adds to our side's log-odds, by how far one of our seat's inputs is from the usual."""

    index: int
    """In the seat's row of `Features`."""
    usual: float
    weight: float


@dataclass(slots=True)
class Terms:
    """What stays the same throughout a turn."""

    layout: Layout
    me: int
    order: list[int]
    """The seats in the order of their next turns: we are last."""
    side: list[int]
    """By seat. One more seat than there are players stands for the neutral land."""
    own_objective: Objective
    rival_objective: Objective
    set_values: list[int]
    """Of the next few sets."""
    set_land: list[int]
    """The territories on the cards of our best set."""
    territory_bonus: int
    one_step: bool
    """Whether fortifying goes only to a bordering territory."""
    ending: float
    """1 in the last round of a game with a limit, and less before it."""
    impatience: float
    """From 0 to 1, how much removing enemy armies is worth in itself. It ends a stalemate."""
    all_armies: float
    traits: list[float]
    """The options and the course of the game, as the network is told them."""
    leanings: list[Leaning]
    is_refined: bool = False
    """Whether the second network corrects the first."""

    def is_refined_duel(self) -> bool:
        return self.is_refined and len(self.order) == 2


@dataclass(slots=True)
class Scenario:
    terms: Terms
    owner: list[int]
    armies: list[float]
    """Averages, and so not always whole."""
    cards: list[int]
    has_set: bool
    conquered: bool
    pool: int
    """Armies that have yet to be put somewhere."""
    funded_at: list[int]
    """By territory, where to put armies of the pool so that they get there, or NOWHERE."""
    sets_traded: int = 0
    """Within the plan."""

    def copy(self) -> "Scenario":
        return Scenario(
            self.terms,
            self.owner[:],
            self.armies[:],
            self.cards[:],
            self.has_set,
            self.conquered,
            self.pool,
            self.funded_at[:],
            self.sets_traded,
        )

    def sides(self) -> list[int]:
        """By territory."""
        side = self.terms.side
        return [side[seat] for seat in self.owner]

    def is_friendly(self, territory: int) -> bool:
        terms = self.terms
        return terms.side[self.owner[territory]] == terms.side[terms.me]

    def on_front(self, territory: int) -> bool:
        owner, side = self.owner, self.terms.side
        own = side[owner[territory]]
        for each in self.terms.layout.borders[territory]:  # noqa: SIM110 (any() is twice as slow)
            if side[owner[each]] != own:
                return True
        return False

    def land_of(self, seat: int) -> list[int]:
        owner = self.owner
        return [each for each in range(len(owner)) if owner[each] == seat]

    def rivals(self) -> list[int]:
        """The enemy seats that are still on the board."""
        side = self.terms.side
        own = side[self.terms.me]
        return [seat for seat in self.terms.order if side[seat] != own and seat in self.owner]

    def set_value(self, later: int) -> int:
        """Of the next set, or of one that many later."""
        values = self.terms.set_values
        return values[min(self.sets_traded + later, len(values) - 1)]

    def funds_for(self, territory: int) -> int:
        return 0 if self.funded_at[territory] == NOWHERE else self.pool

    def place(self, territory: int, armies: int) -> None:
        self.armies[territory] += armies
        self.pool -= armies

    def conquer(self, source: int, target: int) -> None:
        """Leaves one army in each."""
        me, loser = self.terms.me, self.owner[target]
        self.owner[target], self.conquered = me, True
        self.armies[source], self.armies[target] = 1.0, 1.0
        self.funded_at[target] = self.funded_at[source]
        if loser not in self.owner:
            self.cards[me] += self.cards[loser]
            self.cards[loser] = 0

    def trade(self) -> None:
        if self.has_set:
            for each in self.terms.set_land:
                if self.owner[each] == self.terms.me:
                    self.armies[each] += self.terms.territory_bonus
        self.cards[self.terms.me] -= SET_SIZE
        self.pool += self.set_value(0)
        self.sets_traded += 1
        self.has_set = False
        self.funded_at = [
            each if self.is_friendly(each) else NOWHERE for each in range(len(self.owner))
        ]

    def trade_while_forced(self) -> None:
        while self.cards[self.terms.me] >= FULL_HAND:
            self.trade()

    def is_won(self) -> bool:
        objective = self.terms.own_objective
        if not self.rivals() or (objective.prey != NOBODY and objective.prey not in self.owner):
            return True
        if objective.territories:
            return self.manned() >= objective.territories
        for group in objective.places:
            for each in group:
                if not self.is_friendly(each):
                    return False
        return len(objective.places) > 0

    def manned(self) -> int:
        """Our side's territories that have the garrison that our objective asks for."""
        armies, least = self.armies, self.terms.own_objective.garrison
        sides, own = self.sides(), self.terms.side[self.terms.me]
        return len([at for at in range(len(sides)) if sides[at] == own and armies[at] >= least])
