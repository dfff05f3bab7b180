"""Chains of attacks that take a whole list of territories, and their chance of doing so."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from heapq import heapify, heappop, heappush
from itertools import pairwise
from math import prod

from engine.odds import win_chance
from engine.view import View

LOSS_PER_DEFENDER = 0.85
"""What three dice lose, on average, for each defender that they remove."""
LOSS_TO_LONE_DEFENDER = 0.52
"""One defender rolls one die."""
FORK_COST = 2
"""Three dice must move three armies in, so a side branch strands two more than it needs."""
LEAST_COVER = 0.7
"""A stack with less than this share of a battle's average cost is not sent into it."""


def expected_loss(defenders: float) -> float:
    return LOSS_TO_LONE_DEFENDER if defenders == 1 else LOSS_PER_DEFENDER * defenders - 0.2


def cost_to_take(defenders: float) -> float:
    """The average loss, and the army that has to stay there."""
    return expected_loss(defenders) + 1


@dataclass(slots=True, eq=False)
class Chain:
    """The attacks that one stack is to make. It may fork, since a move-in can split the stack."""

    origin: str
    armies: int
    held: list[str]
    """Where it can attack from, latest last."""
    attacks: list[tuple[str, str]] = field(default_factory=list)
    loss: float = 0.0
    left_behind: int = 0

    @property
    def spare(self) -> float:
        return self.armies - 1 - self.loss - self.left_behind

    def extend(self, source: str, target: str, defenders: int) -> None:
        forks = bool(self.attacks) and source != self.held[-1]
        self.left_behind += 1 + FORK_COST * forks
        self.loss += expected_loss(defenders)
        self.attacks.append((source, target))
        self.held.append(target)

    def chance(self, extra: int = 0) -> float:
        """The chance of winning every attack, estimated as one battle of the same total cost."""
        defenders = max(1, round(self.loss / LOSS_PER_DEFENDER))
        return win_chance(self.armies + extra - self.left_behind + 1, defenders)


def joint_chance(chains: Iterable[Chain]) -> float:
    return prod(chain.chance() for chain in chains)


def plan_chains(
    view: View, front: Sequence[str], targets: Sequence[str], in_hand: int
) -> list[Chain]:
    """Shares the targets among the stacks of the front; empty if they cannot take them all."""
    stacks = _stacks(view, front, in_hand)
    wanted = dict.fromkeys(targets)
    borders = view.board.borders
    near = [
        stack
        for stack in stacks
        if any(not wanted.keys().isdisjoint(borders[post]) for post in stack.held)
    ]
    while wanted:
        unspent = in_hand + sum(min(0.0, stack.spare) for stack in stacks if stack.attacks)
        found = _next_attack(view, near, wanted, unspent) or _detour(view, stacks, wanted, unspent)
        if found is None:
            return []
        stack, path = found
        if stack not in near:
            near.append(stack)
        for source, target in pairwise(path):
            stack.extend(source, target, view.armies[target])
            wanted.pop(target, None)
    return [stack for stack in stacks if stack.attacks]


def _stacks(view: View, front: Sequence[str], in_hand: int) -> list[Chain]:
    move = view.move_in
    # Until the move-in is chosen, the source's armies can still go on from either territory.
    joined = [move.source, move.target] if move else []
    stacks = [
        Chain(post, view.armies[post], [post])
        for post in front
        if (in_hand or view.armies[post] > 1) and post not in joined
    ]
    if move:
        stacks.append(Chain(move.source, view.armies[move.source] - 1, joined))
    return stacks


def _can_pay(stack: Chain, loss: float, unspent: float) -> bool:
    """Whether the stack can afford the loss, with some luck. The 0.5 is for moving in."""
    luck = (1 - LEAST_COVER) * (stack.loss + loss)
    return max(stack.spare, 0) + unspent + luck >= loss + 0.5


def _next_attack(
    view: View, stacks: list[Chain], wanted: dict[str, None], unspent: float
) -> tuple[Chain, list[str]] | None:
    """The next attack: by the strongest stack that borders a target, from its latest post."""
    borders = view.board.borders
    # Armies in hand do most where they join one stack, so a stack under way counts them as its own.
    lent = max(unspent, 0)
    for stack in sorted(stacks, key=lambda each: -each.spare - lent * bool(each.attacks)):
        for source in reversed(stack.held):
            options = [each for each in borders[source] if each in wanted]
            if not options:
                continue
            # Taking the most cut-off target first leaves fewest to come back for.
            target = min(options, key=lambda each: sum(far in wanted for far in borders[each]))
            if _can_pay(stack, expected_loss(view.armies[target]), unspent):
                return stack, [source, target]
    return None


def _detour(
    view: View, stacks: list[Chain], wanted: dict[str, None], unspent: float
) -> tuple[Chain, list[str]] | None:
    """The way to a target through other enemy land that leaves a stack with most to spare."""
    for stack, path, _ in _ways_out(view, stacks, unspent):
        if path[-1] in wanted:
            return stack, path
    return None


def reach_of(view: View, front: Sequence[str], in_hand: int) -> dict[str, float]:
    """The enemy territories that a stack could reach, with the armies it would lack."""
    ways = _ways_out(view, _stacks(view, front, in_hand), in_hand)
    return {path[-1]: shortfall for _, path, shortfall in ways}


def _ways_out(
    view: View, stacks: list[Chain], unspent: float
) -> Iterator[tuple[Chain, list[str], float]]:
    """Paths into enemy land that a stack can afford, those that leave most to spare first."""
    borders, owner, armies = view.board.borders, view.owner, view.armies
    seen = {post for stack in stacks for post in stack.held}
    queue = [
        (-max(stack.spare, 0) / LEAST_COVER, index, [post])
        for index, stack in enumerate(stacks)
        for post in stack.held
    ]
    heapify(queue)
    limit = unspent / LEAST_COVER
    while queue:
        shortfall, index, path = heappop(queue)
        if len(path) > 1:
            yield stacks[index], path, shortfall
        for step in borders[path[-1]]:
            if step not in seen and owner[step] != view.seat:
                # A territory costs the same from every side, so the first way in is the best.
                seen.add(step)
                after = shortfall + cost_to_take(armies[step])
                if after <= limit:
                    heappush(queue, (after, index, [*path, step]))


def reinforce_chains(chains: Sequence[Chain], in_hand: int, enough: float) -> dict[str, int]:
    """Adds armies to the weakest chains until all reach `enough`. Returns the placements."""
    added: dict[str, int] = {}
    while in_hand:
        weakest = min(chains, key=Chain.chance)
        if weakest.chance() >= enough:
            break
        armies = min(in_hand, max(1, int(-weakest.spare), weakest.armies // 8))
        weakest.armies += armies
        in_hand -= armies
        added[weakest.origin] = added.get(weakest.origin, 0) + armies
    return added
