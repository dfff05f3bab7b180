"""A stage of a turn: what one or more stacks do for one aim, and how that may end."""

from dataclasses import dataclass
from math import sqrt

from engine.cpu.planner.battles import (
    KILL_COST,
    LAST_DICE_COST,
    Forecast,
    conquest_cost,
    conquest_variance,
    forecast_chain,
)
from engine.cpu.planner.scenario import Scenario

FORK_COST = 1.5
"""A side branch needs its own three dice, and what it does not lose stays there."""
SURE_ENOUGH, SURE_OF_A_WIN = 1.9, 3.5
"""The standard deviations of bad luck that a stage is given armies for."""
FULL_DICE = 3


@dataclass(slots=True)
class Column:
    """The attacks of one stack. They may fork, since a move-in can split the stack."""

    origin: int
    tip: int
    attacks: list[tuple[int, int]]
    dead_ends: list[int]
    cost: float = 0.0
    variance: float = 0.0

    def extend(self, source: int, target: int, defenders: float) -> None:
        if source != self.tip:
            self.dead_ends.append(self.tip)
            self.cost += FORK_COST
        self.attacks.append((source, target))
        self.tip = target
        self.cost += conquest_cost(defenders)
        self.variance += conquest_variance(defenders)


@dataclass(slots=True)
class Stage:
    columns: list[Column]
    is_decisive: bool = False
    """Whether it knocks a seat out or wins the game, and so is all or nothing."""
    stays: bool = False
    """Whether the stack of a single attack moves in no more than it must."""
    wears_down: bool = False
    """Whether a single attack only uses the better dice, and stops before it loses them."""

    def length(self) -> int:
        return sum([len(each.attacks) for each in self.columns])


@dataclass(slots=True)
class Attempt:
    """A stage, tried on a scenario with the armies that the pool gives it."""

    before: Scenario
    stage: Stage
    shares: list[int]
    forecasts: list[Forecast]
    chance: float
    riskiest: int
    """This column goes first: if it fails, the others are spared."""

    def funded(self) -> Scenario:
        after = self.before.copy()
        for index in range(len(self.shares)):
            after.place(self.stage.columns[index].origin, self.shares[index])
        return after

    def won(self) -> Scenario:
        after = self.funded()
        if self.stage.wears_down:
            column = self.stage.columns[0]
            spent = max(0.0, after.armies[column.origin] - FULL_DICE)
            after.armies[column.origin] -= spent
            after.armies[column.tip] = max(1.0, after.armies[column.tip] - spent / KILL_COST)
            return after
        for index in range(len(self.shares)):
            column, survivors = self.stage.columns[index], self.forecasts[index].survivors
            for source, target in column.attacks:
                after.conquer(source, target)
            for each in column.dead_ends:
                after.armies[each] += FORK_COST
            staying = max(0.0, survivors - FULL_DICE) if self.stage.stays else 0.0
            after.armies[column.tip] = survivors - staying
            after.armies[column.origin] += staying
        after.trade_while_forced()
        return after

    def lost(self) -> Scenario:
        after = self.funded()
        attacks = self.stage.columns[self.riskiest].attacks
        left, taken = self.forecasts[self.riskiest].defenders_left, len(attacks) - 1
        while taken and left >= after.armies[attacks[taken][1]] + 0.5:
            left -= after.armies[attacks[taken][1]]
            taken -= 1
        for source, target in attacks[:taken]:
            after.conquer(source, target)
        after.armies[attacks[0][0]], after.armies[attacks[taken][1]] = 1.0, max(1.0, left)
        return after


def column_from(origin: int) -> Column:
    return Column(origin, origin, [], [])


def attempt_of(before: Scenario, stage: Stage) -> Attempt:
    attempt = Attempt(before, stage, _share_out(before, stage), [], 1.0, 0)
    armies = before.armies
    for index in range(len(stage.columns)):
        column = stage.columns[index]
        fighters = armies[column.origin] + attempt.shares[index] - 1
        defenders = [armies[target] for _, target in column.attacks]
        forecast = forecast_chain(fighters - FORK_COST * len(column.dead_ends), defenders)
        attempt.forecasts.append(forecast)
        attempt.chance *= forecast.chance
        if forecast.chance < attempt.forecasts[attempt.riskiest].chance:
            attempt.riskiest = index
    if stage.wears_down:
        attempt.chance = 1.0
    return attempt


def _share_out(scenario: Scenario, stage: Stage) -> list[int]:
    """Gives armies to the column with the least to spare, until all have enough."""
    columns, left = stage.columns, scenario.pool
    shares = [0] * len(columns)
    funded = [at for at in range(len(columns)) if scenario.funds_for(columns[at].origin)]
    sure = SURE_OF_A_WIN if stage.is_decisive else SURE_ENOUGH
    while left and funded:
        lead, index = min([(_spare(scenario, columns[at], shares[at]), at) for at in funded])
        lacking = (sure - lead) * sqrt(columns[index].variance + 0.9)
        if lacking < 0.4:
            break
        armies = max(1, int(min(lacking + 0.6, left) / (2 * len(funded) - 1)))
        shares[index] += armies
        left -= armies
    return shares


def _spare(scenario: Scenario, column: Column, extra: int) -> float:
    """In standard deviations."""
    margin = scenario.armies[column.origin] + extra - column.cost - LAST_DICE_COST
    return margin / sqrt(column.variance + 0.9)
