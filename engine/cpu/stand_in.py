"""Finishes a turn whose time ran out, doing as little as the rules allow."""

from engine.actions import Action, EndTurn, Occupy, Place, Trade
from engine.choices import threat
from engine.position import Phase
from engine.view import View


def stand_in(view: View) -> Action:
    if view.move_in:
        return Occupy()
    if view.must_trade:
        return Trade()
    if view.phase is not Phase.REINFORCE:
        return EndTurn()
    held = view.territories_of(view.seat)
    front = [each for each in held if threat(view, each)] or held
    return Place(max(front, key=lambda each: threat(view, each) - view.armies[each]))
