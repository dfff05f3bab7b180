"""A stage of a turn: the marches of one or more stacks towards one aim, and how they may end."""

from dataclasses import dataclass, field
from math import ceil

from engine.battle import ATTACK_DICE
from engine.cpu.chains import expected_loss
from engine.cpu.expert.forecast import LAST_DICE_COST, Forecast, forecast, loss_variance, spread_of
from engine.cpu.expert.sketch import Sketch

STRANDED_BY_FORK = 1.5
"""A side branch needs its own three dice, and what it does not lose stays there."""


@dataclass(slots=True, eq=False)
class March:
    """The attacks of one stack. It may fork, since a move-in can split the stack."""

    origin: int
    tip: int
    attacks: list[tuple[int, int]] = field(default_factory=list)
    dead_ends: list[int] = field(default_factory=list)
    cost: float = 0.0
    """The average losses, and the armies that stay behind."""
    variance: float = 0.0

    def extend(self, source: int, target: int, defenders: float) -> None:
        if source != self.tip:
            self.dead_ends.append(self.tip)
            self.cost += STRANDED_BY_FORK
        self.attacks.append((source, target))
        self.tip = target
        self.cost += expected_loss(defenders) + 1
        self.variance += loss_variance(defenders)

    def margin(self, sketch: Sketch) -> float:
        """The armies that it has beyond an even chance."""
        return sketch.armies[self.origin] - self.cost - LAST_DICE_COST

    def forecast(self, sketch: Sketch, extra: int = 0) -> Forecast:
        armies = sketch.armies
        fighters = armies[self.origin] + extra - 1 - STRANDED_BY_FORK * len(self.dead_ends)
        return forecast(fighters, [armies[target] for _, target in self.attacks])


@dataclass(slots=True, eq=False)
class Stage:
    marches: list[March]
    knocks_out: bool = False
    stays: bool = False
    """Whether the stack of a single attack moves in no more than it must."""


def share_out(sketch: Sketch, marches: list[March], sure: float) -> list[int]:
    """The armies that each march gets from the pool: enough, or else so that all are as likely."""
    shares = [0] * len(marches)
    if not sketch.pool:
        return shares
    needy = [
        (march.margin(sketch) / spread_of(march.variance), spread_of(march.variance), index)
        for index, march in enumerate(marches)
        if march.origin in sketch.funded_at
    ]
    needy.sort()
    level, armies, spreads = sure, float(sketch.pool), 0.0
    for lead, spread, _ in needy:
        if lead < level:
            armies, spreads = armies + lead * spread, spreads + spread
            level = min(sure, armies / spreads)
    left = sketch.pool
    for lead, spread, index in needy:
        shares[index] = max(0, min(left, ceil((level - lead) * spread - 0.4)))
        left -= shares[index]
    if needy and level < sure:
        shares[needy[0][2]] += left
    return shares


class Attempt:
    """A stage, tried on a sketch with the armies that it is given."""

    __slots__ = ("before", "chance", "forecasts", "placements", "riskiest", "shares", "stage")

    def __init__(self, before: Sketch, stage: Stage, sure: float) -> None:
        self.before, self.stage = before, stage
        # Only a knock-out is all or nothing.
        self.shares = share_out(before, stage.marches, sure * (1 + stage.knocks_out))
        self.forecasts: list[Forecast] = []
        self.placements: list[tuple[int, int]] = []
        self.chance = 1.0
        self.riskiest = 0
        """This march goes first: if it fails, the others are spared."""
        for index, march in enumerate(stage.marches):
            share = self.shares[index]
            self.forecasts.append(march.forecast(before, share))
            self.chance *= self.forecasts[index][0]
            if self.forecasts[index][0] < self.forecasts[self.riskiest][0]:
                self.riskiest = index
            if share:
                self.placements.append((before.funded_at[march.origin], share))

    def won(self) -> Sketch:
        sketch = self.before.copy()
        sketch.pool -= sum(self.shares)
        for index, march in enumerate(self.stage.marches):
            self._advance(sketch, march, len(march.attacks))
            for each in march.dead_ends:
                sketch.add(each, STRANDED_BY_FORK)
            survivors = self.forecasts[index][1]
            staying = max(0.0, survivors - ATTACK_DICE) if self.stage.stays else 0.0
            sketch.put(march.tip, sketch.me, survivors - staying)
            sketch.add(march.origin, staying)
        sketch.trade_while_forced()
        return sketch

    def lost(self) -> Sketch:
        sketch = self.before.copy()
        for index, march in enumerate(self.stage.marches):
            if self.shares[index]:
                sketch.place(march.origin, self.shares[index])
        march, left = self.stage.marches[self.riskiest], self.forecasts[self.riskiest][2]
        taken = len(march.attacks) - 1
        while taken and left >= sketch.armies[march.attacks[taken][1]] + 0.5:
            left -= sketch.armies[march.attacks[taken][1]]
            taken -= 1
        self._advance(sketch, march, taken)
        holdout = march.attacks[taken][1]
        sketch.put(holdout, sketch.owner[holdout], max(1.0, left))
        return sketch

    @staticmethod
    def _advance(sketch: Sketch, march: March, attacks: int) -> None:
        sketch.put(march.origin, sketch.me, 1.0)
        home = sketch.funded_at.get(march.origin)
        for _, target in march.attacks[:attacks]:
            sketch.put(target, sketch.me, 1.0)
            if home is not None:
                sketch.funded_at[target] = home
