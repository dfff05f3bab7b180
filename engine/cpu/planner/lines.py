"""The best line for the rest of the attacks: a beam search over stages, each of which may fail."""

from dataclasses import dataclass

from engine.cpu.planner.candidates import (
    decisive_stages,
    raid_stages,
    region_stages,
    single_stages,
    stacks_of,
)
from engine.cpu.planner.forces import UNBOUNDED
from engine.cpu.planner.judgement import VICTORY, worth_of
from engine.cpu.planner.long_runs import long_run_stages
from engine.cpu.planner.routing import LEAST_CHANCE
from engine.cpu.planner.scenario import Scenario
from engine.cpu.planner.stages import FULL_DICE, Attempt, Stage, attempt_of

LINES_FOLLOWED = [1, 3, 2, 1, 1, 1]
STAGES_JUDGED = [0.4, 0.12, 0.1, 0.08, 0.07, 0.07]
"""Both by depth. The second is each line's share of the budget."""
NEAR_CERTAIN = 0.98
UPSET_COST = 0.3
"""In log-odds, for a failure that is not judged."""
DUEL_RECOVERY = 0.25
"""The share of a failure's cost that is spared by breaking off early, or by another attack."""
WIDE_BUDGET = 20
ALL_BUT_WON, WINNING_BUDGET = 0.97, 6
LONG_STAGE = 5
"""In attacks."""
CLEAR_GAIN = 0.1
"""As a share of what the position lacks to a victory."""


@dataclass(slots=True)
class Line:
    attempts: list[Attempt]
    setbacks: list[float]
    """What each attempt's failure leaves us."""
    end: Scenario
    """If every attempt succeeds."""
    end_worth: float
    chance: float = 1.0
    failures: float = 0.0
    """The setbacks, each times its chance."""

    def worth(self) -> float:
        return self.failures + self.chance * self.end_worth

    def followed_by(self, attempt: Attempt, end: Scenario, worth: float, setback: float) -> "Line":
        return Line(
            self.attempts + [attempt],
            self.setbacks + [setback],
            end,
            worth,
            self.chance * attempt.chance,
            self.failures + self.chance * (1 - attempt.chance) * setback,
        )

    def has_just_knocked_out(self) -> bool:
        return len(self.attempts) > 0 and self.attempts[-1].stage.is_decisive


def best_line(start: Scenario, budget: int) -> Line:
    """The budget is about the number of stages that are judged."""
    return lines_by_worth(start, budget)[0]


def lines_by_worth(start: Scenario, budget: int) -> list[Line]:
    """All that the search tried, the best first."""
    best = Line([], [], start, worth_of(start, True))
    if best.end_worth > ALL_BUT_WON:
        budget = min(budget, WINNING_BUDGET)
    lines, tried = [best], [best]
    merits = [UNBOUNDED] * len(start.owner)
    for depth in range(len(LINES_FOLLOWED)):
        width = LINES_FOLLOWED[depth] if budget >= WIDE_BUDGET else min(2, LINES_FOLLOWED[depth])
        longer: list[Line] = []
        for rank in range(len(lines)):
            line = lines[rank]
            # One knock-out's cards may pay for the next, so such a line is always followed.
            if rank < width or (line.has_just_knocked_out() and line.end.pool > 0):
                most = int(STAGES_JUDGED[depth] * budget + 0.5) if rank < width else 0
                longer += _extend(line, _stages_after(line, most, merits), merits)
        lines = sorted(longer, key=lambda each: -each.worth())
        tried += lines
        if lines and lines[0].worth() > best.worth():
            best = lines[0]
        elif depth:
            lines = [each for each in lines if each.has_just_knocked_out() and each.end.pool > 0]
    return sorted(tried, key=lambda each: -each.worth())


def next_line(start: Scenario, budget: int) -> Line:
    """As `best_line`, but a long knock-out that clearly pays is carried on without a search.

    Else a turn that crosses the whole map would take seconds.
    """
    stacks = stacks_of(start)
    if start.conquered and stacks:
        stages = decisive_stages(start, stacks)
        if [each for each in stages if each.length() >= LONG_STAGE]:
            stop = Line([], [], start, worth_of(start, True))
            merits = [UNBOUNDED] * len(start.owner)
            lines = sorted(_extend(stop, stages, merits), key=lambda each: -each.worth())
            if lines and lines[0].worth() - stop.worth() > CLEAR_GAIN * (VICTORY - stop.worth()):
                return lines[0]
    return best_line(start, budget)


def _stages_after(line: Line, most: int, merits: list[float]) -> list[Stage]:
    scenario = line.end
    stacks = stacks_of(scenario)
    if not stacks or line.end_worth == VICTORY:
        return []
    is_fresh = not line.attempts or line.has_just_knocked_out()
    stages = decisive_stages(scenario, stacks) if is_fresh else []
    if not most:
        return stages
    long: list[Stage] = []
    if most > 1:
        long += region_stages(scenario, stacks, 3 if most > 12 else 2 if most > 5 else 1)
    if is_fresh and most > 3:
        long += raid_stages(scenario, stacks)
        if scenario.terms.is_refined_duel():
            long += long_run_stages(scenario, stacks)
    singles = single_stages(scenario, stacks, merits)
    return stages + long + singles[: max(most - len(long), (most + 1) // 2)]


def _extend(line: Line, stages: list[Stage], merits: list[float]) -> list[Line]:
    longer: list[Line] = []
    best = line.worth()
    for stage in stages:
        attempt = attempt_of(line.end, stage)
        if attempt.chance < LEAST_CHANCE:
            continue
        end = attempt.won()
        worth = worth_of(end, True)
        first = stage.columns[0]
        is_single = len(stage.columns) == 1 and len(first.attacks) == 1
        can_stay = is_single and attempt.forecasts[0].survivors > FULL_DICE + 1.5
        if can_stay and not stage.wears_down and end.on_front(first.origin):
            staying = attempt_of(line.end, Stage(stage.columns, stage.is_decisive, True))
            stayed = staying.won()
            worth_staying = worth_of(stayed, True)
            if worth_staying > worth:
                attempt, end, worth = staying, stayed, worth_staying
        setback = min(worth, line.end_worth)
        could_be_best = line.followed_by(attempt, end, worth, setback).worth() > best
        if could_be_best and attempt.chance < NEAR_CERTAIN:
            setback = min(worth, worth_of(attempt.lost(), True))
        else:
            setback -= UPSET_COST * max(0.0, setback * (1 - setback))
        if end.terms.is_refined_duel():
            setback += DUEL_RECOVERY * max(0.0, line.end_worth - setback)
        longer.append(line.followed_by(attempt, end, worth, setback))
        best = max(best, longer[-1].worth())
        if is_single and not line.attempts:
            gain, known = longer[-1].worth() - line.worth(), merits[first.tip]
            merits[first.tip] = gain if known == UNBOUNDED else max(gain, known)
    return longer
