"""Guesses what the fog hides, using only the view."""

from dataclasses import replace

from engine.view import View


def without_fog(view: View) -> View:
    """Gives each hidden territory to the nearest visible enemy, with average armies."""
    if not view.hidden or view.viewer is None:
        return view
    board, owner = view.board, view.owner.copy()
    enemies = [seat for seat in view.enemies_of(view.viewer) if not view.is_out(seat)]
    seen = [each for each in owner if owner[each] in enemies]
    usual = max(1, round(sum(view.armies[each] for each in seen) / max(1, len(seen))))
    unfilled = [each for each in owner if each in view.hidden]

    # An enemy that is nowhere in sight is still somewhere.
    for seat in enemies:
        if seat not in owner.values() and unfilled:
            seen.append(unfilled.pop())
            owner[seen[-1]] = seat
    # Breadth-first, inline: CPUs run this for every move, and `walk` slowed fog games by 10%.
    for territory in seen:
        for each in (*board.borders[territory], *board.approaches[territory]):
            if owner[each] is None and each in view.hidden:
                owner[each] = owner[territory]
                seen.append(each)
    for each in unfilled:
        if owner[each] is None:
            owner[each] = enemies[0]
    armies = view.armies | dict.fromkeys(view.hidden, usual)
    return replace(view, owner=owner, armies=armies, hidden=frozenset())
