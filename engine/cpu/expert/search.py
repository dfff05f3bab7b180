"""The best line for the rest of the turn: a beam search over stages, each of which may fail."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from engine.cpu.expert.evaluation import Judge
from engine.cpu.expert.marches import Attempt, Stage
from engine.cpu.expert.proposals import LEAST_CHANCE, Proposals
from engine.cpu.expert.sketch import Sketch

STAGES_JUDGED = (14, 6, 4, 3, 3)
LINES_FOLLOWED = (1, 3, 1, 1, 1)
"""Both are indexed by search depth."""
FEWEST_JUDGED = 3
"""First stages that are judged whatever the budget."""
NEAR_CERTAIN = 0.985
"""A likelier stage's failure is not evaluated, but costs UPSET_COST in log-odds."""
UPSET_COST = 0.25
POSTS_TRIED = 5


@dataclass(slots=True)
class Line:
    attempts: tuple[Attempt, ...]
    setbacks: tuple[float, ...]
    """Our chance of winning if the turn ends with each attempt's failure."""
    end: Sketch
    """The position if every attempt succeeds."""
    end_value: float

    @property
    def value(self) -> float:
        value = self.end_value
        for index in range(len(self.attempts) - 1, -1, -1):
            chance = self.attempts[index].chance
            value = chance * value + (1 - chance) * self.setbacks[index]
        return value


def best_line(judge: Judge, start: Sketch, budget: int) -> Line:
    """Searches for the best line. The budget is in work units, not time, so games repeat."""
    limit = judge.work + budget
    best = Line((), (), start, judge.chance(start))
    lines = [best]
    for depth, most in enumerate(STAGES_JUDGED):
        longer: list[Line] = []
        for rank, line in enumerate(lines):
            if rank < LINES_FOLLOWED[depth] and (not depth or judge.work < limit):
                hunting = not depth or line.attempts[-1].stage.knocks_out
                stages: Iterable[Stage] = islice(Proposals(judge, line.end).stages(hunting), most)
            elif _pays_for_more(line) and judge.work < limit + budget:
                stages = Proposals(judge, line.end).knock_outs()
            else:
                continue
            longer += _extend(judge, line, stages, limit)
        lines = sorted(longer, key=lambda line: -line.value)
        if lines and lines[0].value > best.value:
            best = lines[0]
        elif depth:
            lines = list(filter(_pays_for_more, lines))
    return best


def _pays_for_more(line: Line) -> bool:
    return bool(line.attempts and line.attempts[-1].stage.knocks_out and line.end.pool)


def _extend(judge: Judge, line: Line, stages: Iterable[Stage], limit: int) -> list[Line]:
    longer: list[Line] = []
    seen = set()
    for stage in stages:
        attacks = tuple([attack for march in stage.marches for attack in march.attacks])
        if attacks in seen:
            continue
        seen.add(attacks)
        attempt = Attempt(line.end, stage, judge.weights.sure)
        if attempt.chance < LEAST_CHANCE:
            continue
        won = attempt.won()
        value = judge.chance(won)
        if len(attacks) == 1 and attempt.forecasts[0][1] > 4 and won.on_front(attacks[0][0]):
            staying = Attempt(
                line.end, Stage(stage.marches, stage.knocks_out, True), judge.weights.sure
            )
            stayed = staying.won()
            if (value_stayed := judge.chance(stayed)) > value:
                attempt, won, value = staying, stayed, value_stayed
        if attempt.chance > NEAR_CERTAIN:
            before = min(value, line.end_value)
            setback = before - UPSET_COST * before * (1 - before)
        else:
            setback = min(value, judge.chance(attempt.lost()))
        longer.append(Line((*line.attempts, attempt), (*line.setbacks, setback), won, value))
        if judge.work > limit and len(longer) >= FEWEST_JUDGED:
            break
    return longer


def placements_for(judge: Judge, start: Sketch, line: Line) -> dict[int, int]:
    """Where the whole pool goes: what the line needs, and the rest where it adds most."""
    placed: dict[int, int] = {}
    left = start.pool
    for attempt in line.attempts:
        if attempt.before.sets_traded > start.sets_traded:
            break
        for post, armies in attempt.placements:
            placed[post] = placed.get(post, 0) + armies
            left -= armies
    if not left:
        return placed

    posts = _posts(judge, start, line)
    options = [{**placed, post: placed.get(post, 0) + left} for post in posts]
    if len(options) == 1:
        return options[0]
    values = [_replay(judge, start, line, option) for option in options]
    main, *others = sorted(range(len(posts)), key=lambda index: -values[index])
    best, best_value = options[main], values[main]
    for other in others[:3]:
        # Armies pass over from the best post, a part at a time, for as long as that helps.
        while (part := max(1, left // 3)) <= best[posts[main]] - placed.get(posts[main], 0):
            option = {**best, posts[other]: best.get(posts[other], 0) + part}
            option[posts[main]] -= part
            if (value := _replay(judge, start, line, option)) <= best_value:
                break
            best, best_value = option, value
    return {post: armies for post, armies in best.items() if armies}


def _posts(judge: Judge, start: Sketch, line: Line) -> list[int]:
    """The candidates for placing: where marches start, weak entrances and large stacks."""
    front = [each for each in start.funded_at if start.on_front(each)]
    if len(front) <= 2:
        return front or list(start.funded_at)[-1:]
    front.sort(key=lambda each: -start.armies[each])
    origins = [march.origin for attempt in line.attempts for march in attempt.stage.marches]
    posts = [*origins[:2], front[0], *judge.weak_gates(line.end)[:3], *origins[2:], *front[1:4]]
    return [each for each in dict.fromkeys(posts) if each in start.funded_at][:POSTS_TRIED]


def with_placements(start: Sketch, placed: dict[int, int]) -> Sketch:
    sketch = start.copy()
    for post, armies in placed.items():
        sketch.place(post, armies)
    return sketch


def _replay(judge: Judge, start: Sketch, line: Line, placed: dict[int, int]) -> float:
    """The line's value with these placements. Only its final position is evaluated again."""
    sketch, reach, regret = with_placements(start, placed), 1.0, 0.0
    for planned, setback in zip(line.attempts, line.setbacks, strict=True):
        attempt = Attempt(sketch, planned.stage, judge.weights.sure)
        regret += reach * (1 - attempt.chance) * (line.end_value - setback)
        reach *= attempt.chance
        sketch = attempt.won()
    return judge.chance(sketch) - regret
