"""The fortifying move that ends the turn."""

from engine.cpu.expert.evaluation import Judge
from engine.cpu.expert.sketch import Sketch
from engine.walk import walk

SOURCES_TRIED = 4
TARGETS_TRIED = 5
SIEGE_STACK = 30
SIEGE_LEAD = 1.15
"""A stack of SIEGE_STACK, and this many times the last rival's armies, goes after it."""


def best_fortify(judge: Judge, sketch: Sketch) -> tuple[int, int, int] | None:
    """The best fortifying move as (source, target, armies), or None if none helps."""
    if approach := _approach_last_rival(judge, sketch):
        return approach
    armies = sketch.armies
    stacks = [each for each in sketch.mine if armies[each] >= 2]
    stacks.sort(key=lambda each: (1 - armies[each]) * (1 if sketch.on_front(each) else 3))
    gates = judge.weak_gates(sketch)

    def value_of(move: tuple[int, int, int]) -> float:
        after = sketch.copy()
        after.add(move[0], -move[2])
        after.add(move[1], move[2])
        return judge.chance(after, may_fortify=False)

    moves = []
    for source in stacks[:SOURCES_TRIED]:
        spare = int(armies[source]) - 1
        for target in _targets(judge, sketch, source, gates):
            moves.append((source, target, spare))
            half = int(armies[source] - armies[target]) // 2
            if target in gates and sketch.on_front(source) and 0 < half < spare:
                moves.append((source, target, half))
    if not moves:
        return None
    source, target, best = max(moves, key=value_of)
    spare = int(armies[source]) - 1
    amounts = dict.fromkeys((best, (best + spare) // 2, best * 2 // 3, best // 3))
    move = max([(source, target, each) for each in amounts if each], key=value_of)
    return move if value_of(move) > judge.chance(sketch, may_fortify=False) else None


def _approach_last_rival(judge: Judge, sketch: Sketch) -> tuple[int, int, int] | None:
    """Moves a winning stack towards the last rival's, as the evaluation ignores distance."""
    armies, (rival, *others) = sketch.armies, judge.rivals()
    if others:
        return None
    stack = max(sketch.mine, key=armies.__getitem__)
    against = SIEGE_LEAD * (sketch.troops[rival] + judge.fresh_armies(sketch)[rival])
    if armies[stack] < max(SIEGE_STACK, against):
        return None
    theirs = (each for each, seat in enumerate(sketch.owner) if seat == rival)
    nearest_first = walk([max(theirs, key=armies.__getitem__)], sketch.atlas.approaches.__getitem__)
    reach = {stack, *_reach(judge, sketch, stack)}
    post = next((each for each in nearest_first if each in reach), stack)
    return None if post == stack else (stack, post, int(armies[stack]) - 1)


def _reach(judge: Judge, sketch: Sketch, source: int) -> list[int]:
    def own_neighbours(territory: int) -> list[int]:
        return [each for each in sketch.atlas.borders[territory] if sketch.owner[each] == sketch.me]

    return own_neighbours(source) if judge.one_step else list(walk([source], own_neighbours))[1:]


def _targets(judge: Judge, sketch: Sketch, source: int, gates: list[int]) -> list[int]:
    reached = _reach(judge, sketch, source)
    if judge.one_step:
        return sorted(reached, key=lambda each: judge.depth.get(each, -1))[:TARGETS_TRIED]
    front = [each for each in reached if sketch.on_front(each)]
    largest = sorted(front, key=lambda each: -sketch.armies[each])
    weak = [each for each in gates if each in reached]
    return list(dict.fromkeys([*largest[:2], *weak[:2], *front]))[:TARGETS_TRIED]
