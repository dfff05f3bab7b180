"""The armies that a capital needs at home, which no style may spend."""

from dataclasses import replace

from engine.actions import Action, Attack, Blitz, Fortify, Occupy
from engine.cards import SET_SIZE
from engine.guess import without_fog
from engine.view import View

FAR_STACK_SHARE = 0.6
"""Of an enemy stack that must fight its way there, what is taken to arrive."""
STEADFAST_ROUNDS = 15
FADING_ROUNDS = 20
"""Over these later ones the garrison is released, or all would sit in their capitals for good."""


def held_back(view: View) -> dict[str, int]:
    """By own capital, beyond the one army that always stays."""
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
        fresh = view.income(enemy) + view.next_set_value * (view.hand_size(enemy) >= SET_SIZE)
        forces.append(0 if view.is_out(enemy) else round(max(stacks, default=0)) + fresh)
    return max(forces)


def without(plain: View, held: dict[str, int]) -> View:
    if not held:
        return plain
    return replace(plain, armies={each: n - held.get(each, 0) for each, n in plain.armies.items()})


def sparing(action: Action, view: View, held: dict[str, int]) -> Action:
    """The same move, made with only the armies that its maker was shown."""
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
