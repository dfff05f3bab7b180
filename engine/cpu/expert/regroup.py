"""The fortifying move that ends the turn."""

from engine.cpu.expert.judge import Judge
from engine.cpu.expert.sketch import Sketch

SOURCES_TRIED = 4
TARGETS_TRIED = 5


def best_fortify(judge: Judge, sketch: Sketch) -> tuple[int, int, int] | None:
    """The source, the target and the armies, unless they are best left where they are."""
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


def _targets(judge: Judge, sketch: Sketch, source: int, gates: list[int]) -> list[int]:
    reached = [source]
    seen = {source}
    for territory in reached:
        for each in sketch.atlas.borders[territory]:
            if each not in seen and sketch.owner[each] == sketch.me:
                seen.add(each)
                reached.append(each)
        if judge.one_step:
            return sorted(reached[1:], key=lambda each: judge.depth.get(each, -1))[:TARGETS_TRIED]
    front = [each for each in reached[1:] if sketch.on_front(each)]
    largest = sorted(front, key=lambda each: -sketch.armies[each])
    weak = [each for each in gates if each in seen and each != source]
    return list(dict.fromkeys([*largest[:2], *weak[:2], *front]))[:TARGETS_TRIED]
