"""Computer players. Each move is worked out afresh from one seat's view: they keep no memory."""

from collections.abc import Callable, Mapping
from random import Random

from engine.actions import Action, Occupy, Trade
from engine.cpu import garrisons, plain_view, variants
from engine.cpu.easy import Easy
from engine.cpu.expert import Expert
from engine.cpu.hard import Hard
from engine.cpu.normal import Normal
from engine.cpu.style import Style
from engine.options import Level
from engine.position import Phase
from engine.view import View

STYLES: Mapping[Level, Callable[[View, Random], Style]] = {
    Level.EASY: Easy,
    Level.NORMAL: Normal,
    Level.HARD: Hard,
    Level.EXPERT: Expert,
}


def choose(view: View, level: Level, rng: Random) -> Action:
    """A legal move for the seat on turn, whose view this must be."""
    require_turn(view)
    if not variants.apply_to(view.options):
        return decide(STYLES[level](view, rng))
    plain = plain_view.plain(view)
    if action := variants.first(view, plain):
        return action
    held = garrisons.held_back(view)
    shown = plain_view.as_duel(plain, view) if level is Level.EXPERT else plain
    action = decide(STYLES[level](garrisons.without(shown, held), rng))
    return variants.instead_of(garrisons.sparing(action, view, held), view, plain)


def require_turn(view: View) -> None:
    if view.phase is Phase.OVER or view.viewer != view.seat:
        raise ValueError("a CPU needs the view of the seat on turn, in a game that is not over")


def decide(style: Style) -> Action:
    """Asks the style for the decision that the current phase needs."""
    view = style.view
    if view.move_in:
        move = view.move_in
        wanted = style.move_in(move)
        return Occupy(move.least if wanted < move.least else min(wanted, move.most))
    if view.phase is Phase.ATTACK:
        return style.attack() or style.finish_turn()
    if view.phase is Phase.CLAIM:
        return style.claim()
    if view.phase is Phase.SETUP:
        return style.garrison()
    if view.must_trade or (view.may_trade and view.sets() and style.wants_to_trade()):
        return Trade()
    return style.place()
