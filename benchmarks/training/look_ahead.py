"""Other ways in which a duel's turn could have ended, each judged by the rival's best reply.

No dice are rolled, so these show small differences that would take thousands of games to see.
This file is translated to C++ with the planner.
"""

from engine.cpu.planner.decisions import refinement_inputs
from engine.cpu.planner.lines import Line, best_line, lines_by_worth
from engine.cpu.planner.posts import best_fortify, destinations, fortified, to_guard
from engine.cpu.planner.scenario import NOWHERE, Scenario
from engine.cpu.planner.survey import survey_of

PLANS, DRAWS = 4, 19
"""For each turn: the plans that are compared, and the random numbers that pick them."""
COMPARED = PLANS + 2
PLANS_RANKED, POSTS_RANKED = 24, 8
"""The choice is among so many of the best."""
PLANNING_BUDGET, REPLY_BUDGET, FORTIFYING_TRIES = 30, 50, 5


def alternatives(
    start: Scenario, rival_start: Scenario, draws: list[float]
) -> list[
    tuple[tuple[list[float], list[list[float]], list[list[float]], list[list[float]]], float]
]:
    """The second network's inputs and our chance, as the attacks of each plan end. Then the same
    after two fortifying moves of the first plan. None at all if the turn could win the game."""
    lines = lines_by_worth(start, PLANNING_BUDGET)[:PLANS_RANKED]
    ends = [_end_of(lines, draws[4 * plan : 4 * plan + 4]) for plan in range(PLANS)]
    if [each for each in ends if each.is_won()]:
        return []
    moves = [best_fortify(each, FORTIFYING_TRIES) for each in ends]
    chances = [_after_reply(ends[plan], moves[plan], rival_start) for plan in range(PLANS)]
    found = [(refinement_inputs(ends[plan], 0, 0, 0, True), chances[plan]) for plan in range(PLANS)]
    other = _other_fortify(ends[0], draws[4 * PLANS :])
    for move, chance in [
        (moves[0], chances[0]),
        (other, _after_reply(ends[0], other, rival_start)),
    ]:
        found.append(
            (refinement_inputs(ends[0], max(0, move[0]), max(0, move[1]), move[2], False), chance)
        )
    return found


def _early(count: int, draw: float) -> int:
    """An index, more often a low one."""
    return int(count * draw * draw)


def _end_of(lines: list[Line], draws: list[float]) -> Scenario:
    line = lines[_early(len(lines), draws[0])]
    fails = len(line.attempts) > 0 and draws[1] > line.attempts[-1].chance
    end = line.attempts[-1].lost() if fails else line.end.copy()
    posts = to_guard(end)[:POSTS_RANKED]
    if posts:
        end.place(posts[_early(len(posts), draws[2])], int(end.pool * min(1.0, 2 * draws[3])))
        if end.pool:
            end.place(posts[int(len(posts) * draws[3] * 2)], end.pool)
    return end


def _other_fortify(end: Scenario, draws: list[float]) -> tuple[int, int, int]:
    stacks = sorted([(-end.armies[each], each) for each in end.land_of(end.terms.me)])[:4]
    source = stacks[_early(len(stacks), draws[0])][1]
    targets = destinations(end, source, to_guard(end))
    if not targets:
        return 0, 0, 0
    armies = int((end.armies[source] - 1) * min(1.0, 0.3 + 1.5 * draws[2]))
    return source, targets[_early(len(targets), draws[1])], armies


def _after_reply(end: Scenario, move: tuple[int, int, int], rival_start: Scenario) -> float:
    ended, reply = fortified(end, max(0, move[0]), max(0, move[1]), move[2]), rival_start.copy()
    me, rival = end.terms.me, reply.terms.me
    reply.owner, reply.armies = ended.owner, ended.armies[:]
    reply.cards[me] = ended.cards[me] + int(ended.conquered and ended.set_value(0) > 0)
    reply.pool = survey_of(ended).seats[0].forces.income
    reply.funded_at = [
        at if ended.owner[at] == rival else NOWHERE for at in range(len(ended.owner))
    ]
    if reply.has_set:
        reply.trade()
    return 1 - best_line(reply, REPLY_BUDGET).worth()
