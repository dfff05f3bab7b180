"""Where armies that are not needed for an attack go: placing, moving in and fortifying."""

from engine.cpu.planner.forces import holder_of, steps_to_front
from engine.cpu.planner.judgement import VICTORY, worth_of
from engine.cpu.planner.lines import Line
from engine.cpu.planner.scenario import NOWHERE, Scenario
from engine.cpu.planner.stages import attempt_of
from engine.cpu.planner.survey import survey_of

PLACE_WORTH = 6
"""For ranking what to guard, a place that some objective names counts as this much bonus."""
SOURCES_TRIED = 4


def to_guard(scenario: Scenario) -> list[int]:
    """Our side's front and named places: the largest stacks alternate with the weakest gates."""
    survey, terms, armies = survey_of(scenario), scenario.terms, scenario.armies
    named: list[int] = []
    for group in terms.own_objective.places:
        named += group
    risks: list[tuple[float, int]] = []
    sizes: list[tuple[float, int]] = []
    for each in range(len(armies)):
        if scenario.is_friendly(each) and (scenario.on_front(each) or each in named):
            region = terms.layout.region[each]
            is_paying = holder_of(scenario, region) == scenario.owner[each]
            stake = 0.5 + (terms.layout.bonus[region] if is_paying else 0)
            stake += PLACE_WORTH if each in named else 0
            risks.append((-stake * (0.1 + survey.fall_chance(survey.danger[each], each)), each))
            sizes.append((-armies[each], each))
    largest, weakest = [each for _, each in sorted(sizes)], [each for _, each in sorted(risks)]
    return _distinct(largest[:1] + weakest[:2] + largest[1:2] + weakest[2:4] + largest[2:])


def _distinct(territories: list[int]) -> list[int]:
    found: list[int] = []
    for each in territories:
        if each not in found:
            found.append(each)
    return found


def placements_for(start: Scenario, line: Line, tries: int) -> list[int]:
    """By territory, its part of the pool: what the line needs, and the rest where it adds most."""
    needed, left = [0] * len(start.owner), start.pool
    origins: list[int] = []
    for attempt in line.attempts:
        if attempt.before.sets_traded > start.sets_traded:
            break
        for index in range(len(attempt.shares)):
            post = attempt.before.funded_at[attempt.stage.columns[index].origin]
            if post != NOWHERE:
                origins.append(post)
                needed[post] += attempt.shares[index]
                left -= attempt.shares[index]
    if not left:
        return needed
    funded = [each for each in range(len(needed)) if start.funded_at[each] != NOWHERE]
    posts = funded
    if len(funded) > 2:
        guards = [] if line.end_worth == VICTORY else to_guard(line.end)
        front = [each for each in funded if start.on_front(each)]
        wishes = origins[:2] + guards + origins[2:] + (front if front else funded)
        posts = _distinct([each for each in wishes if each in funded])[:tries]
    return _spread(start, line, needed, left, posts)


def _spread(
    start: Scenario, line: Line, needed: list[int], left: int, posts: list[int]
) -> list[int]:
    """All at the best post; then some pass to the next best, for as long as that helps."""
    ranked = sorted([(-_replay(start, line, _plus(needed, at, left)), at) for at in posts])
    best_worth, main = -ranked[0][0], ranked[0][1]
    best = _plus(needed, main, left)
    for _, other in ranked[1:4]:
        part = max(1, left // 8)
        while best[main] > needed[main]:
            part = min(part, best[main] - needed[main])
            option = _plus(_plus(best, other, part), main, -part)
            worth = _replay(start, line, option)
            if worth <= best_worth:
                break
            best, best_worth, part = option, worth, max(part, left // 4)
    return best


def _plus(placements: list[int], territory: int, armies: int) -> list[int]:
    changed = placements[:]
    changed[territory] += armies
    return changed


def _replay(start: Scenario, line: Line, placements: list[int]) -> float:
    """The line's worth with these placements. Only its end is judged again."""
    scenario, chance, regret = start.copy(), 1.0, 0.0
    for each in range(len(placements)):
        if placements[each]:
            scenario.place(each, placements[each])
    for index in range(len(line.attempts)):
        attempt = attempt_of(scenario, line.attempts[index].stage)
        regret += chance * (1 - attempt.chance) * (line.end_worth - line.setbacks[index])
        chance *= attempt.chance
        scenario = attempt.won()
    return worth_of(scenario, True) - regret


def best_fortify(scenario: Scenario, tries: int) -> tuple[int, int, int]:
    """The source, the target and the armies, which are 0 if no move helps."""
    armies, guards = scenario.armies, to_guard(scenario)
    sources = [
        ((1 - armies[each]) * (1 if scenario.on_front(each) else 3), each)
        for each in scenario.land_of(scenario.terms.me)
        if armies[each] >= 2
    ]
    options: list[tuple[float, int, int, int]] = []
    for _, source in sorted(sources)[:SOURCES_TRIED]:
        spare = int(armies[source]) - 1
        for target in destinations(scenario, source, guards)[: tries // 2 if options else tries]:
            options.append(_judge_move(scenario, source, target, spare))
            half = int(armies[source] - armies[target]) // 2
            if target in guards[:3] and source in guards and 0 < half < spare:
                options.append(_judge_move(scenario, source, target, half))
    if not options:
        return NOWHERE, NOWHERE, 0
    for _, source, target, count in sorted(options)[:2]:
        spare = int(armies[source]) - 1
        for other in _distinct(
            [spare, spare - 1, (count + spare) // 2, count * 2 // 3, count // 3]
        ):
            if other and other != count:
                options.append(_judge_move(scenario, source, target, other))
    loss, source, target, count = min(options)
    return source, target, count if -loss > worth_of(scenario, False) else 0


def fortified(scenario: Scenario, source: int, target: int, armies: int) -> Scenario:
    after = scenario.copy()
    after.armies[source] -= armies
    after.armies[target] += armies
    return after


def _judge_move(
    scenario: Scenario, source: int, target: int, armies: int
) -> tuple[float, int, int, int]:
    """Sorts the best first."""
    return -worth_of(fortified(scenario, source, target, armies), False), source, target, armies


def destinations(scenario: Scenario, source: int, guards: list[int]) -> list[int]:
    borders = scenario.terms.layout.borders
    if scenario.terms.one_step:
        steps = steps_to_front(scenario, guards)
        beside = [(steps[each], each) for each in borders[source] if scenario.is_friendly(each)]
        return [each for _, each in sorted(beside)]
    is_joined, joined = [False] * len(borders), [source]
    is_joined[source] = True
    for territory in joined:
        for each in borders[territory]:
            if not is_joined[each] and scenario.is_friendly(each):
                is_joined[each] = True
                joined.append(each)
    return [each for each in guards if is_joined[each] and each != source]
