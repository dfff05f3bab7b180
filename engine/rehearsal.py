"""A game to try moves on: made from one seat's view, with dice that always favour the attacker.

What the rules refuse here is a mistake and not bad luck. It holds no secret, so trying moves on it
tells nothing of the real dice or of another hand.
"""

from dataclasses import fields

from engine.actions import Occupy
from engine.battle import occupy
from engine.cards import WILD
from engine.chance import Stream
from engine.guess import without_fog
from engine.position import Position
from engine.state import State
from engine.turns import begin_turn
from engine.view import View


class _LuckyDice(Stream):
    def dice(self, count: int) -> tuple[int, ...]:
        # The attacker throws first, then the defender.
        self.used += 1
        return (6 if self.used % 2 else 1,) * count


def rehearsal(view: View) -> State:
    """A state on the viewer's turn: the current one, or a new one. Setup must be over."""
    seat = view.viewer
    if seat is None or view.in_setup:
        raise ValueError("a rehearsal needs a seat's view of a game that is past its setup")
    view = without_fog(view)
    state = State(
        **{field.name: getattr(view, field.name) for field in fields(Position)},
        seed="",
        hands=[
            list(view.hand) if each == seat else [WILD] * size
            for each, size in enumerate(view.hand_sizes)
        ],
        deck=[],
        discards=[],
        dice=_LuckyDice("", "dice"),
        shuffles=Stream("", "deck"),
    ).copy()
    if seat != state.seat:
        if state.move_in:
            occupy(state, Occupy())
        begin_turn(state, seat)
    return state
