"""Reserves armies to defend a CPU's capitals."""

from dataclasses import replace

from engine.actions import Action, Attack, Blitz, Fortify, Occupy
from engine.cards import SET_SIZE
from engine.guess import without_fog
from engine.view import View

FAR_STACK_SHARE = 0.6
"""The share of a distant enemy stack that is expected to reach the capital."""
STEADFAST_ROUNDS = 15
FADING_ROUNDS = 20
"""After STEADFAST_ROUNDS, garrisons shrink to zero over this many, to avoid stalemate."""


def held_back(view: View) -> dict[str, int]:
    """The armies reserved in each of our capitals, beyond the one that always stays."""
    own = [each for each in view.capitals if view.owner[each] == view.seat]
    guessed = without_fog(view) if own else view
    share = max(0.0, 1 - max(0, view.round - STEADFAST_ROUNDS) / FADING_ROUNDS)
    return {each: int(share * min(view.armies[each] - 1, _need(guessed, each))) for each in own}


def _need(view: View, capital: str) -> int:
    """What the strongest enemy could send against it next turn."""
    forces = []
    for enemy in view.enemies_of(view.seat):
        beside = view.board.approaches[capital]
        stacks = (
            view.armies[each] * (1 if each in beside else FAR_STACK_SHARE)
            for each in view.territories_of(enemy)
        )
        fresh = view.income(enemy) + (
            view.next_set_value if view.hand_size(enemy) >= SET_SIZE else 0
        )
        forces.append(0 if view.is_out(enemy) else round(max(stacks, default=0)) + fresh)
    return max(forces)


def without(plain: View, held: dict[str, int]) -> View:
    if not held:
        return plain
    return replace(plain, armies={each: n - held.get(each, 0) for each, n in plain.armies.items()})


def sparing(action: Action, view: View, held: dict[str, int]) -> Action:
    """Limits the action so that it leaves the reserved armies at home."""
    match action:
        case Attack(str(source), target) | Blitz(str(source), target) if held.get(source):
            return Blitz(source, target, keep=1 + held[source])
        case Fortify(source, target, None) if held.get(source):
            return Fortify(source, target, view.armies[source] - 1 - held[source])
    return action


def move_out_of_capital(view: View) -> Occupy | None:
    move = view.move_in
    if move is None or move.source not in view.capitals:
        return None
    return Occupy(max(move.least, move.most - held_back(view)[move.source]))
